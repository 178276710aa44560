from django.db.models import Count, Exists, OuterRef, QuerySet

from brainhub.events.models import Job
from brainhub.tenants.actors import Actor
from knowledge.library.models import Collection, Feed
from knowledge.library.selectors import DOCUMENT_READERS


def feed_list(*, actor: Actor, collection: Collection | None = None) -> QuerySet[Feed]:
    """Feeds, with their number of `pages` and whether they are `fetching` now."""
    actor.require(*DOCUMENT_READERS)
    feeds = Feed.objects.filter(collection=collection) if collection else Feed.objects.all()
    return feeds.select_related("source").annotate(
        pages=Count("documents__url", distinct=True),
        fetching=Exists(Job.objects.filter(subject=OuterRef("pk"), finished_at=None)),
    )
