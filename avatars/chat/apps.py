from django.apps import AppConfig
from django.db.models.signals import pre_delete


class ChatConfig(AppConfig):
    name = "avatars.chat"

    def ready(self) -> None:
        from avatars.chat.assertions import respondent_assertions_erase
        from avatars.chat.consultations import decision_deliver
        from avatars.chat.privacy.signals import end_user_erasing
        from avatars.chat.retractions import retractions_draft
        from avatars.expertise.signals import consultation_decided
        from brainhub.brain.signals import lesson_recalled
        from brainhub.tenants.receipts import replies_forget

        lesson_recalled.connect(retractions_draft)
        consultation_decided.connect(decision_deliver)
        end_user_erasing.connect(replies_forget)
        pre_delete.connect(respondent_assertions_erase, sender="profiles.Respondent")
