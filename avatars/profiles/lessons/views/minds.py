"""An avatar's layers, and the boundaries of any mind."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from avatars.profiles.lessons.forms import boundary_formset
from avatars.profiles.lessons.layers import layer_list
from avatars.profiles.selectors import avatar_get
from brainhub.brain.learning.boundaries import boundaries_of, boundaries_set
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Mind
from brainhub.brain.selectors import INSIDERS
from brainhub.brain.sharing.trust import trust_of
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability


@require_safe
@requires(*INSIDERS)
def layers(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    stocks = layer_list(actor=request.actor, mind=avatar.mind)
    return render(request, "lessons/layers.html", {"avatar": avatar, "stocks": stocks, "trust": trust_of(avatar.mind)})


@requires(*INSIDERS)
def boundaries(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    context = {"avatar": avatar, "inherited": boundaries_of(brain_get())}
    return _boundary_editor(request, avatar.mind, "lessons/boundaries.html", context)


@requires(*INSIDERS)
def brain_boundaries(request: ActorRequest) -> HttpResponse:
    return _boundary_editor(request, brain_get(), "lessons/brain_boundaries.html", {})


def _boundary_editor(request: ActorRequest, mind: Mind, template: str, context: dict[str, Any]) -> HttpResponse:
    present = boundaries_of(mind)
    formset = boundary_formset(request.POST or None, boundaries=present)
    refusals = []
    if formset.is_valid():
        kept = [fields for form in formset if (fields := form.cleaned_data) and not fields["DELETE"]]
        try:
            boundaries_set(actor=request.actor, mind=mind, boundaries=kept)
        except ValidationError as refusal:
            refusals = refusal.messages
        else:
            messages.success(request, _("Saved."))
            return redirect(request.path)
    can_edit = request.actor.can(Ability.TEACH, Ability.BUILD)
    editor = {"formset": formset, "boundaries": present, "refusals": refusals, "can_edit": can_edit}
    return render(request, template, context | editor)
