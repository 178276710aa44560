"""What `avatar.json` holds. Importing checks it all before anything is stored."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers as fields

from avatars.chat.services import MAX_CORRECTION, MAX_QUESTION
from avatars.exams.services import MAX_QUESTIONS
from avatars.expertise.flesh import limits
from avatars.expertise.vocabulary import Kind, Role
from avatars.portable.package import MAX_DOCUMENTS
from avatars.profiles.api import AvatarInput
from avatars.profiles.lessons.serializers import BoundarySerializer
from brainhub.brain.learning.boundaries import MAX_BOUNDARIES
from brainhub.brain.learning.insights import MAX_NAME
from brainhub.brain.learning.skills import MAX_EXAMPLE, MAX_RESPONSE
from brainhub.brain.models import Scope
from knowledge.library.services import MAX_ORIGIN, MAX_SOURCE, MAX_TITLE

MAX_SKILLS = 20_000
MAX_EXAMPLES = 10_000  # A skill gathers more in use than can be taught at once.
SETTINGS = ("name", "domain", "mission", "greeting", "suggestions", "strictness", "entropy", "own_memory", "replica_of")
CASE_FIELDS = ("findings", "outcomes", "author", "reference")


def _text(length: int | None, *, blank: bool = True) -> fields.CharField:
    return fields.CharField(max_length=length, allow_blank=blank, trim_whitespace=False)


def _many(child: fields.Field, most: int, least: int = 0) -> fields.ListField:
    return fields.ListField(child=child, max_length=most, min_length=least)


class PackedDocument(fields.Serializer):
    title = _text(MAX_TITLE)
    filename = _text(MAX_TITLE)
    publisher = _text(MAX_SOURCE)
    origin = _text(MAX_ORIGIN)
    url = fields.RegexField(r"(?i)^https?://", max_length=2000, allow_blank=True)
    members_only = fields.BooleanField()
    downloadable = fields.BooleanField()


class PackedSkill(fields.Serializer):
    name = _text(MAX_NAME)
    response = fields.CharField(max_length=MAX_RESPONSE)
    examples = _many(fields.CharField(max_length=MAX_EXAMPLE), MAX_EXAMPLES, least=1)
    counter_examples = _many(fields.CharField(max_length=MAX_EXAMPLE), MAX_EXAMPLES)
    overruled = fields.DictField(child=_text(None))  # By example, the reply that an expert corrected with it.
    scope = fields.ChoiceField(Scope.values, allow_null=True)
    needs = _many(fields.IntegerField(min_value=0), MAX_SKILLS)  # Places in the list of skills.
    expires_at = fields.DateTimeField(allow_null=True)


class PackedTerm(fields.Serializer):
    name = _text(limits.MAX_NAME, blank=False)
    kind = fields.ChoiceField([each.value for each in Kind])
    role = fields.ChoiceField([each.value for each in Role])
    unit = _text(limits.MAX_NAME)
    values = _many(_text(None), limits.MAX_VALUES)
    synonyms = _many(_text(limits.MAX_NAME), limits.MAX_SYNONYMS)
    value_synonyms = fields.DictField(child=_many(_text(limits.MAX_NAME), limits.MAX_SYNONYMS))
    question = _text(limits.MAX_QUESTION)
    held = fields.BooleanField()
    edited = fields.BooleanField()
    counted = fields.BooleanField(default=False)


class PackedExpertise(fields.Serializer):
    rules = _text(None)
    terms = _many(PackedTerm(), limits.MAX_TERMS)
    expert = _text(limits.MAX_NAME)
    pooled = fields.BooleanField()
    cases = fields.ListField()

    def validate_cases(self, cases: list[Any]) -> list[Any]:
        # By hand, since a serializer for each of 200,000 cases would take a minute.
        for number, case in enumerate(cases, 1):
            if not _is_case(case):
                raise fields.ValidationError(_("Case %(number)d cannot be read.") % {"number": number})
        return cases


class PackedQuestion(fields.Serializer):
    text = _text(MAX_QUESTION, blank=False)
    expected = _text(MAX_CORRECTION)


class Manifest(fields.Serializer):
    settings = AvatarInput()
    documents = _many(PackedDocument(), MAX_DOCUMENTS)
    skills = _many(PackedSkill(), MAX_SKILLS)
    boundaries = _many(BoundarySerializer(), MAX_BOUNDARIES)
    expertise = PackedExpertise(allow_null=True)
    tests = _many(PackedQuestion(), MAX_QUESTIONS)
    character = fields.DictField()
    values = fields.DictField()

    def validate_skills(self, skills: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if any(place >= len(skills) for skill in skills for place in skill["needs"]):
            raise fields.ValidationError(_("A skill can only need skills that this avatar holds."))
        return skills


def manifest_checked(given: dict[str, Any]) -> dict[str, Any]:
    manifest = Manifest(data=given)
    if not manifest.is_valid():
        place, fault = next(_faults(manifest.errors, ()))
        parts = {"place": ".".join(place)[:200], "fault": fault}
        raise ValidationError(_("This file is damaged at “%(place)s”: %(fault)s") % parts)
    return dict(manifest.validated_data)


def _faults(errors: Any, place: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(errors, str):
        yield place, errors
    elif isinstance(errors, dict):
        for key, inner in errors.items():
            yield from _faults(inner, (*place, str(key)))
    else:
        for inner in errors:
            yield from _faults(inner, place)


def _is_case(case: Any) -> bool:
    if not isinstance(case, dict) or case.keys() != set(CASE_FIELDS):
        return False
    sides, labels = (case["findings"], case["outcomes"]), (case["author"], case["reference"])
    return (
        all(isinstance(label, str) and len(label) <= limits.MAX_NAME for label in labels)
        and all(isinstance(side, dict) and all(map(_is_value, side.values())) for side in sides)
        and bool(case["outcomes"])
    )


def _is_value(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(each, str) for each in value)
    return isinstance(value, str | float) or (isinstance(value, int) and value.bit_length() < 1000)
