"""What the routes of beliefs take."""

from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from brainhub.formats.decoding import clean
from knowledge.beliefs.importing.dates import is_ambiguous, read_moment
from knowledge.beliefs.importing.statements import MAX_EVIDENCE, MAX_SOURCE, NAMED_KINDS, Statement, qualified
from knowledge.beliefs.models import Review
from knowledge.beliefs.selectors.beliefs import STATUSES, end_of
from knowledge.beliefs.services.claims import MAX_QUESTION, MAX_VALUE
from knowledge.library.models import Source

MAX_CLAIMS = 1000
MAX_FACTS = 200_000
MAX_VALUES = 100

_SCALAR = [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]


class TextField(serializers.CharField):
    """Text, or a JSON number or boolean as it would be typed."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, bool):
            data = str(data).lower()
        elif isinstance(data, float):
            data = format(Decimal(repr(data)).normalize(), "f")
        text = clean(super().to_internal_value(data)).strip()
        if not text and not self.allow_blank:
            self.fail("blank")
        return text


@extend_schema_field({"oneOf": [*_SCALAR, {"type": "array", "items": {"oneOf": _SCALAR}}]})
class ValuesField(serializers.ListField):
    """One value, or a list of all that are true."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=TextField(max_length=MAX_VALUE), max_length=MAX_VALUES, **options)

    def to_internal_value(self, data: Any) -> list[str]:
        return super().to_internal_value(data if isinstance(data, list) else [data])


@extend_schema_field(str)
class MomentField(serializers.Field):
    def to_internal_value(self, data: Any) -> datetime:
        if not (moment := read_moment(text := clean(str(data))[:100])) or is_ambiguous(text):
            advice = _("“%(text)s” cannot be read as a date. Write it like 2024-03-31.")
            raise serializers.ValidationError(advice % {"text": text})
        return moment


@extend_schema_field(str)
class AtField(serializers.DateTimeField):
    """A moment in ISO 8601. A day alone means its end."""

    def to_internal_value(self, value: Any) -> Any:
        try:
            return end_of(date.fromisoformat(value))
        except ValueError:
            # A query string turns the plus of an offset into a space.
            return super().to_internal_value(value.replace(" ", "+") if "T" in value else value)


def _filter(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=200, help_text=help_text)


def _optional(limit: int) -> TextField:
    return TextField(required=False, allow_blank=True, allow_null=True, max_length=limit)


class DomainFilter(serializers.Serializer):
    domain = _filter("This domain and those beneath it.")


class MomentFilter(serializers.Serializer):
    at = AtField(required=False, help_text="As it stood then: a moment, or the end of a day in UTC.")


class BeliefFilter(DomainFilter, MomentFilter):
    status = serializers.ChoiceField(STATUSES, required=False, allow_blank=True)
    q = _filter("Words of the question or its value.")


class SourceFilter(DomainFilter):
    kind = serializers.ChoiceField(Source.Kind.choices, required=False, allow_blank=True)
    q = _filter("Part of the name.")


class ReviewFilter(DomainFilter):
    status = serializers.ChoiceField(["open", "settled"], default="open")
    kind = serializers.ChoiceField(Review.Kind.choices, required=False, allow_blank=True)


class DomainInput(serializers.Serializer):
    domain = serializers.CharField(max_length=1000)


class ClaimImportInput(DomainInput):
    file = serializers.FileField()


class FactInput(serializers.Serializer):
    question = TextField(max_length=MAX_QUESTION)
    value = ValuesField(allow_empty=False)
    product = _optional(200)
    version = _optional(200)
    population = _optional(200)

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        about = {name: fields.pop(name, None) or "" for name in ("product", "version", "population")}
        return {**fields, "question": qualified(fields["question"], **about)}


class FactsInput(DomainInput):
    facts = serializers.ListField(child=FactInput(), max_length=MAX_FACTS)


class ClaimInput(FactInput):
    source = TextField(max_length=MAX_SOURCE)  # type: ignore[assignment]
    kind = serializers.ChoiceField(NAMED_KINDS, required=False, allow_null=True, help_text="Of a source that is new.")
    as_of = MomentField(required=False, allow_null=True)
    evidence = _optional(MAX_EVIDENCE)
    several = serializers.BooleanField(required=False, allow_null=True, help_text="More than one value can be true.")
    judgement = serializers.BooleanField(required=False, allow_null=True, help_text="It is a matter of opinion.")


class OneClaimInput(DomainInput, ClaimInput):
    pass


class ClaimsInput(DomainInput):
    claims = serializers.ListField(child=ClaimInput(), max_length=MAX_CLAIMS)


def statement_of(fields: dict[str, Any]) -> Statement:
    given = {name: each for name, each in fields.items() if each is not None and name not in ("value", "domain")}
    return Statement(values=fields["value"], **given)


class DecisionInput(serializers.Serializer):
    decision = serializers.ChoiceField(Review.Decision.choices)
    values = ValuesField(required=False, help_text="The true values. With `true`, an empty list says that none is.")

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        unnamed = {Review.Decision.TRUE: "values" not in fields, Review.Decision.CHANGED: not fields.get("values")}
        if unnamed.get(fields["decision"]):
            raise serializers.ValidationError({"values": _("Say which values are true.")})
        return fields


class StartInput(DomainInput):
    start = serializers.FloatField(min_value=0, max_value=1, allow_null=True, default=None, help_text="Null clears it.")


class NewSourceInput(DomainInput):
    name = TextField(max_length=MAX_SOURCE)
    kind = serializers.ChoiceField(NAMED_KINDS, default="", help_text="Of a source that is new.")
    start = serializers.FloatField(min_value=0, max_value=1)
