from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from avatars.character import services
from avatars.character.forms import CharacterForm, StoryForm, TraitsForm
from avatars.character.manner import voice_in
from avatars.character.models import Proposal
from avatars.character.selectors import character_of, character_of_mind, proposal_list
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.brain.minds import brain_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into


@requires(*INSIDERS)
def character(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    actor = request.actor
    avatar = avatar_get(actor=actor, avatar_id=avatar_id)
    current, action = character_of(avatar), request.POST.get("action")
    form = CharacterForm.of(current, request.POST if action in ("save", "inherit") else None)
    story_form = StoryForm(request.POST if action == "story" else None, prefix="story")
    if form.is_valid():
        with errors_into(form):
            inherit = {"inherits": True} if action == "inherit" else {}
            services.character_update(actor=actor, avatar=avatar, **form.cleaned_data, **inherit)
            return _saved(request, avatar_id)
    if story_form.is_valid():
        try:
            services.story_add(actor=actor, avatar=avatar, **story_form.cleaned_data)
            return _saved(request, avatar_id)
        except ValidationError as refusal:
            story_form.add_error(None, refusal.messages)
    if action == "delete":
        services.story_delete(actor=actor, avatar=avatar, title=request.POST.get("title", ""))
        return _saved(request, avatar_id)
    context = {
        "avatar": avatar,
        "character": current,
        "form": form,
        "story_form": story_form,
        "voices": {language: voice_in(current, language) for language in current.voice},
        "proposals": proposal_list(actor=actor).filter(mind=avatar.mind_id, status=Proposal.Status.WAITING),
    }
    return render(request, "character/character.html", context)


@requires(*INSIDERS)
def brain(request: ActorRequest) -> HttpResponse:
    mind = brain_get()
    form = TraitsForm.of(character_of_mind(mind.pk), request.POST or None)
    if form.is_valid():
        with errors_into(form):
            services.brain_character_update(actor=request.actor, **form.cleaned_data)
            return _saved(request, None)
    proposals = proposal_list(actor=request.actor).filter(mind=mind, status=Proposal.Status.WAITING)
    return render(request, "character/brain.html", {"form": form, "proposals": proposals})


@require_POST
@requires(Ability.BUILD)
def decide(request: ActorRequest, proposal_id: UUID) -> HttpResponse:
    proposal = get_object_or_404(proposal_list(actor=request.actor), pk=proposal_id)
    try:
        services.proposal_decide(actor=request.actor, proposal=proposal, accept="accept" in request.POST)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    return _back(None if proposal.mind.is_brain else proposal.mind_id)


def _saved(request: ActorRequest, avatar_id: UUID | None) -> HttpResponse:
    messages.success(request, _("Saved."))
    return _back(avatar_id)


def _back(avatar_id: UUID | None) -> HttpResponse:
    return redirect("character:character", avatar_id) if avatar_id else redirect("character:brain")
