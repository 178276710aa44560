"""Adding, reading and deleting documents."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.events.queue import job_enqueue, jobs_enqueue
from brainhub.formats.decoding import clean
from brainhub.language.text import normalize
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from knowledge.library.models import Collection, Document, Passage, Source
from knowledge.library.readers import MAX_FILE_BYTES, Reading, Unreadable, read_file, read_text
from knowledge.library.search import document_unindex, passages_encode, passages_index
from knowledge.library.signals import collection_changed, document_leaving, document_understood
from knowledge.library.splitting import split

READ_JOB = "document.read"
UNFINISHED = (Document.Status.QUEUED, Document.Status.READING)

MAX_BATCH = 500
MAX_TITLE = 500
MAX_SOURCE = 200
MAX_PASSWORD = 500


@dataclass(frozen=True, slots=True)
class NewText:
    title: str
    text: str
    source: str = ""


def document_add_file(
    *, actor: Actor, collection: Collection, file: File, title: str = "", source: str = "", password: str = ""
) -> Document:
    """Stores a file and queues it. Whether it can be read is found out by the job, so that it fails alone."""
    actor.require(Ability.BUILD)
    name = clean(file.name or "")[-MAX_TITLE:] or _("Untitled")
    if file.size > MAX_FILE_BYTES:
        message = _("“%(name)s” is larger than %(size)d MB. Split it into smaller files.")
        raise ValidationError(message % {"name": name, "size": MAX_FILE_BYTES // 2**20})
    document = Document(collection=collection, title=title or name, filename=name, password=password)
    return _add(actor, [(document, file, source)])[0]


def document_add_text(*, actor: Actor, collection: Collection, title: str, text: str, source: str = "") -> Document:
    return documents_add_texts(actor=actor, collection=collection, texts=[NewText(title, text, source)])[0]


def documents_add_texts(*, actor: Actor, collection: Collection, texts: Sequence[NewText]) -> list[Document]:
    """Adds all of them, in order, or none. Each is kept as a file with no name, so that the original is never lost."""
    actor.require(Ability.BUILD)
    return _add(
        actor,
        [
            (Document(collection=collection, title=new.title), ContentFile(clean(new.text).encode()), new.source)
            for new in texts
        ],
    )


def _add(actor: Actor, entries: Sequence[tuple[Document, File, str]]) -> list[Document]:
    documents = [document for document, _content, _source in entries]
    now = timezone.now()
    try:
        for document, content, _source in entries:
            document.size = content.size
            document.file.save(str(document.pk), content, save=False)
        with transaction.atomic():
            sources = sources_named(source for _document, _content, source in entries if source)
            for index, (document, _content, source) in enumerate(entries):
                document.source = sources.get(source)
                document.created_at = now + timedelta(microseconds=index)  # Lists keep a batch's order.
            Document.objects.bulk_create(documents)
            for document in documents:
                emit("document.added", subject=document, actor=actor, name=document.title)
            jobs_enqueue(READ_JOB, subjects=[document.pk for document in documents], actor=actor)
    except Exception:
        for document in documents:
            document.file.delete(save=False)  # Storage takes no part in the rollback.
        raise
    return documents


def sources_named(names: Iterable[str]) -> dict[str, Source]:
    """By the names given, in any letter case. A source exists from its first mention, and returns with its next."""
    if not (wanted := {name: normalize(name) for name in names}):
        return {}

    def known() -> dict[str, Source]:
        named = Source.objects.exclude(kind__in=(Source.Kind.USER, Source.Kind.DOCUMENT)).order_by("-created_at")
        return {normalize(source.name): source for source in named}

    sources = known()
    if new := {key: name for name, key in reversed(wanted.items()) if key not in sources}:
        # A document that speaks for itself gives up its name, or it would take the publisher's claims with it.
        for own in Source.objects.filter(kind=Source.Kind.DOCUMENT, name__in=new.values()):
            Source.objects.filter(pk=own.pk).update(name=f"{own.name[: MAX_SOURCE - 11]} ({own.pk.hex[:8]})")
        # Sorted, so that two batches cannot wait for each other's new sources.
        Source.objects.bulk_create((Source(name=name) for name in sorted(new.values())), 2000, ignore_conflicts=True)
        sources = {normalize(each.name): each for each in Source.objects.filter(name__in=new.values())} | known()
    found = {name: sources[key] for name, key in wanted.items()}
    Source.objects.filter(pk__in=[each.pk for each in found.values() if each.removed_at]).update(removed_at=None)
    return found


@transaction.atomic
def document_retry(*, actor: Actor, document: Document, password: str = "") -> Document:
    """Queues a failed document again. Any other is left as it is, so a double click reads it once."""
    actor.require(Ability.BUILD)
    document = Document.objects.select_for_update().defer("text", "blocks").get(pk=document.pk)
    if document.status == Document.Status.FAILED:
        document.status, document.error, document.password = Document.Status.QUEUED, "", password
        document.save(update_fields=["status", "error", "password"])
        emit("document.retried", subject=document, actor=actor, name=document.title)
        job_enqueue(READ_JOB, subject=document.pk, actor=actor)
    return document


@transaction.atomic
def document_delete(*, actor: Actor, document: Document) -> None:
    actor.require(Ability.BUILD)
    # Locked, so that a reading that is just finishing either is seen here or finds the document gone.
    if not (locked := _lock(document.pk, Document.Status.values)):
        return
    emit("document.deleted", subject=locked, actor=actor, name=locked.title)
    if locked.status == Document.Status.READY:
        document_leaving.send(Document, document=locked)
        document_unindex(document=locked)
        collection_changed.send(Collection, collection_id=locked.collection_id)
    if name := locked.file.name:
        transaction.on_commit(partial(default_storage.delete, name), robust=True)
    locked.delete()


def document_read(*, document_id: UUID, progress: Callable[[float], None]) -> int | None:
    """Reads, splits and indexes a document, and counts its passages. Gives None if it is gone or was read already."""
    unfinished = Document.objects.filter(pk=document_id, status__in=UNFINISHED)
    if not unfinished.update(status=Document.Status.READING) or not (document := unfinished.first()):
        return None
    reading = _read(document)
    passages = [
        Passage(
            document=document,
            collection_id=document.collection_id,
            position=position,
            start=excerpt.start,
            end=excerpt.end,
            text=excerpt.text,
            headings=list(excerpt.headings),
            page=excerpt.page,
        )
        for position, excerpt in enumerate(split(reading))
    ]
    encoded = passages_encode(title=document.title, passages=passages, progress=progress)

    with transaction.atomic():
        if not _lock(document_id, UNFINISHED):
            return None
        blocks = [asdict(block) for block in reading.blocks]
        unfinished.update(status=Document.Status.READY, text=reading.text, blocks=blocks, password="")
        Passage.objects.bulk_create(passages, batch_size=500)
        document_understood.send(Document, document=document, passages=passages)
        passages_index(passages=passages, encoded=encoded)
        collection_changed.send(Collection, collection_id=document.collection_id)
        emit("document.ready", subject=document, name=document.title, passages=len(passages))
    return len(passages)


@transaction.atomic
def document_fail(*, document_id: UUID, reason: str) -> None:
    if document := _lock(document_id, UNFINISHED):
        document.status, document.error, document.password = Document.Status.FAILED, reason, ""
        document.save(update_fields=["status", "error", "password"])
        emit("document.failed", subject=document, name=document.title)


def _read(document: Document) -> Reading:
    try:
        with document.file.open("rb") as file:
            data = file.read()
        if document.filename:
            return read_file(document.filename, data, password=document.password)
        return read_text(data.decode())
    except FileNotFoundError as error:
        raise ValidationError(_("The stored file is missing. Delete this document, and add it again.")) from error
    except Unreadable as error:
        raise ValidationError(error.message, code=error.code) from error


def _lock(document_id: UUID, statuses: Sequence[str]) -> Document | None:
    documents = Document.objects.select_for_update().defer("text", "blocks")
    return documents.filter(pk=document_id, status__in=statuses).first()
