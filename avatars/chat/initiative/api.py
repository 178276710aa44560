from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.api import ConversationEndpoint
from avatars.chat.initiative.selectors import follow_up_list
from avatars.chat.initiative.services import MAX_TEXT, follow_up_cancel, follow_up_schedule
from avatars.chat.models import FollowUp
from avatars.chat.selectors import REVIEWERS
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class FollowUpSerializer(serializers.ModelSerializer):
    conversation = serializers.UUIDField(source="conversation_id", read_only=True)
    kind = serializers.CharField(read_only=True, help_text="`plan`, `answer` or `scheduled`.")
    state = serializers.CharField(read_only=True, help_text="`waiting`, `delivered` or `dropped`.")
    text = serializers.CharField(max_length=MAX_TEXT, help_text="Empty for those that the avatar words itself.")

    class Meta:
        model = FollowUp
        fields = ["id", "conversation", "kind", "state", "urgency", "text", "subject", "due_at", "delivered_at"]
        read_only_fields = ["delivered_at"]
        extra_kwargs = {"urgency": {"required": False}}


class FollowUps(ConversationEndpoint):
    @lists(FollowUpSerializer)
    def get(self, request: Request, conversation_id: UUID) -> Response:
        """The follow-ups that arose in a conversation. A delivered one shares its id with its message."""
        conversation = self.conversation(conversation_id)
        self.actor.require(*REVIEWERS)
        return self.page(conversation.follow_ups.all(), FollowUpSerializer)

    @extend_schema(request=FollowUpSerializer, responses={201: FollowUpSerializer})
    def post(self, request: Request, conversation_id: UUID) -> Response:
        """Schedule a message. It waits for the user's opt-in, and keeps to their quiet hours and cap."""
        conversation = self.conversation(conversation_id)
        follow_up = follow_up_schedule(actor=self.actor, conversation=conversation, **self.valid(FollowUpSerializer))
        return self.reply(follow_up, FollowUpSerializer, status=201)


class FollowUpDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, follow_up_id: UUID) -> Response:
        """Cancel one that is still waiting."""
        follow_up = get_object_or_404(follow_up_list(actor=self.actor), pk=follow_up_id)
        follow_up_cancel(actor=self.actor, follow_up=follow_up)
        return Response(status=204)
