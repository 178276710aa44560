from django.apps import AppConfig


class CreativityConfig(AppConfig):
    name = "creativity"

    def ready(self) -> None:
        from avatars.chat.privacy.signals import end_user_erasing
        from creativity.runs.erasing import runs_erase
        from creativity.runs.services import document_forget
        from knowledge.library.signals import document_leaving

        document_leaving.connect(document_forget)
        end_user_erasing.connect(runs_erase)
