from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "avatars.chat"

    def ready(self) -> None:
        from avatars.chat.retractions import retractions_draft
        from brainhub.brain.signals import lesson_recalled

        lesson_recalled.connect(retractions_draft)
