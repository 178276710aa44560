from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class EventsConfig(AppConfig):
    name = "brainhub.events"

    def ready(self) -> None:
        from brainhub.events.live import announce_journal
        from brainhub.tenants.journal import journal_grew

        journal_grew.connect(announce_journal)
        autodiscover_modules("jobs")
        # Here, not in the package's __init__, so that commands which need no Django start quickly.
        import_module("brainhub.celery")
