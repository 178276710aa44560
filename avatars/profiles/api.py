from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.lessons.selectors import boundaries_prefetch
from avatars.profiles.lessons.serializers import BoundarySerializer
from avatars.profiles.models import Avatar
from avatars.profiles.pictures import avatar_set_picture
from avatars.profiles.publication import avatar_publish, avatar_renew_link
from avatars.profiles.selectors import INSIDERS, avatar_get, avatar_list
from avatars.profiles.services import (
    MAX_SUGGESTION,
    MAX_SUGGESTIONS,
    MAX_TEXT,
    avatar_create,
    avatar_delete,
    avatar_update,
)
from brainhub.brain.domains import MAX_PATH
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists

PUBLICATION = ("visibility", "replica_of", "consent")


class AvatarInput(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    domain = serializers.CharField(max_length=MAX_PATH, help_text="A path, such as `medicine/herbs`.")
    mission = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)
    greeting = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)
    suggestions = serializers.ListField(
        child=serializers.CharField(max_length=MAX_SUGGESTION), required=False, max_length=MAX_SUGGESTIONS
    )
    collections = serializers.ListField(
        child=serializers.UUIDField(), required=False, max_length=500, help_text="Other avatars' `collection` ids."
    )
    strictness = serializers.ChoiceField(Avatar.Strictness.values, required=False)
    entropy = serializers.FloatField(required=False, min_value=0, max_value=1, help_text="How far its ideas roam.")
    own_memory = serializers.BooleanField(required=False, help_text="It shares no memory of users with other avatars.")
    visibility = serializers.ChoiceField(Avatar.Visibility.values, required=False)
    replica_of = serializers.CharField(required=False, allow_blank=True, max_length=200)
    consent = serializers.BooleanField(required=False, help_text="The person in `replica_of` has agreed.")
    boundaries = BoundarySerializer(many=True, required=False, help_text="Replaces them all.")


class AvatarSerializer(serializers.ModelSerializer):
    domain = serializers.CharField(source="mind.domain.path")
    mission = serializers.CharField(source="mind.mission")
    entropy = serializers.FloatField(source="mind.entropy")
    picture = serializers.SerializerMethodField()
    collections = serializers.SerializerMethodField()
    boundaries = serializers.SerializerMethodField()
    public_url = serializers.URLField(allow_null=True)

    INSIDE_ONLY = ("collection", "collections", "consent_at", "consent_recorded_by", "boundaries")

    class Meta:
        model = Avatar
        fields = [
            *("id", "name", "domain", "mission", "greeting", "suggestions", "picture", "visibility", "public_url"),
            *("replica_of", "consent_at", "consent_recorded_by", "collection", "collections", "created_at"),
            *("boundaries", "strictness", "entropy", "own_memory"),
        ]

    def get_picture(self, avatar: Avatar) -> str | None:
        return avatar.picture_url and settings.BRAINHUB_URL + avatar.picture_url

    def get_collections(self, avatar: Avatar) -> list[UUID]:
        return [borrowing.collection_id for borrowing in avatar.borrowings.all()]

    @extend_schema_field(BoundarySerializer(many=True))
    def get_boundaries(self, avatar: Avatar) -> list[dict[str, Any]]:
        prefetch_related_objects([avatar], boundaries_prefetch())  # A list has fetched them all at once already.
        versions = [holding.version for holding in avatar.mind.holdings.all()]
        return [{"topic": each.name, "examples": each.body["examples"], "reply": each.text} for each in versions]

    def to_representation(self, instance: Avatar) -> dict[str, Any]:
        hidden = () if self.context["actor"].can(*INSIDERS) else self.INSIDE_ONLY
        return {name: value for name, value in super().to_representation(instance).items() if name not in hidden}


class AvatarEndpoint(Endpoint):
    def avatar(self, avatar_id: UUID) -> Avatar:
        return avatar_get(actor=self.actor, avatar_id=avatar_id)

    def change(self, avatar: Avatar, changes: dict[str, Any]) -> Avatar:
        if "boundaries" in changes:
            boundaries_set(actor=self.actor, mind=avatar.mind, boundaries=changes.pop("boundaries"))
            if not changes:
                return avatar  # Whoever may teach may set these, though no other setting.
        publication = {name: changes.pop(name) for name in PUBLICATION if name in changes}
        avatar_update(actor=self.actor, avatar=avatar, **changes)
        return avatar_publish(actor=self.actor, avatar=avatar, **publication) if publication else avatar


class Avatars(AvatarEndpoint):
    @lists(AvatarSerializer)
    def get(self, request: Request) -> Response:
        """The avatars that this key can reach. A key that may only chat sees no drafts, unless it is bound to one."""
        avatars = avatar_list(actor=self.actor).filter(is_team=False)
        avatars = avatars.prefetch_related("borrowings", boundaries_prefetch())
        return self.page(avatars, AvatarSerializer)

    @extend_schema(request=AvatarInput, responses={201: AvatarSerializer})
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """Create an avatar. It is a draft unless `visibility` says otherwise."""
        fields = self.valid(AvatarInput)
        later = {
            name: fields.pop(name)
            for name in (*PUBLICATION, "collections", "boundaries", "strictness", "entropy", "own_memory")
            if name in fields
        }
        avatar = self.change(avatar_create(actor=self.actor, **fields), later)
        return self.reply(avatar, AvatarSerializer, status=201)


class AvatarDetail(AvatarEndpoint):
    @extend_schema(responses=AvatarSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """An avatar with its settings."""
        return self.reply(self.avatar(avatar_id), AvatarSerializer)

    @extend_schema(request=AvatarInput, responses=AvatarSerializer)
    @transaction.atomic
    def patch(self, request: Request, avatar_id: UUID) -> Response:
        """Change settings or boundaries, or publish."""
        avatar = self.change(self.avatar(avatar_id), self.valid(AvatarInput, partial=True))
        return self.reply(avatar, AvatarSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, avatar_id: UUID) -> Response:
        """Delete an avatar with its documents, its conversations and the keys bound to it."""
        avatar_delete(actor=self.actor, avatar=self.avatar(avatar_id))
        return Response(status=204)


class PictureInput(serializers.Serializer):
    file = serializers.FileField()


class AvatarPicture(AvatarEndpoint):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=PictureInput, responses=AvatarSerializer)
    def put(self, request: Request, avatar_id: UUID) -> Response:
        """Set an avatar's picture."""
        avatar = self.avatar(avatar_id)
        avatar_set_picture(actor=self.actor, avatar=avatar, upload=self.valid(PictureInput)["file"])
        return self.reply(avatar, AvatarSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, avatar_id: UUID) -> Response:
        """Remove an avatar's picture."""
        avatar_set_picture(actor=self.actor, avatar=self.avatar(avatar_id), upload=None)
        return Response(status=204)


class AvatarLink(AvatarEndpoint):
    @extend_schema(request=None, responses=AvatarSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Replace the public link. The old one stops working."""
        return self.reply(avatar_renew_link(actor=self.actor, avatar=self.avatar(avatar_id)), AvatarSerializer)
