"""The page of rules. Its parts load and change by themselves, so that nothing disturbs the text being edited."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from avatars.expertise.bone import selectors, services
from avatars.expertise.bone.forms import RulesForm, ShareForm, TableForm
from avatars.expertise.bone.graph import graph_of
from avatars.expertise.bone.services import AUTHORS
from avatars.expertise.bone.validation import place_of, revision_of
from avatars.expertise.selectors import expertise_get, skeleton_get
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into


@require_http_methods(["GET", "HEAD", "POST"])
@requires(*INSIDERS)
def rules(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    text = expertise_get(actor=request.actor, avatar=avatar).rules
    editor: dict[str, Any] = {"text": text, "revision": revision_of(text)}
    if request.method == "POST":
        editor = _save(request, avatar)
        if request.htmx:
            return _part(request, avatar, "saved", editor)
        if "saved" in editor:
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {"held": selectors.held_rules(avatar), "table_form": TableForm(), "has_rules": bool(text.strip())}
    return render(request, "expertise/bone/rules.html", _shared(request, avatar) | editor | context)


def _save(request: ActorRequest, avatar: Avatar) -> dict[str, Any]:
    form = RulesForm(request.POST)
    form.is_valid()
    text, revision = form.cleaned_data["text"], form.cleaned_data.get("revision", "")
    unsaved = {"text": text, "revision": revision, "unsaved": True}
    try:
        seen = form.cleaned_data.get("overtaken_by") or revision
        services.rules_save(actor=request.actor, avatar=avatar, text=text, revision=seen)
    except services.Overtaken:
        theirs, mine = expertise_get(actor=request.actor, avatar=avatar).rules, set(text.splitlines())
        lacking = [line for line in theirs.splitlines() if line.strip() and line not in mine]
        return unsaved | {"overtaken_by": revision_of(theirs), "lacking": "\n".join(lacking)}
    except ValidationError as refusal:
        return unsaved | _fault(refusal)
    return {"saved": True, "revision": revision_of(text)}


@require_POST
@requires(*AUTHORS)
def draft(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar, form = avatar_get(actor=request.actor, avatar_id=avatar_id), RulesForm(request.POST)
    form.is_valid()
    try:
        skeleton = selectors.draft_check(actor=request.actor, avatar=avatar, text=form.cleaned_data["text"])
    except ValidationError as refusal:
        return _part(request, avatar, "verdict", _fault(refusal))
    return _part(request, avatar, "verdict", {"count": len(skeleton.rules)})


@require_safe
@requires(*INSIDERS)
def graph(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar, focus = avatar_get(actor=request.actor, avatar_id=avatar_id), request.GET.get("focus", "").strip()
    drawing = graph_of(skeleton_get(expertise_get(actor=request.actor, avatar=avatar)), focus)
    return _part(request, avatar, "graph", {"graph": drawing, "focus": focus})


@require_safe
@requires(*INSIDERS)
def checks(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    return _part(request, avatar, "checks", {"report": selectors.remark_list(actor=request.actor, avatar=avatar)})


@require_safe
@requires(*INSIDERS)
def proposals(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    return _part(request, avatar, "proposals", {"report": selectors.proposal_list(actor=request.actor, avatar=avatar)})


@require_POST
@requires(*AUTHORS)
def accept(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    try:
        addition = services.proposal_accept(actor=request.actor, avatar=avatar, rule=request.POST.get("rule", ""))
    except ValidationError as refusal:
        return _refused(refusal)
    response = _part(request, avatar, "addition", {"addition": addition})
    return trigger_client_event(response, "toast", {"text": _("Added to the rules.")})


@require_POST
@requires(*AUTHORS)
def dismiss(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    try:
        services.proposal_dismiss(actor=request.actor, avatar=avatar, rule=request.POST.get("rule", ""))
    except ValidationError as refusal:
        return _refused(refusal)
    return trigger_client_event(HttpResponse(status=204), "rules-dismissed")


@require_POST
@requires(*AUTHORS)
def table(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form, addition = TableForm(request.POST, request.FILES), None
    if form.is_valid():
        with errors_into(form):
            addition = services.table_import(actor=request.actor, avatar=avatar, **form.cleaned_data)
    return _part(request, avatar, "imported", {"form": form, "addition": addition})


@require_http_methods(["GET", "POST"])
@requires(Ability.TEACH)
def share(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    """A GET shows what a POST would share."""
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = ShareForm(request.POST if request.method == "POST" else request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with errors_into(form):
            if request.method == "POST":
                context["holding"] = services.rule_share(actor=request.actor, avatar=avatar, **form.cleaned_data)
            else:
                expertise = expertise_get(actor=request.actor, avatar=avatar)
                context["text"] = selectors.sharing_text(expertise, form.cleaned_data["line"])
                context["revision"] = revision_of(expertise.rules)
    return _part(request, avatar, "sharing", context)


def _fault(refusal: ValidationError) -> dict[str, Any]:
    return {"fault": {"message": refusal.messages[0], **place_of(refusal)}}


def _refused(refusal: ValidationError) -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), "toast", {"text": refusal.messages[0], "level": "error"})


def _shared(request: ActorRequest, avatar: Avatar) -> dict[str, Any]:
    return {"avatar": avatar, "can_edit": request.actor.can(*AUTHORS)}


def _part(request: ActorRequest, avatar: Avatar, name: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"expertise/bone/_{name}.html", _shared(request, avatar) | context)
