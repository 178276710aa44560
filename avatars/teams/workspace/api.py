from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.selectors import avatar_get
from avatars.teams.models import Note
from avatars.teams.workspace.services import MAX_TEXT, MAX_TITLE, note_create, note_delete, note_list, note_update
from brainhub.tenants.access import Endpoint
from brainhub.web.api import IdField
from brainhub.web.schema import lists

STALE = OpenApiResponse(description="The note has changed since that version.")


class NoteInput(serializers.Serializer):
    area = serializers.ChoiceField(Note.Area.choices)
    title = serializers.CharField(max_length=MAX_TITLE)
    text = serializers.CharField(max_length=MAX_TEXT)
    member = IdField(required=False, help_text="Whose private note it is.")


class NoteVersion(serializers.Serializer):
    version = serializers.IntegerField(help_text="The one that you read.")


class NoteChange(NoteVersion):
    title = serializers.CharField(max_length=MAX_TITLE, required=False)
    text = serializers.CharField(max_length=MAX_TEXT, required=False)


class NoteFilter(serializers.Serializer):
    area = serializers.ChoiceField(Note.Area.choices, required=False)


class NoteSerializer(serializers.ModelSerializer):
    class Meta:
        model = Note
        fields = ["id", "area", "member", "goal", "title", "text", "citations", "version", "created_at"]


class Notes(Endpoint):
    @extend_schema(parameters=[NoteFilter])
    @lists(NoteSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The notes in an avatar's workspace."""
        notes = note_list(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id))
        return self.page(notes.filter(**self.valid(NoteFilter)), NoteSerializer)

    @extend_schema(request=NoteInput, responses={201: NoteSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Add a note to the workspace of an avatar or a team."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.reply(note_create(actor=self.actor, avatar=avatar, **self.valid(NoteInput)), NoteSerializer, 201)


class NoteDetail(Endpoint):
    def note(self, avatar_id: UUID, note_id: UUID) -> Note:
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return get_object_or_404(note_list(actor=self.actor, avatar=avatar), pk=note_id)

    @extend_schema(responses=NoteSerializer)
    def get(self, request: Request, avatar_id: UUID, note_id: UUID) -> Response:
        """A note with its version."""
        return self.reply(self.note(avatar_id, note_id), NoteSerializer)

    @extend_schema(request=NoteChange, responses={200: NoteSerializer, 409: STALE})
    def patch(self, request: Request, avatar_id: UUID, note_id: UUID) -> Response:
        """Change a note. Gives 409 if it has changed since that version."""
        note = self.note(avatar_id, note_id)
        return self.reply(note_update(actor=self.actor, note=note, **self.valid(NoteChange)), NoteSerializer)

    @extend_schema(parameters=[OpenApiParameter("version", int, required=True)], responses={204: None, 409: STALE})
    def delete(self, request: Request, avatar_id: UUID, note_id: UUID) -> Response:
        """Delete a note. Gives 409 if it has changed since that version."""
        note, read = self.note(avatar_id, note_id), NoteVersion(data=request.query_params)
        read.is_valid(raise_exception=True)
        note_delete(actor=self.actor, note=note, **read.validated_data)
        return Response(status=204)
