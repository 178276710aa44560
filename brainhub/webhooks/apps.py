from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "brainhub.webhooks"

    def ready(self) -> None:
        from brainhub.tenants.journal import journal_grew
        from brainhub.webhooks.bell import ring

        journal_grew.connect(ring)
