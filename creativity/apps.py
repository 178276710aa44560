from django.apps import AppConfig


class CreativityConfig(AppConfig):
    name = "creativity"

    def ready(self) -> None:
        from creativity.runs.services import document_forget
        from knowledge.library.signals import document_leaving

        document_leaving.connect(document_forget)
