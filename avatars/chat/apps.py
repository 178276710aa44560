from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "avatars.chat"

    def ready(self) -> None:
        from avatars.chat.consultations import decision_deliver
        from avatars.chat.retractions import retractions_draft
        from avatars.expertise.signals import consultation_decided
        from brainhub.brain.signals import lesson_recalled

        lesson_recalled.connect(retractions_draft)
        consultation_decided.connect(decision_deliver)
