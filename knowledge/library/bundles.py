"""A zip or a web address gives any number of documents, which can be followed as if they were one."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from brainhub.events.models import Job
from brainhub.tenants.actors import Actor
from knowledge.library.models import Archive, Document, Feed
from knowledge.library.selectors import document_list

MAX_ERRORS = 10

Status = Document.Status


@dataclass(frozen=True, slots=True)
class Bundle:
    id: UUID
    title: str
    status: str
    error: str | None
    progress: float
    documents: Sequence[Document]


def bundle_of(*, actor: Actor, holder: Archive | Feed) -> Bundle:
    """Ready once all is read and some of it could be. `error` names what could not."""
    rows = document_list(actor=actor).order_by("created_at")
    if isinstance(holder, Archive):
        return _bundle(holder.pk, holder.name, list(rows.filter(pk__in=holder.document_ids)), 0, [])
    # In this order, since a job stores its documents and its error before it finishes.
    fetching = Job.objects.filter(subject=holder.pk, finished_at=None).count()
    error = Feed.objects.filter(pk=holder.pk).values_list("error", flat=True).first() or ""
    return _bundle(holder.pk, holder.url, list(rows.filter(feed=holder)), fetching, error.splitlines())


def _bundle(pk: UUID, title: str, documents: Sequence[Document], fetching: int, problems: Sequence[str]) -> Bundle:
    statuses = [document.status for document in documents]
    finished = statuses.count(Status.READY) + statuses.count(Status.FAILED)
    if fetching or finished < len(statuses):
        status = Status.QUEUED if set(statuses) <= {Status.QUEUED} else Status.READING
    else:
        status = Status.READY if Status.READY in statuses else Status.FAILED
    errors = [*problems, *(f"{document.title}: {document.error}" for document in documents if document.error)]
    progress = finished / max(len(statuses) + fetching, 1)
    return Bundle(pk, title, status, "\n".join(errors[:MAX_ERRORS]) or None, round(progress, 3), documents)
