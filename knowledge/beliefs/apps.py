from django.apps import AppConfig
from django.db.models.signals import pre_delete


class BeliefsConfig(AppConfig):
    name = "knowledge.beliefs"

    def ready(self) -> None:
        from knowledge.beliefs.intake.documents import collection_withdraw, document_notice, document_withdraw
        from knowledge.library.models import Collection
        from knowledge.library.signals import document_leaving, document_understood

        document_understood.connect(document_notice)
        document_leaving.connect(document_withdraw)
        pre_delete.connect(collection_withdraw, sender=Collection)
