from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from brainhub.tenants.scope import watch_connection


class TenantsConfig(AppConfig):
    name = "brainhub.tenants"

    def ready(self) -> None:
        connection_created.connect(watch_connection)
        import_module("brainhub.tenants.sign_in.receivers")
