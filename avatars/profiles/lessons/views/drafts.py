"""The page and the route that draft a lesson from an instruction."""

from dataclasses import asdict
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.lessons.drafting import MAX_INSTRUCTION, lesson_draft
from avatars.profiles.selectors import avatar_get
from brainhub.brain.views.shared import DRAFT
from brainhub.providers.services import has_provider
from brainhub.tenants.access import ActorRequest, Endpoint, requires
from brainhub.tenants.actors import Ability


class InstructionForm(forms.Form):
    instruction = forms.CharField(
        label=_("What should it do?"),
        max_length=MAX_INSTRUCTION,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("The language model drafts a skill or a rule from this. Nothing is saved until you have read it."),
    )


@requires(Ability.TEACH)
def describe(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar, form = avatar_get(actor=request.actor, avatar_id=avatar_id), InstructionForm(request.POST or None)
    if form.is_valid():
        try:
            draft = lesson_draft(actor=request.actor, **form.cleaned_data)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            request.session[DRAFT] = {**asdict(draft), "text": draft.rule, "domain": avatar.mind.path}
            page = reverse("brain:rule-new") if draft.rule else reverse("lessons:teach", args=[avatar.pk])
            return redirect(page)
    return render(request, "lessons/describe.html", {"avatar": avatar, "form": form, "has_provider": has_provider()})


class LessonDraftSerializer(serializers.Serializer):
    instruction = serializers.CharField(max_length=MAX_INSTRUCTION, write_only=True)
    name = serializers.CharField(read_only=True)
    examples = serializers.ListField(child=serializers.CharField(), read_only=True)
    response = serializers.CharField(read_only=True)
    rule = serializers.CharField(read_only=True, help_text="Empty for a skill.")


class LessonDrafts(Endpoint):
    @extend_schema(request=LessonDraftSerializer, responses=LessonDraftSerializer)
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Have the language model draft a skill or a rule from an instruction. Nothing is stored."""
        avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.reply(lesson_draft(actor=self.actor, **self.valid(LessonDraftSerializer)), LessonDraftSerializer)
