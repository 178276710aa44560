"""What the routes of beliefs give."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from knowledge.beliefs.models import Belief, Claim, Review, Turn
from knowledge.beliefs.selectors.beliefs import verdict_of
from knowledge.beliefs.selectors.reasons import Reasons
from knowledge.beliefs.selectors.reviews import Dispute, disputes_of
from knowledge.beliefs.selectors.sources import name_of, standings_of
from knowledge.library.models import Source

VOICES_IN_REVIEW = 10


class SourceNameSerializer(serializers.ModelSerializer):
    name = serializers.SerializerMethodField()

    class Meta:
        model = Source
        fields = ["id", "name", "kind"]

    def get_name(self, source: Source) -> str:
        return name_of(source)


class SourceStandingSerializer(serializers.Serializer):
    domain = serializers.CharField()
    authority = serializers.FloatField()
    uncertainty = serializers.FloatField(help_text="The standard deviation of its authority.")
    start = serializers.FloatField(allow_null=True)
    claims = serializers.IntegerField()
    right = serializers.IntegerField()
    wrong = serializers.IntegerField()
    proven = serializers.BooleanField()
    consulted = serializers.BooleanField()
    copies = SourceNameSerializer(allow_null=True)


class SourceSerializer(SourceNameSerializer):
    authority = serializers.SerializerMethodField()
    domains = serializers.SerializerMethodField()

    class Meta(SourceNameSerializer.Meta):
        fields = ["id", "name", "kind", "authority", "domains", "created_at"]

    def get_authority(self, source: Source) -> dict[str, float]:
        return {row.domain.path: row.value for row in source.authorities.all()}

    @extend_schema_field(SourceStandingSerializer(many=True))
    def get_domains(self, source: Source) -> Any:
        return SourceStandingSerializer(standings_of(source), many=True).data


class AuthorityChangeSerializer(serializers.Serializer):
    domain = serializers.CharField(source="authority.domain.path")
    authority = serializers.FloatField(source="value")
    uncertainty = serializers.FloatField(source="spread")
    at = serializers.DateTimeField(source="created_at")


class BeliefSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="belief.pk")
    domain = serializers.CharField(source="belief.domain.path")
    question = serializers.CharField(source="belief.question")
    value = serializers.CharField(source="verdict.value", help_text="The likeliest.")
    values = serializers.ListField(source="verdict.values", child=serializers.CharField(), help_text="All held.")
    confidence = serializers.FloatField(source="verdict.confidence")
    status = serializers.ChoiceField(Belief.Status.choices, source="verdict.status")
    verified = serializers.BooleanField(source="verdict.verified")
    several = serializers.BooleanField(source="belief.several")
    judgement = serializers.BooleanField(source="belief.judgement")

    def to_representation(self, given: Belief | Reasons) -> dict[str, Any]:
        listed = isinstance(given, Belief) and {"belief": given, "verdict": verdict_of(given)}
        return super().to_representation(listed or given)


class ClaimSerializer(serializers.Serializer):
    source = SourceNameSerializer(source="claim.source")  # type: ignore[assignment]
    value = serializers.CharField(source="claim.value")
    status = serializers.ChoiceField(Claim.Status.choices)
    authority = serializers.FloatField(allow_null=True)
    weight = serializers.FloatField(allow_null=True, help_text="How much it counts. Null in reviews and with `at`.")
    right = serializers.BooleanField(source="claim.right", allow_null=True)
    evidence = serializers.CharField(source="claim.evidence")
    document_id = serializers.UUIDField(source="claim.document_id", allow_null=True)
    as_of = serializers.DateTimeField(source="claim.as_of")
    created_at = serializers.DateTimeField(source="claim.created_at")
    ended_at = serializers.DateTimeField(source="claim.ended_at", allow_null=True)


class SideSerializer(serializers.Serializer):
    value = serializers.CharField()
    probability = serializers.FloatField(allow_null=True)
    held = serializers.BooleanField()
    sources = serializers.IntegerField()


class TurnSerializer(serializers.ModelSerializer):
    at = serializers.DateTimeField(source="created_at")

    class Meta:
        model = Turn
        fields = ["at", "value", "status", "confidence", "verified"]


class BeliefReasonsSerializer(BeliefSerializer):
    why = serializers.CharField()
    sides = SideSerializer(many=True)
    claims = ClaimSerializer(source="voices", many=True)
    history = TurnSerializer(many=True)
    review = serializers.UUIDField(source="review.pk", allow_null=True, help_text="The open one.")


class ClaimsAddedSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    repeated = serializers.IntegerField()
    replaced = serializers.IntegerField()
    challenge = serializers.IntegerField(help_text="Those that went to review, being against a firm belief.")
    beliefs = BeliefSerializer(many=True)


class ReviewSideSerializer(SideSerializer):
    claims = serializers.SerializerMethodField(help_text=f"The {VOICES_IN_REVIEW} of most authority.")

    @extend_schema_field(ClaimSerializer(many=True))
    def get_claims(self, side: Any) -> Any:
        return ClaimSerializer(side.voices[:VOICES_IN_REVIEW], many=True).data


class DisputeListSerializer(serializers.ListSerializer):
    def to_representation(self, data: Any) -> list[Any]:
        return super().to_representation(disputes_of(data))


class BeliefReviewSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="review.pk")
    kind = serializers.ChoiceField(Review.Kind.choices, source="review.kind")
    status = serializers.SerializerMethodField()
    belief = BeliefSerializer(source="review.belief", allow_null=True)
    sides = ReviewSideSerializer(many=True)
    skill_id = serializers.UUIDField(source="review.skill_id", allow_null=True)
    document_id = serializers.UUIDField(source="review.document_id", allow_null=True)
    about = serializers.DictField(source="review.about", help_text="`skill` and `document`, or the `values` decided.")
    decision = serializers.CharField(source="review.decision")
    decided_at = serializers.DateTimeField(source="review.decided_at", allow_null=True)
    created_at = serializers.DateTimeField(source="review.created_at")

    class Meta:
        list_serializer_class = DisputeListSerializer

    def get_status(self, dispute: Dispute) -> str:
        return "settled" if dispute.review.decision else "open"
