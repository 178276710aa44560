from functools import cache
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from avatars.chat.models import Conversation, Message
from avatars.chat.privacy.preferences import validate_time_zone
from avatars.chat.selectors import REVIEWERS, message_beliefs
from avatars.chat.services import MAX_CORRECTION, MAX_QUESTION
from brainhub.brain.models import Experience, Feedback
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import EndUser
from brainhub.web.api import IdField


def user_field() -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_null=True, allow_blank=True, max_length=255, help_text="Your own name for your end user."
    )


class QuestionSerializer(serializers.Serializer):
    question = serializers.CharField(max_length=MAX_QUESTION)
    user = user_field()
    conversation = IdField(required=False, allow_null=True, help_text="Continues this conversation.")
    time_zone = serializers.CharField(
        required=False, max_length=64, validators=[validate_time_zone], help_text="The user's, kept for later turns."
    )


class CitationSerializer(serializers.Serializer):
    document_id = serializers.UUIDField()
    title = serializers.CharField()
    quote = serializers.CharField()
    page = serializers.IntegerField(allow_null=True)
    start = serializers.IntegerField(help_text="Where the quote begins in the document's text, in characters.")
    end = serializers.IntegerField()
    headings = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Above the quote. The last may name a sheet and rows."
    )


class UsedSerializer(serializers.Serializer):
    insight_id = serializers.UUIDField()
    layer = serializers.CharField()
    name = serializers.CharField()


class StepSerializer(serializers.Serializer):
    step = serializers.CharField()
    detail = serializers.CharField()


class StatedFindingSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.JSONField()
    text = serializers.CharField()
    options = serializers.ListField(child=serializers.CharField(), help_text="Send `name: option` to correct it.")


class BelievedValueSerializer(serializers.Serializer):
    value = serializers.CharField()
    confidence = serializers.FloatField()
    sources = serializers.ListField(child=serializers.CharField())


class AnswerBeliefSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    confidence = serializers.FloatField()
    values = BelievedValueSerializer(many=True, help_text="In the order in which the answer gives them.")


class AnswerSerializer(serializers.ModelSerializer):
    conversation = serializers.UUIDField(source="conversation_id")
    avatar = serializers.UUIDField(source="speaker_id", help_text="In a team, the member who answered.")
    status = serializers.ChoiceField(Experience.Status.values, allow_null=True)
    confidence = serializers.FloatField(allow_null=True)
    citations = CitationSerializer(many=True)
    options = serializers.ListField(child=serializers.CharField(), help_text="What the user can send next.")
    findings = StatedFindingSerializer(many=True, help_text="What a consultation has understood so far.")
    beliefs = serializers.SerializerMethodField()
    used = serializers.SerializerMethodField()
    trace = serializers.SerializerMethodField()

    class Meta:
        model = Message
        fields = [
            *("id", "conversation", "avatar", "role", "author", "status", "text", "confidence"),
            *("citations", "beliefs", "options", "findings", "reason", "used", "trace", "created_at"),
        ]

    @extend_schema_field(AnswerBeliefSerializer(many=True))
    def get_beliefs(self, message: Message) -> Any:
        return message_beliefs(message)

    @extend_schema_field(UsedSerializer(many=True))
    def get_used(self, message: Message) -> Any:
        return message.used if self.context["actor"].can(*REVIEWERS) else []

    @extend_schema_field(StepSerializer(many=True))
    def get_trace(self, message: Message) -> Any:
        if self.context["actor"].can(*REVIEWERS):
            return [{"step": each["step"], "detail": each["detail"]} for each in message.trace]
        return [{"step": "reason", "detail": message.reason}] if message.reason else []


def answer_data(answer: Message, actor: Actor) -> dict[str, Any]:
    return _answer_serializer(actor.abilities).to_representation(answer)


@cache
def _answer_serializer(abilities: frozenset[Ability]) -> AnswerSerializer:
    """Kept, since making its fields takes longer than reading an answer with them."""
    return AnswerSerializer(context={"actor": Actor(UUID(int=0), abilities)})


class FeedbackSerializer(serializers.ModelSerializer):
    answer = serializers.UUIDField(source="experience_id", read_only=True)
    correction = serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=MAX_CORRECTION)
    user = user_field()

    class Meta:
        model = Feedback
        fields = ["id", "answer", "helpful", "correction", "user", "by_expert", "created_at"]
        read_only_fields = ["by_expert"]

    def to_representation(self, instance: Feedback) -> dict[str, Any]:
        return {**super().to_representation(instance), "user": partner_name(instance.author)}


class ConversationSerializer(serializers.ModelSerializer):
    avatar = serializers.UUIDField(source="respondent_id")
    user = serializers.SerializerMethodField()

    class Meta:
        model = Conversation
        fields = ["id", "avatar", "user", "title", "created_at", "updated_at"]

    def get_user(self, conversation: Conversation) -> str | None:
        return partner_name(conversation.end_user)


def partner_name(end_user: EndUser) -> str | None:
    return end_user.name if end_user.kind == EndUser.Kind.PARTNER else None
