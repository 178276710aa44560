from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from avatars.expertise.consulting.advice import Step
from avatars.expertise.consulting.selectors import similar_cases
from avatars.expertise.consulting.services import MAX_FINDINGS, MAX_NOTE, Consulted
from avatars.expertise.consulting.telling import step_text
from avatars.expertise.forms import MAX_VALUE
from avatars.expertise.learning.opinion import Verdict
from avatars.expertise.models import Consultation
from avatars.expertise.wording import question_for
from avatars.profiles.selectors import INSIDERS
from brainhub.formats.decoding import clean
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import EndUser


@extend_schema_field(OpenApiTypes.OBJECT)
class ValuesField(serializers.Field):
    """Values by name, each a text, a number, true, false, null or a list."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if not isinstance(data, dict) or len(data) > MAX_FINDINGS:
            message = _("Give an object of up to %(count)d names, each with its value.")
            raise serializers.ValidationError(message % {"count": MAX_FINDINGS})
        return {self._plain(name): self._value(value) for name, value in data.items()}

    def _value(self, value: Any) -> Any:
        return [self._plain(each) for each in value] if isinstance(value, list) else self._plain(value)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, dict | list) or len(str(value)) > MAX_VALUE:
            message = _("A value is a number, true, false, null, a text of up to %(count)d characters, or a list.")
            raise serializers.ValidationError(message % {"count": MAX_VALUE})
        return clean(value) if isinstance(value, str) else value


class ConsultRequestSerializer(serializers.Serializer):
    findings = ValuesField(help_text="By name. Null says that the user does not know, so that it is not asked for.")
    user = serializers.CharField(required=False, allow_blank=True, max_length=255, help_text="Your end user's name.")
    finish = serializers.BooleanField(required=False, help_text="Conclude now, with no more questions.")


class RankSerializer(serializers.Serializer):
    conclusion = serializers.CharField()
    probability = serializers.FloatField()


class ReasonSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.JSONField()
    weight = serializers.FloatField(help_text="Negative where it speaks against the value.")


class VerdictSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.JSONField(allow_null=True, help_text="A list where the outcome is a set.")
    ranking = RankSerializer(many=True)
    reasons = ReasonSerializer(many=True)
    forbidden = serializers.ListField(child=serializers.CharField())


class DerivationStepSerializer(serializers.Serializer):
    rule = serializers.CharField()
    line = serializers.IntegerField(allow_null=True, help_text="Null for a rule from the brain.")
    fired = serializers.BooleanField()
    grade = serializers.FloatField()
    met = serializers.ListField(child=serializers.CharField())
    unmet = serializers.ListField(child=serializers.CharField())
    unknown = serializers.ListField(child=serializers.CharField())
    text = serializers.SerializerMethodField()

    def get_text(self, step: Step) -> str:
        return step_text(step)


class LikenessSerializer(serializers.Serializer):
    id = serializers.CharField(source="case.pk")
    similarity = serializers.FloatField()
    findings = serializers.JSONField(source="case.findings")
    outcomes = serializers.JSONField(source="case.outcomes")


class OpinionSerializer(serializers.Serializer):
    status = serializers.ChoiceField(["answered", "asking", "unknown", "handed_off"])
    conclusion = serializers.JSONField(allow_null=True, help_text="The first outcome's likeliest value so far.")
    ranking = RankSerializer(many=True)
    derivation = DerivationStepSerializer(many=True, help_text="Empty for a key that may only chat.")
    ask_next = serializers.CharField(allow_null=True, help_text="The finding that would tell the most.")
    question = serializers.CharField(allow_null=True, help_text="How to ask for it.")
    outcomes = VerdictSerializer(many=True)
    held = serializers.ListField(child=serializers.CharField(), help_text="The outcomes that need sign-off.")
    red_flag = serializers.CharField(allow_null=True)
    findings = serializers.JSONField(help_text="As they were read.")
    ignored = serializers.ListField(child=serializers.CharField(), help_text="Findings that it had no use for.")
    similar = LikenessSerializer(many=True, help_text="Empty for a key that may only chat.")
    version = serializers.IntegerField(allow_null=True)
    consultation = serializers.UUIDField(allow_null=True, help_text="Where the expert's decision will appear.")


def advice_of(consulted: Consulted, actor: Actor) -> dict[str, Any]:
    """What this actor may see of it, for `OpinionSerializer`."""
    advice, inside = consulted.advice, actor.can(*INSIDERS)
    verdicts = [_verdict(each) for each in (advice.released if consulted.for_user else advice.verdicts)]
    status = "unknown" if advice.declined else "asking" if advice.ask_next else "answered"
    return {
        "status": "handed_off" if advice.alarm else status,
        "conclusion": verdicts[0]["value"] if verdicts else None,
        "ranking": verdicts[0]["ranking"] if verdicts else [],
        "derivation": advice.derivation if inside else [],
        "ask_next": advice.ask_next and advice.ask_next.name,
        "question": advice.ask_next and question_for(advice.ask_next),
        "outcomes": verdicts,
        "held": advice.held,
        "red_flag": advice.alarm and advice.alarm.message,
        "findings": advice.findings,
        "ignored": consulted.ignored,
        "similar": similar_cases(advice) if inside else [],
        "version": advice.practice.version,
        "consultation": consulted.record and consulted.record.pk,
    }


def _verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "name": verdict.outcome,
        "value": verdict.value,
        "ranking": [{"conclusion": value, "probability": probability} for value, probability in verdict.ranking],
        "reasons": verdict.reasons,
        "forbidden": list(dict.fromkeys(value for value, _rule in verdict.forbidden)),
    }


class ConsultationSerializer(serializers.ModelSerializer):
    user = serializers.SerializerMethodField()
    answer = serializers.UUIDField(source="experience_id", allow_null=True, help_text="Where it was given in a chat.")
    outcomes = serializers.SerializerMethodField()
    case = serializers.CharField(source="case_id", allow_null=True)

    class Meta:
        model = Consultation
        fields = [
            *("id", "avatar", "user", "answer", "status", "findings", "outcomes", "held"),
            *("note", "case", "created_at", "decided_at"),
        ]

    def get_user(self, consultation: Consultation) -> str | None:
        return consultation.end_user.name if consultation.end_user.kind == EndUser.Kind.PARTNER else None

    def get_outcomes(self, consultation: Consultation) -> dict[str, Any]:
        shows_all = self.context["actor"].can(*INSIDERS) or consultation.status == Consultation.Status.CONFIRMED
        return {
            name: value for name, value in consultation.outcomes.items() if shows_all or name not in consultation.held
        }


class ConsultationFilter(serializers.Serializer):
    status = serializers.ChoiceField(Consultation.Status.values, required=False)


class RejectionSerializer(serializers.Serializer):
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE, help_text="To the user.")


class ConfirmationSerializer(RejectionSerializer):
    outcomes = ValuesField(required=False, help_text="Those to change. Null takes one away.")
    learn = serializers.BooleanField(default=True, help_text="Whether it becomes a case.")
