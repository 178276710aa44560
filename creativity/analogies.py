"""The analogy between two systems that a caller describes. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.language.encoders import default_encoder
from brainhub.language.text import normalize
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability, Actor
from creativity.alignment import align
from creativity.reading import map_of
from creativity.shapes import Alignment

MAX_NAME = 200
MAX_TEXT = 50_000
MAX_CONCEPTS = 100


@dataclass(frozen=True, slots=True)
class System:
    name: str = ""
    text: str = ""
    concepts: Sequence[str] = ()  # If there are none, they are read from the text.


def analogy_find(*, actor: Actor, a: System, b: System) -> Alignment:
    """Where both list their concepts, all of the shorter list is paired. Otherwise poor pairs are left out."""
    actor.require(Ability.READ, Ability.BUILD)
    for side, system in {"a": a, "b": b}.items():
        if not (system.concepts or normalize(system.text)):
            raise ValidationError({side: _("Give a text, a list of concepts, or both.")})
    maps = [map_of(system.name, system.text, system.concepts) for system in (a, b)]
    return align(maps[0], maps[1], default_encoder().encode, complete=bool(a.concepts and b.concepts))


class AnalogySystemInput(serializers.Serializer):
    name = serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=MAX_NAME)
    text = serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=MAX_TEXT)
    concepts = serializers.ListField(
        child=serializers.CharField(max_length=MAX_NAME, trim_whitespace=False),
        required=False,
        allow_null=True,
        max_length=MAX_CONCEPTS,
        help_text="Returned exactly as sent; a repeat counts once. If there are none, they are read from the text.",
    )

    def validate_concepts(self, concepts: list[str] | None) -> list[str] | None:
        if not all(map(normalize, concepts or ())):
            raise serializers.ValidationError(_("A concept cannot be blank."))
        return concepts

    def validate(self, attrs: dict[str, Any]) -> System:
        return System(**{field: value for field, value in attrs.items() if value})


class AnalogyInput(serializers.Serializer):
    a = AnalogySystemInput()
    b = AnalogySystemInput()


class AnalogyPairSerializer(serializers.Serializer):
    a = serializers.CharField()
    b = serializers.CharField()
    score = serializers.FloatField(help_text="From 0 to 1.")


class AnalogySerializer(serializers.Serializer):
    pairs = AnalogyPairSerializer(many=True, help_text="One to one, the best first.")
    collision = serializers.FloatField(help_text="Under 0.3 the two are far apart; over 0.7 they are nearly the same.")
    structural = serializers.FloatField()
    functional = serializers.FloatField()
    abstract = serializers.FloatField()


class Analogies(Endpoint):
    @extend_schema(request=AnalogyInput, responses=AnalogySerializer)
    def post(self, request: Request) -> Response:
        """Map the concepts of one system onto those of another."""
        return self.reply(analogy_find(actor=self.actor, **self.valid(AnalogyInput)), AnalogySerializer)


api_urlpatterns = [path("analogies", Analogies.as_view())]
