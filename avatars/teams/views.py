from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from avatars.profiles.selectors import INSIDERS
from avatars.profiles.services import avatar_delete
from avatars.teams.forms import PATTERNS, TeamForm
from avatars.teams.services import team_create, team_list, team_update
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into


@requires(Ability.CHAT)
def index(request: ActorRequest) -> HttpResponse:
    teams = team_list(actor=request.actor).prefetch_related("members", "agents").order_by("created_at")
    context = {
        "page": page_of(request, teams, 48),
        "is_insider": request.actor.can(*INSIDERS),
    }
    return render(request, "teams/list.html", context)


@requires(Ability.BUILD)
def create(request: ActorRequest) -> HttpResponse:
    form = TeamForm(request.POST or None, actor=request.actor)
    if form.is_valid():
        with errors_into(form):
            team = team_create(actor=request.actor, **form.cleaned_data)
            messages.success(request, _("The team is ready. It stays a draft until you publish it."))
            return redirect("teams:team", team.pk)
    return render(request, "teams/create.html", {"form": form})


@requires(*INSIDERS)
def detail(request: ActorRequest, team_id: UUID) -> HttpResponse:
    team = get_object_or_404(team_list(actor=request.actor), pk=team_id)
    members = list(team.members.order_by("name"))
    initial = {
        "name": team.front.name,
        "pattern": team.pattern,
        "members": [each.pk for each in members],
        "agents": [seat.agent_id for seat in team.agent_seats.all()],
        "budget": team.budget,
        "shares_context": team.shares_context,
    }
    form = TeamForm(request.POST or None, actor=request.actor, initial=initial)
    if form.is_valid():
        with errors_into(form):
            team_update(actor=request.actor, team=team, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("teams:team", team.pk)
        team.front.refresh_from_db()
    context = {
        "team": team,
        "avatar": team.front,
        "members": members,
        "form": form,
        "explanation": PATTERNS[team.Pattern(team.pattern)],
    }
    return render(request, "teams/detail.html", context)


@require_POST
@requires(Ability.BUILD)
def delete(request: ActorRequest, team_id: UUID) -> HttpResponse:
    avatar_delete(actor=request.actor, avatar=get_object_or_404(team_list(actor=request.actor), pk=team_id).front)
    messages.success(request, _("The team was deleted."))
    return redirect("teams:list")
