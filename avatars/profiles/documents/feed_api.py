from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.documents.api import tagged
from avatars.profiles.documents.selectors import feed_get
from avatars.profiles.documents.serializers import FeedChangeSerializer, FeedSerializer
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists
from knowledge.library.feeds.selectors import feed_list
from knowledge.library.feeds.services import feed_delete, feed_refresh, feed_update


@tagged
class Feeds(Endpoint):
    @lists(FeedSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The web pages and sitemaps that an avatar keeps as documents. Add one as a document with a `url`."""
        collection = avatar_get(actor=self.actor, avatar_id=avatar_id).collection
        return self.page(feed_list(actor=self.actor, collection=collection), FeedSerializer)


@tagged
class FeedDetail(Endpoint):
    @extend_schema(responses=FeedSerializer)
    def get(self, request: Request, feed_id: UUID) -> Response:
        """When it was refreshed, and what went wrong."""
        return self.reply(feed_get(actor=self.actor, feed_id=feed_id), FeedSerializer)

    @extend_schema(request=FeedChangeSerializer, responses=FeedSerializer)
    def patch(self, request: Request, feed_id: UUID) -> Response:
        """Change how often it is refreshed, or who may use its pages."""
        feed = feed_get(actor=self.actor, feed_id=feed_id, to_change=True)
        feed_update(actor=self.actor, feed=feed, **self.valid(FeedChangeSerializer))
        return self.get(request, feed_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, feed_id: UUID) -> Response:
        """Delete it with all its pages."""
        feed_delete(actor=self.actor, feed=feed_get(actor=self.actor, feed_id=feed_id, to_change=True))
        return Response(status=204)


@tagged
class FeedRefresh(Endpoint):
    @extend_schema(request=None, responses={202: FeedSerializer})
    def post(self, request: Request, feed_id: UUID) -> Response:
        """Fetch it again now."""
        feed_refresh(actor=self.actor, feed=feed_get(actor=self.actor, feed_id=feed_id, to_change=True))
        return self.reply(feed_get(actor=self.actor, feed_id=feed_id), FeedSerializer, status=202)
