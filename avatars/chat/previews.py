"""The same question answered before and after unsaved changes of character. No conversation is recorded."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.character.forms import CharacterForm
from avatars.character.models import Character
from avatars.character.selectors import character_of
from avatars.character.services import character_changed
from avatars.character.validation import CharacterChangesSerializer
from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.answering.path import answer
from avatars.chat.services import MAX_QUESTION
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import ActorRequest, Endpoint, requires
from brainhub.tenants.actors import Ability, Actor


@dataclass(frozen=True, slots=True)
class Preview:
    before: str
    after: str


def character_preview(*, actor: Actor, avatar: Avatar, question: str, changes: dict[str, Any]) -> Preview:
    actor.require(Ability.BUILD)
    saved = character_of(avatar)
    changed = character_changed(saved, changes)
    return Preview(_answer_as(saved, avatar, question), _answer_as(changed, avatar, question))


def _answer_as(character: Character, avatar: Avatar, question: str) -> str:
    inquiry = Inquiry(avatar, question)
    inquiry.character = character
    return answer(inquiry).worded.text


class PreviewForm(CharacterForm):
    question = forms.CharField(max_length=MAX_QUESTION, error_messages={"required": _("Write a question first.")})


@require_POST
@requires(Ability.BUILD)
def preview(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar, form = avatar_get(actor=request.actor, avatar_id=avatar_id), PreviewForm(request.POST)
    context: dict[str, Any] = {"errors": [error for errors in form.errors.values() for error in errors]}
    if form.is_valid():
        changes = form.cleaned_data
        question = changes.pop("question")
        try:
            context["preview"] = character_preview(
                actor=request.actor, avatar=avatar, question=question, changes=changes
            )
        except ValidationError as refusal:
            context["errors"] = refusal.messages
    return render(request, "character/_preview.html", context)


class PreviewInputSerializer(serializers.Serializer):
    question = serializers.CharField(max_length=MAX_QUESTION)
    changes = CharacterChangesSerializer()


class CharacterPreviewSerializer(serializers.Serializer):
    before = serializers.CharField()
    after = serializers.CharField()


class CharacterPreview(Endpoint):
    @extend_schema(request=PreviewInputSerializer, responses=CharacterPreviewSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Answer one question as the avatar is, and as it would be with these changes. Nothing is saved."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        shown = character_preview(actor=self.actor, avatar=avatar, **self.valid(PreviewInputSerializer))
        return self.reply(shown, CharacterPreviewSerializer)


urlpatterns = [path("avatars/<uuid:avatar_id>/character/preview", preview, name="character-preview")]
api_urlpatterns = [path("avatars/<uuid:avatar_id>/character/preview", CharacterPreview.as_view())]
