from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.models import Conversation
from avatars.chat.selectors import REVIEWERS, answer_list, conversation_list, message_list
from avatars.chat.serializers import (
    AnswerSerializer,
    ConversationSerializer,
    FeedbackSerializer,
    QuestionSerializer,
    answer_data,
    user_field,
)
from avatars.chat.services import ask, conversation_delete, feedback_give
from avatars.profiles.selectors import avatar_get
from brainhub.brain.models import Feedback
from brainhub.tenants.access import Endpoint
from brainhub.tenants.models import EndUser
from brainhub.web.api import IdField
from brainhub.web.schema import lists


class Ask(Endpoint):
    @extend_schema(request=QuestionSerializer, responses=AnswerSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Ask an avatar. The full trace needs the scope `read` or `teach`."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return Response(answer_data(ask(actor=self.actor, avatar=avatar, **self.valid(QuestionSerializer)), self.actor))


class ConversationFilter(serializers.Serializer):
    avatar = IdField(required=False)
    user = user_field()


class Conversations(Endpoint):
    @lists(ConversationSerializer, filters=ConversationFilter)
    def get(self, request: Request) -> Response:
        """Conversations, newest first. A key that may only chat sees those that it began."""
        conversations, wanted = conversation_list(actor=self.actor), self.valid(ConversationFilter)
        if "avatar" in wanted:
            conversations = conversations.filter(respondent_id=wanted["avatar"])
        if wanted.get("user"):
            conversations = conversations.filter(end_user__kind=EndUser.Kind.PARTNER, end_user__name=wanted["user"])
        return self.page(conversations, ConversationSerializer, order="-created_at")


class ConversationEndpoint(Endpoint):
    def conversation(self, conversation_id: UUID) -> Conversation:
        return get_object_or_404(conversation_list(actor=self.actor), pk=conversation_id)


class ConversationDetail(ConversationEndpoint):
    @extend_schema(responses=ConversationSerializer)
    def get(self, request: Request, conversation_id: UUID) -> Response:
        """A conversation, without its messages."""
        return self.reply(self.conversation(conversation_id), ConversationSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, conversation_id: UUID) -> Response:
        """Delete a conversation with its answers and their feedback."""
        conversation_delete(actor=self.actor, conversation=self.conversation(conversation_id))
        return Response(status=204)


class MessageFilter(serializers.Serializer):
    after = serializers.CharField(required=False, allow_blank=True, help_text="A message's id, or a time.")


class Messages(ConversationEndpoint):
    @lists(AnswerSerializer, filters=MessageFilter)
    def get(self, request: Request, conversation_id: UUID) -> Response:
        """Questions and answers, oldest first."""
        conversation = self.conversation(conversation_id)
        return self.page(message_list(conversation=conversation, **self.valid(MessageFilter)), AnswerSerializer)


class AnswerDetail(Endpoint):
    @extend_schema(responses=AnswerSerializer)
    def get(self, request: Request, answer_id: UUID) -> Response:
        """An answer with its citations."""
        return self.reply(get_object_or_404(answer_list(actor=self.actor), pk=answer_id), AnswerSerializer)


class AnswerFeedback(Endpoint):
    @lists(FeedbackSerializer)
    def get(self, request: Request, answer_id: UUID) -> Response:
        """What people made of an answer."""
        answer = get_object_or_404(answer_list(actor=self.actor), pk=answer_id)
        self.actor.require(*REVIEWERS)
        return self.page(Feedback.objects.filter(experience_id=answer.pk).select_related("author"), FeedbackSerializer)

    @extend_schema(request=FeedbackSerializer, responses={201: FeedbackSerializer})
    def post(self, request: Request, answer_id: UUID) -> Response:
        """Rate or correct an answer. With `user` it is that end user's word; without, and with `teach`, an expert's."""
        answer = get_object_or_404(answer_list(actor=self.actor), pk=answer_id)
        feedback = feedback_give(actor=self.actor, answer=answer, **self.valid(FeedbackSerializer))
        return self.reply(feedback, FeedbackSerializer, status=201)
