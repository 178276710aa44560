"""What a character may be given. Pages, the API and imports are checked alike."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from avatars.character.models.character import SETTINGS

MAX_SAMPLES, MAX_SAMPLE = 50, 5000
MAX_STORIES, MAX_STORY, MAX_TITLE, MAX_TOPICS = 100, 4000, 120, 20


class ShareField(serializers.FloatField):
    def __init__(self) -> None:
        super().__init__(min_value=0, max_value=1, required=False)

    def to_internal_value(self, data: Any) -> float:
        # NaN passes both limits.
        if isinstance(data, bool) or (value := super().to_internal_value(data)) != value:
            self.fail("invalid")
        return value


class StorySerializer(serializers.Serializer):
    title = serializers.CharField(max_length=MAX_TITLE)
    text = serializers.CharField(max_length=MAX_STORY, help_text="Told word for word.")
    topics = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TITLE), max_length=MAX_TOPICS, default=list
    )


class CharacterChangesSerializer(serializers.Serializer):
    inherits = serializers.BooleanField(required=False, help_text="Has the central brain's traits and dials.")
    samples = serializers.ListField(
        child=serializers.CharField(max_length=MAX_SAMPLE), max_length=MAX_SAMPLES, required=False
    )
    stories = serializers.ListField(child=StorySerializer(), max_length=MAX_STORIES, required=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        return {**{name: ShareField() for name in SETTINGS}, **super().get_fields()}


def changes_checked(changes: Any) -> dict[str, Any]:
    serializer = CharacterChangesSerializer(data=changes)
    if not isinstance(changes, dict) or changes.keys() - serializer.fields.keys():
        raise ValidationError(
            _("A character has only these parts: %(parts)s.") % {"parts": ", ".join(serializer.fields)}
        )
    if not serializer.is_valid():
        raise ValidationError({name: _messages(errors) for name, errors in serializer.errors.items()})
    return dict(serializer.validated_data)


def _messages(errors: Any) -> list[str]:
    if not isinstance(errors, dict):
        return [str(each) for each in errors]
    places = {key: key + 1 if isinstance(key, int) else key for key in errors}
    return [f"{places[key]}: {message}" for key, inner in errors.items() for message in _messages(inner)]
