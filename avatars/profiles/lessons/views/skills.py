from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from avatars.profiles.lessons.forms import KINDS, FilterForm, ImportForm, SkillForm
from avatars.profiles.lessons.gaps import MAX_EXAMPLES, experiences_named
from avatars.profiles.lessons.importing.services import import_list, import_start
from avatars.profiles.lessons.selectors import objections, skill_get, skill_list, standings_of
from avatars.profiles.lessons.services import skill_add
from avatars.profiles.selectors import avatar_get
from brainhub.brain.learning.skills import skill_edit
from brainhub.brain.models import Transfer
from brainhub.brain.selectors import INSIDERS
from brainhub.brain.sharing.transfers import insight_share
from brainhub.brain.views.shared import DRAFT
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into

PAGE_SIZE = 25
IMPORTS_SHOWN = 5


@require_safe
@vary_on_headers("HX-Request")
@requires(*INSIDERS)
def skills(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    filters = FilterForm(request.GET)
    filters.full_clean()  # A filter that makes no sense is left out.
    matching = skill_list(actor=request.actor, mind=avatar.mind, **filters.cleaned_data)
    page = page_of(request, matching, PAGE_SIZE)
    context = {"avatar": avatar, "page": page, "lessons": standings_of(page), "filters": filters.cleaned_data}
    return render(request, "lessons/_list.html" if request.htmx else "lessons/list.html", {**context, "kinds": KINDS})


@requires(Ability.TEACH)
def teach(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    """`?answer=` names the answers whose requests are to be its examples."""
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    ids = []
    for value in request.GET.getlist("answer")[:MAX_EXAMPLES]:
        with suppress(ValueError):
            ids.append(UUID(value))
    asked = experiences_named(mind=avatar.mind, ids=ids)
    form = SkillForm(request.POST or None, skills=skill_list(actor=request.actor, mind=avatar.mind), asked=asked)
    form.initial = {**form.initial, **request.session.pop(DRAFT, {})}
    back = reverse("lessons:gaps" if asked else "lessons:list", args=[avatar.pk])
    if form.is_valid():
        with errors_into(form):
            fields = {**form.changes(), "examples": form.cleaned_data["examples"]}
            skill = skill_add(actor=request.actor, mind=avatar.mind, **fields)
            messages.success(request, _("Taught “%(name)s”.") % {"name": skill.version.name})
            return redirect(back)
    return render(request, "lessons/form.html", {"avatar": avatar, "form": form, "back": back})


@requires(Ability.TEACH)
def edit(request: ActorRequest, insight_id: UUID) -> HttpResponse:
    skill = skill_get(actor=request.actor, insight_id=insight_id)
    avatar = avatar_get(actor=request.actor, avatar_id=skill.mind_id)
    form = SkillForm(request.POST or None, skills=skill_list(actor=request.actor, mind=avatar.mind), skill=skill)
    back = reverse("lessons:list", args=[avatar.pk])
    if form.is_valid():
        with errors_into(form):
            if changes := form.changes():
                skill_edit(actor=request.actor, insight=skill.insight, **changes)
            messages.success(request, _("Saved."))
            return redirect(back)
    is_shared = skill.insight.transfers.filter(status__in=Transfer.IN_FORCE).exists()
    context = {"avatar": avatar, "form": form, "back": back, "insight": skill.insight, "is_shared": is_shared}
    return render(request, "lessons/form.html", context)


@require_POST
@requires(Ability.TEACH)
def share(request: ActorRequest, insight_id: UUID) -> HttpResponse:
    skill = skill_get(actor=request.actor, insight_id=insight_id)
    name = skill.version.name
    try:
        upload = insight_share(actor=request.actor, insight=skill.insight)
        reasons = objections(upload)
    except ValidationError as refusal:
        reasons = refusal.messages
    if reasons:
        response = render(
            request, "lessons/_refused.html", {"name": name, "reasons": reasons, "insight_id": insight_id}
        )
    else:
        if upload.status == Transfer.Status.PENDING:
            text = _("“%(name)s” will be shared once flows are resumed.")
        else:
            text = _("Shared “%(name)s”. It is now tested for each avatar within its scope.")
        toast = {"text": text % {"name": name}, "level": "success"}
        response = trigger_client_event(HttpResponse(status=204), "toast", toast)
    return trigger_client_event(response, "lessons:changed")


@vary_on_headers("HX-Request")
@requires(Ability.TEACH)
def imports(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    avatar = avatar_get(actor=request.actor, avatar_id=avatar_id)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with errors_into(form):
            import_start(actor=request.actor, mind=avatar.mind, **form.cleaned_data)
            return redirect("lessons:import", avatar.pk)
    jobs = list(import_list(actor=request.actor, mind=avatar.mind)[:IMPORTS_SHOWN])
    context = {"avatar": avatar, "form": form, "jobs": jobs, "unfinished": any(not job.finished_at for job in jobs)}
    return render(request, "lessons/_imports.html" if request.htmx else "lessons/import.html", context)
