"""Takes content in: as a new document, as the next version of one, or not at all if nothing has changed."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.events.queue import jobs_enqueue
from brainhub.language.text import normalize
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.quotas import quota_check
from knowledge.library.models import Collection, Document, Feed, Source
from knowledge.library.signals import collection_changed
from knowledge.library.versions import collection_lock, versions_lock, versions_remove

READ_JOB = "document.read"
MAX_SOURCE = 200


@dataclass(frozen=True, slots=True)
class Arrival:
    """Whatever is left blank or None is taken from the document that this replaces."""

    content: File
    title: str = ""
    filename: str = ""
    source: str = ""
    password: str = ""
    origin: str = ""
    url: str = ""
    feed: Feed | None = None
    replaces: UUID | None = None
    members_only: bool | None = None
    downloadable: bool | None = None
    id: UUID = field(default_factory=uuid4)


def arrivals_take(*, actor: Actor | None, collection: Collection, arrivals: Sequence[Arrival]) -> list[Document]:
    """Takes all of them, in order, or none. What is unchanged gives the document that was there already."""
    stored: list[Document] = []
    kept: set[UUID] = set()
    try:
        for arrival in arrivals:
            stored.append(_store(collection, arrival))
        with transaction.atomic():
            collection_lock(collection.pk)
            sources = sources_named(arrival.source for arrival in arrivals if arrival.source)
            now = timezone.now()
            documents = []
            for index, (arrival, document) in enumerate(zip(arrivals, stored, strict=True)):
                document.source = sources.get(arrival.source)
                document.created_at = now + timedelta(microseconds=index)  # Lists keep a batch's order.
                documents.append(_place(actor, document, arrival))
                if document.replaces_id:
                    document.save(force_insert=True)  # A later one of this batch may replace the same document.
            new = [document for document, given in zip(documents, stored, strict=True) if document is given]
            Document.objects.bulk_create(document for document in new if not document.replaces_id)
            if new:
                # Last of the locks. What these replace is about to go, so an update fits in a full workspace.
                quota_check("storage", adding=-sum(each.replaces.size for each in new if each.replaces))
            for document in new:
                emit("document.added", subject=document, actor=actor, name=document.title)
            jobs_enqueue(READ_JOB, subjects=[document.pk for document in new], actor=actor)
        kept = {document.pk for document in new}
    finally:
        for document in stored:
            if document.pk not in kept:
                document.file.delete(save=False)  # Storage takes no part in a rollback.
    return documents


def access_set(
    *, actor: Actor | None, documents: Sequence[Document], members_only: bool | None, downloadable: bool | None
) -> None:
    """Changes who may use locked documents of one collection. None leaves a setting as it is."""
    given = {"members_only": members_only, "downloadable": downloadable}
    wanted = {name: value for name, value in given.items() if value is not None}
    changed = [each for each in documents if any(getattr(each, name) != value for name, value in wanted.items())]
    for document in changed:
        for name, value in wanted.items():
            setattr(document, name, value)
        document.save(update_fields=list(wanted))
        emit("document.updated", subject=document, actor=actor, name=document.title, **wanted)
    if changed:
        collection_changed.send(Collection, collection_id=changed[0].collection_id)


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


def _store(collection: Collection, arrival: Arrival) -> Document:
    digest = hashlib.sha256()
    for chunk in arrival.content.chunks():
        digest.update(chunk)
    document = Document(
        id=arrival.id,
        collection=collection,
        title=arrival.title or arrival.filename.rpartition("/")[2] or _("Untitled"),
        filename=arrival.filename,
        size=arrival.content.size,
        digest=digest.hexdigest(),
        password=arrival.password,
        origin=arrival.origin,
        url=arrival.url,
        feed=arrival.feed,
        members_only=bool(arrival.members_only),
        downloadable=arrival.downloadable is not False,
    )
    document.file.save(str(document.pk), arrival.content, save=False)
    return document


def _place(actor: Actor | None, document: Document, arrival: Arrival) -> Document:
    """Puts an unsaved document at the head of its chain, or gives the head if that is the same."""
    if not (chain := _chain(document, arrival.replaces)):
        return document
    access_set(actor=actor, documents=chain, members_only=arrival.members_only, downloadable=arrival.downloadable)
    newest = chain[0]
    document.members_only, document.downloadable = newest.members_only, newest.downloadable
    document.source_id = document.source_id or newest.source_id
    if not arrival.title and document.filename == newest.filename:
        document.title = newest.title
    if newest.status == Document.Status.FAILED:
        versions_remove([chain.pop(0)], event="document.replaced", actor=actor)
    if chain and _is_same(chain[0], document):
        return chain[0]
    document.replaces = chain[0] if chain else None
    return document


def _chain(document: Document, replaces: UUID | None) -> list[Document]:
    others = Document.objects.filter(collection=document.collection_id).order_by("-created_at")
    if replaces:
        others = others.filter(pk=replaces)
    elif document.feed_id:
        others = others.filter(feed=document.feed_id, url=document.url)
    elif document.filename:
        others = others.filter(filename=document.filename, origin=document.origin, url="")
        if document.source_id:  # Two makers may each have a manual.pdf.
            others = others.filter(source=document.source_id) | others.filter(source=None)
    else:
        return []
    if found := others.values_list("pk", flat=True).first():
        return versions_lock(found)
    if replaces:
        raise ValidationError({"replaces": _("This avatar has no such document. It may have been replaced already.")})
    return []


def _is_same(old: Document, new: Document) -> bool:
    will_open = old.status == Document.Status.READY or (
        old.status != Document.Status.FAILED and old.password == new.password
    )
    fields = ("digest", "title", "filename", "source_id")
    return will_open and all(getattr(old, name) == getattr(new, name) for name in fields)
