"""Adding, reading and deleting documents."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from brainhub.events.queue import job_enqueue
from brainhub.formats.decoding import clean
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from knowledge.library.archives import is_archive, unpacked
from knowledge.library.intake import MAX_SOURCE as MAX_SOURCE
from knowledge.library.intake import READ_JOB, Arrival, access_set, arrivals_take
from knowledge.library.intake import sources_named as sources_named
from knowledge.library.models import Archive, Collection, Document, Feed, Passage
from knowledge.library.readers import MAX_FILE_BYTES, Reading, Unreadable, read_file, read_text
from knowledge.library.search import passages_encode, passages_index
from knowledge.library.signals import collection_changed, document_understood
from knowledge.library.splitting import split
from knowledge.library.versions import (
    collection_lock,
    documents_lock,
    version_answering,
    versions_lock,
    versions_remove,
    versions_supersede,
)

UNFINISHED = (Document.Status.QUEUED, Document.Status.READING)

MAX_BATCH = 500
MAX_TITLE = 500
MAX_ORIGIN = 200
MAX_PASSWORD = 500


@dataclass(frozen=True, slots=True)
class NewText:
    title: str
    text: str
    source: str = ""
    replaces: UUID | None = None
    members_only: bool | None = None
    downloadable: bool | None = None


def upload_add(
    *, actor: Actor, collection: Collection, file: File, path: str = "", **options: Any
) -> Document | Archive:
    """A file, or each file of a zip. The options are those of `Arrival`."""
    actor.require(Ability.BUILD)
    if not is_archive(file):
        return document_add_file(actor=actor, collection=collection, file=file, path=path, **options)
    whole = _arrival(file, path, options)
    if whole.replaces:
        raise ValidationError({"replaces": _("A zip cannot replace one document. Its files replace by their names.")})
    folder = f"{path}/" if path else ""
    archives = Archive.objects.filter(collection=collection, origin=whole.origin)
    others = _filenames(archives.exclude(name=whole.filename))
    own = _filenames(archives.filter(name=whole.filename))

    def filename(name: str) -> str:
        """Under its zip's name where another zip has a file of this one, which it must not replace."""
        plain, apart = (folder + name)[-MAX_TITLE:], f"{whole.filename}/{name}"[-MAX_TITLE:]
        return apart if apart in own or plain in others else plain

    with unpacked(file, password=whole.password) as members:
        arrivals = [
            replace(whole, id=uuid4(), content=member, filename=filename(name), title="")
            for name, member in members.items()
        ]
        documents = arrivals_take(actor=actor, collection=collection, arrivals=arrivals)
    with transaction.atomic():
        collection_lock(collection.pk)
        dropped = [own[name] for name in own.keys() - {each.filename for each in arrivals}]
        documents_delete(actor=actor, collection_id=collection.pk, documents=Document.objects.filter(pk__in=dropped))
        ids = {"document_ids": [document.pk for document in documents]}
        return Archive.objects.update_or_create(ids, collection=collection, name=whole.filename, origin=whole.origin)[0]


def _filenames(archives: QuerySet[Archive]) -> dict[str, UUID]:
    ids = [pk for listed in archives.values_list("document_ids", flat=True) for pk in listed]
    return dict(Document.objects.filter(pk__in=ids).values_list("filename", "pk"))


def document_add_file(*, actor: Actor, collection: Collection, file: File, path: str = "", **options: Any) -> Document:
    """Stores a file and queues it, to replace any of the same name. If it cannot be read, its job fails alone."""
    actor.require(Ability.BUILD)
    return arrivals_take(actor=actor, collection=collection, arrivals=[_arrival(file, path, options)])[0]


def document_add_text(*, actor: Actor, collection: Collection, title: str, text: str, **options: Any) -> Document:
    """The options are those of `NewText`."""
    return documents_add_texts(actor=actor, collection=collection, texts=[NewText(title, text, **options)])[0]


