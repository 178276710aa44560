from copy import copy
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from avatars.teams.tools.forms import ToolForm
from avatars.teams.tools.selectors import tool_list
from avatars.teams.tools.services import tool_remove, tool_save
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.submit import errors_into, posted


@require_safe
@requires(Ability.MANAGE)
def index(request: ActorRequest) -> HttpResponse:
    return render(request, "teams/tools/list.html", {"tools": tool_list(actor=request.actor)})


@sensitive_post_parameters("secret")
@require_http_methods(["GET", "POST"])
@requires(Ability.MANAGE)
def edit(request: ActorRequest, tool_id: UUID | None = None) -> HttpResponse:
    tool = get_object_or_404(tool_list(actor=request.actor), pk=tool_id) if tool_id else None
    # A copy, because the form writes to its instance.
    form = ToolForm(posted(request), instance=copy(tool))
    if form.is_valid():
        with errors_into(form):
            tool_save(actor=request.actor, tool=tool, **form.values())
            messages.success(request, _("Saved."))
            return redirect("teams:tools")
    return render(request, "teams/tools/edit.html", {"form": form, "tool": tool})


@require_POST
@requires(Ability.MANAGE)
def remove(request: ActorRequest, tool_id: UUID) -> HttpResponse:
    tool_remove(actor=request.actor, tool=get_object_or_404(tool_list(actor=request.actor), pk=tool_id))
    messages.success(request, _("Tool removed"))
    return redirect("teams:tools")
