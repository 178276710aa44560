from pathlib import PurePosixPath

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from brainhub.events.models import Job
from brainhub.tenants.actors import Ability, Actor
from knowledge.library.models import Collection, Document, Passage
from knowledge.library.readers import plain_text

# Whoever may add documents may also see how they were read.
DOCUMENT_READERS = (Ability.READ, Ability.BUILD)
TYPED_TEXT = frozenset({".md", ".markdown", ".mdown", ".mkd", ".txt", ".text"})


def document_list(
    *, actor: Actor, collection: Collection | None = None, status: str = "", title: str = "", origin: str = ""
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
    if origin:
        documents = documents.filter(origin=origin)
    return documents.annotate(progress=Coalesce(Subquery(progress), 0.0))


def document_is_open(*, actor: Actor, document: Document) -> bool:
    """Whether the actor may have the whole of it, and not only what answers quote."""
    return actor.can(*DOCUMENT_READERS) if document.downloadable else actor.can(Ability.BUILD)


def document_require_open(*, actor: Actor, document: Document) -> None:
    if not document_is_open(actor=actor, document=document):
        raise PermissionDenied(_("This document may be quoted, but not downloaded or read whole."))


def document_text(*, actor: Actor, document: Document, as_cited: bool = False) -> str:
    """With tables as a header line and rows, unless it was typed or is wanted as citations point into it."""
    document_require_open(actor=actor, document=document)
    is_typed = not document.filename or PurePosixPath(document.filename).suffix.lower() in TYPED_TEXT
    return document.text if as_cited or is_typed else plain_text(document.text, document.blocks)


def passage_list(*, actor: Actor, document: Document) -> QuerySet[Passage]:
    document_require_open(actor=actor, document=document)
    return document.passages.order_by("position")
