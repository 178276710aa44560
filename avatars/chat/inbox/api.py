from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.inbox.presence import presence_declare, presence_note
from avatars.chat.inbox.selectors import handoff_list, held_by, reply_list
from avatars.chat.inbox.serializers import (
    HandoffDetailSerializer,
    HandoffFilter,
    HandoffJoiningSerializer,
    HandoffReplyingSerializer,
    HandoffReplySerializer,
    HandoffSerializer,
    HandoffTeachingSerializer,
    InboxPresenceSerializer,
)
from avatars.chat.inbox.services import NotYours, handoff_join, handoff_reply, handoff_return, reply_teach
from avatars.chat.models import Handoff
from brainhub.tenants.access import Endpoint
from brainhub.web.api import error_body
from brainhub.web.schema import lists


class Handoffs(Endpoint):
    @lists(HandoffSerializer, filters=HandoffFilter)
    def get(self, request: Request) -> Response:
        """The inbox, oldest first. For two minutes after a call, users are told that somebody is there."""
        handoffs, wanted = handoff_list(actor=self.actor), self.valid(HandoffFilter)
        presence_note(actor=self.actor)
        if "status" in wanted:
            handoffs = handoffs.filter(status=wanted["status"])
        return self.page(handoffs.filter(held_by(self.actor)) if wanted["mine"] else handoffs, HandoffSerializer)


class Presence(Endpoint):
    @extend_schema(request=InboxPresenceSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Say for how long somebody is at your helpdesk."""
        presence_declare(actor=self.actor, **self.valid(InboxPresenceSerializer))
        return Response(status=204)


class HandoffEndpoint(Endpoint):
    def handoff(self, handoff_id: UUID) -> Handoff:
        return get_object_or_404(handoff_list(actor=self.actor), pk=handoff_id)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, NotYours):
            return Response(error_body("conflict", str(exc.message)), status=409)
        return super().handle_exception(exc)


class HandoffDetail(HandoffEndpoint):
    @extend_schema(responses=HandoffDetailSerializer)
    def get(self, request: Request, handoff_id: UUID) -> Response:
        """With its summary. The messages are those of its conversation."""
        return self.reply(self.handoff(handoff_id), HandoffDetailSerializer)


class HandoffJoin(HandoffEndpoint):
    @extend_schema(request=HandoffJoiningSerializer, responses=HandoffDetailSerializer)
    def post(self, request: Request, handoff_id: UUID) -> Response:
        """Take the conversation. If somebody else has it, the status is 409."""
        handoff = self.handoff(handoff_id)
        handoff_join(actor=self.actor, handoff=handoff, **self.valid(HandoffJoiningSerializer))
        return self.reply(handoff, HandoffDetailSerializer)


class HandoffReplies(HandoffEndpoint):
    @extend_schema(request=HandoffReplyingSerializer, responses={201: HandoffReplySerializer})
    def post(self, request: Request, handoff_id: UUID) -> Response:
        """Write to the user. This joins a conversation that is still waiting."""
        handoff = self.handoff(handoff_id)
        reply = handoff_reply(actor=self.actor, handoff=handoff, **self.valid(HandoffReplyingSerializer))
        return self.reply(reply, HandoffReplySerializer, status=201)


class HandoffReturn(HandoffEndpoint):
    @extend_schema(request=None, responses=HandoffSerializer)
    def post(self, request: Request, handoff_id: UUID) -> Response:
        """Hand the conversation back, or close one that is still waiting."""
        return self.reply(handoff_return(actor=self.actor, handoff=self.handoff(handoff_id)), HandoffSerializer)


class ReplySkill(HandoffEndpoint):
    @extend_schema(request=HandoffTeachingSerializer, responses={201: HandoffReplySerializer})
    def post(self, request: Request, handoff_id: UUID, reply_id: UUID) -> Response:
        """Make a skill of a reply, as it is offered or reworded."""
        reply = get_object_or_404(reply_list(handoff=self.handoff(handoff_id)), pk=reply_id)
        reply_teach(actor=self.actor, reply=reply, **self.valid(HandoffTeachingSerializer))
        return self.reply(reply, HandoffReplySerializer, status=201)
