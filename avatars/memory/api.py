from datetime import datetime
from typing import Any

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.memory.importing import MAX_MESSAGE_CHARACTERS, MAX_MESSAGES, memories_import
from avatars.memory.searching import MAX_RESULTS, memories_search
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.web.api import IdField

MAX_NAME = 255
YEARS = range(1900, 2200)


class LocalTimeField(serializers.DateTimeField):
    """Keeps a time's own offset, or its lack of one, where DRF would move it to the server's zone."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            at = parse_datetime(value.strip()) if isinstance(value, str) else None
        except ValueError:
            at = None
        if at is None or at.year not in YEARS:
            raise serializers.ValidationError(_("Give a time such as 2024-03-01T09:30:00+08:00."))
        return at

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class ImportedMessageInput(serializers.Serializer):
    id = serializers.CharField(max_length=MAX_NAME, help_text="Your own. One that this user has already is skipped.")
    speaker = serializers.CharField(max_length=MAX_NAME, default="user", allow_blank=True)
    text = serializers.CharField(max_length=MAX_MESSAGE_CHARACTERS, allow_blank=True)
    at = LocalTimeField(required=False, allow_null=True, help_text="With no offset, it is in the user's time zone.")


class WhoseMemoryInput(serializers.Serializer):
    avatar = IdField(required=False, help_text="For an avatar that keeps its own memory.")


class MemoriesInput(WhoseMemoryInput):
    messages = serializers.ListField(child=ImportedMessageInput(), max_length=MAX_MESSAGES)


class MemorySearchInput(WhoseMemoryInput):
    query = serializers.CharField(max_length=MAX_MESSAGE_CHARACTERS)
    k = serializers.IntegerField(min_value=1, max_value=MAX_RESULTS, default=10)


class RecollectionSerializer(serializers.Serializer):
    text = serializers.CharField()
    message_ids = serializers.ListField(child=serializers.CharField(), help_text="Every message that said it.")
    at = LocalTimeField()
    speaker = serializers.CharField()


class RecollectionsSerializer(serializers.Serializer):
    results = RecollectionSerializer(many=True)


class MemoryEndpoint(Endpoint):
    def whose(self, user: str, given: dict[str, Any]) -> tuple[str, Avatar | None]:
        """The user's name as `ask` would read it, and the avatar that the key or the body names."""
        try:
            name = serializers.CharField(max_length=MAX_NAME).run_validation(user)
        except serializers.ValidationError as error:
            raise serializers.ValidationError({"user": error.detail}) from None
        avatar_id = given.get("avatar") or self.actor.avatar_id
        return name, avatar_get(actor=self.actor, avatar_id=avatar_id) if avatar_id else None


class Memories(MemoryEndpoint):
    @extend_schema(request=MemoriesInput, responses={202: JobStartedSerializer})
    def post(self, request: Request, user: str) -> Response:
        """Add earlier messages to what is remembered of a user."""
        given = self.valid(MemoriesInput)
        name, avatar = self.whose(user, given)
        return job_started(memories_import(actor=self.actor, user=name, avatar=avatar, messages=given["messages"]))


class MemorySearch(MemoryEndpoint):
    @extend_schema(request=MemorySearchInput, responses=RecollectionsSerializer)
    def post(self, request: Request, user: str) -> Response:
        """What is remembered of a user that fits a query, best first."""
        given = self.valid(MemorySearchInput)
        name, avatar = self.whose(user, given)
        found = memories_search(actor=self.actor, user=name, avatar=avatar, query=given["query"], k=given["k"])
        return self.reply({"results": found}, RecollectionsSerializer)
