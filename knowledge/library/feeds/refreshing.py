"""What the worker does for a feed. Each page of a sitemap is a job, so that a slow site holds up no other tenant."""

from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from knowledge.library.feeds import web
from knowledge.library.feeds.services import feed_lock
from knowledge.library.intake import Arrival, arrivals_take
from knowledge.library.models import Feed
from knowledge.library.services import documents_delete

PAGE_JOB = "feed.page"
MAX_PROBLEMS = 10


def feed_fetch(*, feed_id: UUID) -> None:
    """Takes the page in, or queues the pages of the sitemap. Raises ValidationError having changed nothing."""
    if not (feed := Feed.objects.filter(pk=feed_id).first()):
        return
    fetched = web.download(feed.url)
    listing = web.sitemap_list(fetched) if web.is_sitemap(fetched) else None
    with transaction.atomic():
        if not (feed := feed_lock(feed_id)):
            return
        if listing:
            _follow(feed, listing)
        elif feed.documents.exclude(url=feed.url).exists():
            raise ValidationError(_("This address no longer gives a sitemap."))
        else:
            # The id that was given out for the address becomes that of its page.
            _take(feed, feed.url, web.page_of(fetched), uuid4() if feed.refreshed_at else feed.pk)
        problems = listing.problems[:MAX_PROBLEMS] if listing else []
        Feed.objects.filter(pk=feed_id).update(refreshed_at=timezone.now(), error="\n".join(problems))
        emit("feed.refreshed", subject=feed, name=feed.url)


def feed_fetch_page(*, feed_id: UUID, url: str) -> None:
    if not Feed.objects.filter(pk=feed_id).exists():
        return
    try:
        page = web.page_of(web.download(url))
    except ValidationError as refusal:
        with transaction.atomic():
            if feed := feed_lock(feed_id):
                feed_note_problem(feed_id=feed_id, problem=f"{url}: {refusal.messages[0]}")
                if refusal.code == web.GONE:
                    gone = feed.documents.filter(url=url)
                    documents_delete(
                        actor=Actor.system(feed.tenant_id), collection_id=feed.collection_id, documents=gone
                    )
        return
    with transaction.atomic():
        if feed := feed_lock(feed_id):
            _take(feed, url, page, uuid4())


@transaction.atomic
def feed_fail(*, feed_id: UUID, reason: str) -> None:
    if feed := feed_lock(feed_id):
        Feed.objects.filter(pk=feed_id).update(error=reason)
        emit("feed.failed", subject=feed, name=feed.url)


@transaction.atomic
def feed_note_problem(*, feed_id: UUID, problem: str) -> None:
    if feed := feed_lock(feed_id):
        Feed.objects.filter(pk=feed_id).update(error="\n".join([*feed.error.splitlines(), problem][:MAX_PROBLEMS]))


def _follow(feed: Feed, listing: web.Listing) -> None:
    if not listing.problems:
        vanished = feed.documents.exclude(url__in=listing.urls)
        documents_delete(actor=Actor.system(feed.tenant_id), collection_id=feed.collection_id, documents=vanished)
    jobs = Job.objects.filter(kind=PAGE_JOB, subject=feed.pk, status=Job.Status.QUEUED)
    waiting = set(jobs.values_list("arguments__url", flat=True))
    for url in listing.urls:
        if url not in waiting:
            job_enqueue(PAGE_JOB, subject=feed.pk, url=url)


def _take(feed: Feed, url: str, page: web.Page, document_id: UUID) -> None:
    is_new = not feed.documents.filter(url=url).exists()  # One that is there keeps what an admin has set for it.
    arrival = Arrival(
        ContentFile(page.content),
        id=document_id,
        title=page.title,
        filename=page.filename,
        url=url,
        feed=feed,
        source=feed.source.name if feed.source and not feed.source.removed_at else "",
        members_only=feed.members_only if is_new else None,
        downloadable=feed.downloadable if is_new else None,
    )
    arrivals_take(actor=None, collection=feed.collection, arrivals=[arrival])