def documents_add_texts(*, actor: Actor, collection: Collection, texts: Sequence[NewText]) -> list[Document]:
    """Adds all of them, in order, or none. Each is kept as a file with no name, so that the original is never lost."""
    actor.require(Ability.BUILD)
    arrivals = [
        Arrival(
            ContentFile(clean(new.text).encode()),
            title=new.title,
            source=new.source,
            replaces=new.replaces,
            members_only=new.members_only,
            downloadable=new.downloadable,
        )
        for new in texts
    ]
    return arrivals_take(actor=actor, collection=collection, arrivals=arrivals)


def _arrival(file: File, path: str, options: dict[str, Any]) -> Arrival:
    name = clean(path or file.name or "")[-MAX_TITLE:] or _("Untitled")
    if file.size > MAX_FILE_BYTES:
        message = _("“%(name)s” is larger than %(size)d MB. Split it into smaller files.")
        raise ValidationError(message % {"name": name, "size": MAX_FILE_BYTES // 2**20})
    return Arrival(file, filename=name, **options)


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
def document_update(
    *, actor: Actor, document: Document, members_only: bool | None = None, downloadable: bool | None = None
) -> None:
    """Sets who may use a document, in all its versions, so that one that is still being read cannot undo it."""
    actor.require(Ability.BUILD)
    collection_lock(document.collection_id)
    access_set(actor=actor, documents=versions_lock(document.pk), members_only=members_only, downloadable=downloadable)


@transaction.atomic
def document_delete(*, actor: Actor, document: Document) -> None:
    """A page that was added by its own address takes the address with it, or the next refresh would bring it back."""
    documents_delete(
        actor=actor, collection_id=document.collection_id, documents=Document.objects.filter(pk=document.pk)
    )
    for feed in Feed.objects.filter(
        pk__in=[document.feed_id] if document.feed_id else [], url=document.url, documents=None
    ):
        emit("feed.deleted", subject=feed, actor=actor, name=feed.url)
        feed.delete()


@transaction.atomic
def documents_delete(*, actor: Actor, collection_id: UUID, documents: QuerySet[Document]) -> None:
    actor.require(Ability.BUILD)
    collection_lock(collection_id)
    # Locked, so that a reading that is just finishing either is seen here or finds the document gone.
    documents_lock(Document.objects.filter(replaces__in=documents))
    locked = documents_lock(documents)
    versions_remove(locked, event="document.deleted", actor=actor)
    if any(document.status == Document.Status.READY for document in locked):
        collection_changed.send(Collection, collection_id=collection_id)


def document_read(*, document_id: UUID, progress: Callable[[float], None]) -> int | None:
    """Reads, splits and indexes a document, and counts its passages. Gives None if it is gone or was read already."""
    unfinished = Document.objects.filter(pk=document_id, status__in=UNFINISHED)
    if not unfinished.update(status=Document.Status.READING) or not (document := unfinished.first()):
        return None
    reading = _read(document)
    old = version_answering(document)
    if old and _drop_if_unchanged(document, old, reading):
        return None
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
    encoded = passages_encode(title=document.title, passages=passages, progress=progress, reuse=old)

    with transaction.atomic():
        if not (document := _lock(document_id, UNFINISHED)):
            return None
        versions_supersede(document)  # First, or the new version would be found to contradict the old.
        blocks = [asdict(block) for block in reading.blocks]
        warnings = list(reading.warnings)
        unfinished.update(
            status=Document.Status.READY, text=reading.text, blocks=blocks, warnings=warnings, password=""
        )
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


def _drop_if_unchanged(document: Document, old: Document, reading: Reading) -> bool:
    """Many web pages differ at every fetch, in markup that is no part of their text."""
    same = Document.objects.filter(pk=old.pk, title=document.title, source=document.source_id)
    if not document.feed_id or not same.filter(text=reading.text).exists():
        return False
    with transaction.atomic():
        collection_lock(document.collection_id)
        chain = [each for each in versions_lock(document.pk) if each.created_at <= document.created_at]
        versions_remove([each for each in chain if each.status != Document.Status.READY], event="document.unchanged")
    return True


def _lock(document_id: UUID, statuses: Sequence[str]) -> Document | None:
    documents = Document.objects.select_for_update().defer("text", "blocks")
    return documents.filter(pk=document_id, status__in=statuses).first()
