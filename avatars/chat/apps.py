from django.apps import AppConfig
from django.db.models.signals import pre_delete


class ChatConfig(AppConfig):
    name = "avatars.chat"

    def ready(self) -> None:
        from avatars.chat.assertions import respondent_assertions_erase
        from avatars.chat.consultations import decision_deliver
        from avatars.chat.retractions import retractions_draft
        from avatars.expertise.signals import consultation_decided
        from brainhub.brain.signals import lesson_recalled

        lesson_recalled.connect(retractions_draft)
        consultation_decided.connect(decision_deliver)
        pre_delete.connect(respondent_assertions_erase, sender="profiles.Respondent")
