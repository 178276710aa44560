from typing import Any
from uuid import UUID

from rest_framework import serializers

from avatars.profiles.lessons.selectors import Standing, skill_examples, standings_of
from brainhub.brain.learning import boundaries
from brainhub.brain.learning.insights import MAX_NAME
from brainhub.brain.learning.skills import MAX_EXAMPLE, MAX_EXAMPLES, MAX_RESPONSE
from brainhub.brain.models import Feedback, Holding, Input, Layer, Scope
from brainhub.web.api import IdField


def _requests(most: int = MAX_EXAMPLES, **options: Any) -> serializers.ListField:
    child = serializers.CharField(max_length=MAX_EXAMPLE, allow_blank=True)
    return serializers.ListField(child=child, max_length=most, **options)


def _scope() -> serializers.ChoiceField:
    help_text = "Unless given: `avatar` if the lesson names a product, price, code or dose, and otherwise `domain`."
    return serializers.ChoiceField(Scope.values, required=False, allow_null=True, help_text=help_text)


class SkillInput(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME, required=False, allow_blank=True)
    examples = _requests()
    response = serializers.CharField(max_length=MAX_RESPONSE)
    counter_examples = _requests(required=False)
    scope = _scope()
    needs = serializers.ListField(child=IdField(), required=False, max_length=50, help_text="Ids of other skills.")
    expires_at = serializers.DateTimeField(required=False, allow_null=True)


class NewSkillInput(SkillInput):
    examples = _requests(required=False)
    answers = serializers.ListField(
        child=IdField(),
        required=False,
        max_length=MAX_EXAMPLES,
        help_text="Ids of this avatar's answers, whose requests become examples too.",
    )


class HeldFilter(serializers.Serializer):
    layer = serializers.ChoiceField(["L0", *Layer.values], required=False, allow_blank=True)
    status = serializers.ChoiceField(Holding.Status.values, required=False, help_text="Unless given, all but `closed`.")
    q = serializers.CharField(required=False, allow_blank=True, help_text="In the name, the text or an example.")


class HeldList(serializers.ListSerializer):
    def to_representation(self, data: Any) -> list[Any]:
        return super().to_representation(standings_of(data))


class HeldInsightSerializer(serializers.Serializer):
    """An insight as one avatar holds it."""

    id = serializers.UUIDField(source="holding.insight_id")
    layer = serializers.CharField(source="holding.insight.layer")
    name = serializers.CharField(source="holding.version.name")
    status = serializers.CharField(source="holding.status", help_text="`active`, `on_trial`, `archived` or `closed`.")
    in_use = serializers.BooleanField(source="is_in_use", help_text="False too once it has expired.")
    text = serializers.CharField(source="holding.version.text")
    version = serializers.IntegerField(source="holding.version.number")
    scope = serializers.CharField(source="holding.insight.scope")
    own = serializers.BooleanField(source="holding.is_own")
    origin = serializers.UUIDField(source="holding.insight.origin_id")
    success_rate = serializers.FloatField(source="track.success_rate", allow_null=True)
    verifications = serializers.IntegerField(source="track.verifications")
    proficiency = serializers.FloatField(source="track.proficiency")
    strength = serializers.FloatField()
    shared = serializers.BooleanField(source="is_shared", help_text="The central brain has it.")
    lacks = serializers.ListField(child=serializers.CharField(), help_text="Why it has not been shared.")
    expires_at = serializers.DateTimeField(source="holding.insight.expires_at", allow_null=True)
    created_at = serializers.DateTimeField(source="holding.created_at")

    class Meta:
        list_serializer_class = HeldList


class SkillSerializer(HeldInsightSerializer):
    response = serializers.CharField(source="holding.version.text")
    examples = serializers.SerializerMethodField()
    counter_examples = serializers.SerializerMethodField()
    needs = serializers.SerializerMethodField()

    def get_examples(self, skill: Standing) -> list[str]:
        return skill_examples(skill.holding)

    def get_counter_examples(self, skill: Standing) -> list[str]:
        return skill_examples(skill.holding, positive=False)

    def get_needs(self, skill: Standing) -> list[UUID]:
        return list(skill.holding.insight.inputs.filter(kind=Input.Kind.NEEDS).values_list("source_id", flat=True))


class UploadSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="Of the transfer to the central brain.")
    status = serializers.CharField(help_text="`applied`, `pending` or `refused`.")
    reasons = serializers.ListField(child=serializers.CharField())


class SkillImportInput(serializers.Serializer):
    file = serializers.FileField()
    scope = _scope()


class BoundarySerializer(serializers.Serializer):
    topic = serializers.CharField(max_length=boundaries.MAX_TOPIC)
    examples = _requests(boundaries.MAX_EXAMPLES, required=False, allow_null=True)
    reply = serializers.CharField(max_length=MAX_RESPONSE, required=False, allow_blank=True, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A PATCH makes every field optional, those of nested objects included.
        if "topic" not in attrs:
            raise serializers.ValidationError({"topic": self.error_messages["required"]})
        return attrs


class BoundariesSerializer(serializers.Serializer):
    boundaries = BoundarySerializer(many=True)


class AskedSerializer(serializers.Serializer):
    answer = serializers.UUIDField(source="id")
    text = serializers.CharField()


class GapSerializer(serializers.Serializer):
    requests = AskedSerializer(many=True)
    asked = serializers.IntegerField()
    rejected = serializers.IntegerField(help_text="How many of its answers got a thumb down.")
    last_asked_at = serializers.DateTimeField()


class GapFilter(serializers.Serializer):
    offset = serializers.IntegerField(min_value=0, default=0)


class LayerCountSerializer(serializers.Serializer):
    layer = serializers.CharField()
    name = serializers.CharField()
    count = serializers.IntegerField()


class SenderTrustSerializer(serializers.Serializer):
    value = serializers.FloatField()
    success_rate = serializers.FloatField(source="answers.success_rate", allow_null=True)
    verifications = serializers.IntegerField(source="answers.verifications")
    uploads = serializers.IntegerField()
    rejected = serializers.IntegerField()
    rollbacks = serializers.IntegerField()


class AvatarLayersSerializer(serializers.Serializer):
    layers = LayerCountSerializer(many=True)
    trust = SenderTrustSerializer()
    quarantined_at = serializers.DateTimeField(allow_null=True)


class CorrectionSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    avatar = serializers.UUIDField(source="experience.mind_id")
    answer = serializers.UUIDField(source="experience_id")
    question = serializers.CharField(source="experience.request")
    reply = serializers.CharField(source="experience.reply")
    correction = serializers.CharField()
    review = serializers.CharField(help_text="`waiting`, `accepted` or `dismissed`.")
    created_at = serializers.DateTimeField()


class CorrectionFilter(serializers.Serializer):
    review = serializers.ChoiceField(Feedback.Review.values, default=Feedback.Review.WAITING.value)


class AcceptanceInput(serializers.Serializer):
    correction = serializers.CharField(max_length=MAX_RESPONSE, required=False, help_text="To teach in its place.")
