from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from brainhub.events.models import Job
from brainhub.tenants.actors import Ability, Actor
from knowledge.library.models import Collection, Document

# Whoever may add documents may also see how they were read.
DOCUMENT_READERS = (Ability.READ, Ability.BUILD)


def document_list(
    *, actor: Actor, collection: Collection | None = None, status: str = "", title: str = ""
) -> QuerySet[Document]:
    """Documents with the `progress` of their reading. Their text is loaded only when it is used."""
    actor.require(*DOCUMENT_READERS)
    progress = Job.objects.filter(subject=OuterRef("pk"), finished_at=None).values("progress")[:1]
    documents = Document.objects.select_related("source").defer("text", "blocks", "password")
    if collection:
        documents = documents.filter(collection=collection)
    if status:
        documents = documents.filter(status=status)
    if title:
        documents = documents.filter(title__icontains=title)
    return documents.annotate(progress=Coalesce(Subquery(progress), 0.0))
