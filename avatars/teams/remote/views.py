from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from avatars.teams.remote.forms import AgentForm
from avatars.teams.remote.selectors import agent_list
from avatars.teams.remote.services import agent_remove, agent_save
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into, posted


@require_safe
@requires(Ability.MANAGE)
def index(request: ActorRequest) -> HttpResponse:
    agents = agent_list(actor=request.actor).prefetch_related("teams__front")
    return render(request, "teams/remote/list.html", {"agents": agents})


@sensitive_post_parameters("key")
@require_http_methods(["GET", "POST"])
@requires(Ability.MANAGE)
def edit(request: ActorRequest, agent_id: UUID | None = None) -> HttpResponse:
    agent = get_object_or_404(agent_list(actor=request.actor), pk=agent_id) if agent_id else None
    form = AgentForm(posted(request), agent=agent)
    if form.is_valid():
        with errors_into(form):
            saved = agent_save(actor=request.actor, agent=agent, **form.values())
            messages.success(request, _("The card was read. Choose the agent on a team's page to let it take part."))
            return redirect("remote:edit", saved.pk)
    return render(request, "teams/remote/edit.html", {"form": form, "agent": agent})


@require_POST
@requires(Ability.MANAGE)
def remove(request: ActorRequest, agent_id: UUID) -> HttpResponse:
    agent_remove(actor=request.actor, agent=get_object_or_404(agent_list(actor=request.actor), pk=agent_id))
    messages.success(request, _("Outside agent removed"))
    return redirect("remote:list")
