"""Adding, changing and removing feeds."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from knowledge.library.feeds.web import address_check
from knowledge.library.intake import access_set, sources_named
from knowledge.library.models import Collection, Feed
from knowledge.library.services import documents_delete
from knowledge.library.versions import collection_lock, documents_lock

REFRESH_JOB = "feed.refresh"
DAILY = 24
MAX_HOURS = 24 * 365


def feed_add(
    *,
    actor: Actor,
    collection: Collection,
    url: str,
    source: str = "",
    hours: int | None = None,
    members_only: bool | None = None,
    downloadable: bool | None = None,
) -> Feed:
    """Queues a page or a sitemap to be fetched. An address that is there already is refreshed."""
    actor.require(Ability.BUILD)
    url = address_check(url)
    with transaction.atomic():
        collection_lock(collection.pk)
        feed, is_new = Feed.objects.get_or_create(collection=collection, url=url, defaults={"hours": DAILY})
        if source:
            Feed.objects.filter(pk=feed.pk).update(source=sources_named([source])[source])
        emit("feed.added" if is_new else "feed.updated", subject=feed, actor=actor, name=url)
        return _queue(_change(actor, feed, hours, members_only, downloadable), actor)


@transaction.atomic
def feed_update(
    *,
    actor: Actor,
    feed: Feed,
    hours: int | None = None,
    members_only: bool | None = None,
    downloadable: bool | None = None,
) -> Feed:
    """Who may use it applies to the pages that it has, and to those that come."""
    actor.require(Ability.BUILD)
    emit("feed.updated", subject=feed, actor=actor, name=feed.url)
    return _change(actor, feed, hours, members_only, downloadable)


@transaction.atomic
def feed_refresh(*, actor: Actor, feed: Feed) -> Feed:
    actor.require(Ability.BUILD)
    return _queue(get_object_or_404(Feed.objects.select_for_update(no_key=True), pk=feed.pk), actor)


@transaction.atomic
def feeds_refresh_due() -> None:
    for feed in Feed.objects.filter(due_at__lte=timezone.now()).select_for_update(no_key=True, skip_locked=True):
        _queue(feed, None)


@transaction.atomic
def feed_delete(*, actor: Actor, feed: Feed) -> None:
    """Its documents go with it."""
    actor.require(Ability.BUILD)
    if feed_lock(feed.pk):
        emit("feed.deleted", subject=feed, actor=actor, name=feed.url)
        documents_delete(actor=actor, collection_id=feed.collection_id, documents=feed.documents.all())
        Feed.objects.filter(pk=feed.pk).delete()


def feed_lock(feed_id: UUID) -> Feed | None:
    """The feed as it is once its collection is locked, or None if it is gone."""
    feeds = Feed.objects.filter(pk=feed_id)
    if collection_id := feeds.values_list("collection", flat=True).first():
        collection_lock(collection_id)
    return feeds.select_related("collection", "source").first()


def _change(actor: Actor, feed: Feed, hours: int | None, members_only: bool | None, downloadable: bool | None) -> Feed:
    collection_lock(feed.collection_id)
    given = {"hours": hours, "members_only": members_only, "downloadable": downloadable}
    changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
    if hours is not None:
        changes["due_at"] = _due(feed.refreshed_at or timezone.now(), hours)
    Feed.objects.filter(pk=feed.pk).update(**changes)
    documents = documents_lock(feed.documents.all())
    access_set(actor=actor, documents=documents, members_only=members_only, downloadable=downloadable)
    return get_object_or_404(Feed, pk=feed.pk)


def _queue(feed: Feed, actor: Actor | None) -> Feed:
    feed.due_at = _due(timezone.now(), feed.hours)
    feed.save(update_fields=["due_at"])
    if not Job.objects.filter(kind=REFRESH_JOB, subject=feed.pk, status=Job.Status.QUEUED).exists():
        job_enqueue(REFRESH_JOB, subject=feed.pk, actor=actor)
    return feed


def _due(since: datetime, hours: int) -> datetime | None:
    return since + timedelta(hours=hours) if hours else None
