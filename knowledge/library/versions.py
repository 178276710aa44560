"""The versions of a document form a chain through `replaces`, from the newest back to the one that answers.

Locks are taken in this order: the collection's, then rows from the newest to the oldest, then the signals' own.
"""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from brainhub.events.files import file_discard
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock
from knowledge.library.models import Document
from knowledge.library.search import document_unindex
from knowledge.library.signals import NOTICING_LOCK, document_leaving


def collection_lock(collection_id: UUID) -> None:
    """For changes to its chains, so that two uploads of one name cannot both think that they are the newest."""
    tenant_lock(f"documents:{collection_id}")


def versions_before(document: Document, *, lock: bool = False) -> list[Document]:
    """Newest first."""
    rows = _rows().select_for_update() if lock else _rows()
    earlier = [document]
    while (previous := earlier[-1].replaces_id) and (found := rows.filter(pk=previous).first()):
        earlier.append(found)
    return earlier[1:]


def versions_lock(document_id: UUID) -> list[Document]:
    """The whole chain that a document is in, newest first. Empty if the document is gone."""
    while later := Document.objects.filter(replaces=document_id).values_list("pk", flat=True).first():
        document_id = later
    newest = _rows().select_for_update().filter(pk=document_id).first()
    return [newest, *versions_before(newest, lock=True)] if newest else []


def documents_lock(documents: QuerySet[Document]) -> list[Document]:
    """Newest first."""
    return list(documents.defer("text", "blocks").select_for_update().order_by("-created_at"))


def version_answering(document: Document) -> Document | None:
    """The earlier version that answers while this one is read."""
    return next((each for each in versions_before(document) if each.status == Document.Status.READY), None)


def versions_supersede(document: Document) -> None:
    """Removes all that a locked document replaces, as it becomes ready."""
    if earlier := versions_before(document, lock=True):
        tenant_lock(NOTICING_LOCK)
        versions_remove(earlier, event="document.replaced")
    document.replaces = None


def versions_remove(documents: Sequence[Document], *, event: str, actor: Actor | None = None) -> None:
    """Deletes locked rows, newest first, and closes their chain. The caller sends `collection_changed`."""
    for document in documents:
        emit(event, subject=document, actor=actor, name=document.title)
        if document.status == Document.Status.READY:
            document_leaving.send(Document, document=document)
            document_unindex(document=document)
        if name := document.file.name:
            file_discard(name)
        Document.objects.filter(replaces=document).update(replaces=document.replaces_id)
        _rows().filter(pk=document.pk).delete()


def _rows() -> QuerySet[Document]:
    return Document.objects.defer("text", "blocks")
