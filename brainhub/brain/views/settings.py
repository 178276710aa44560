"""Whom the brain trusts, and its thresholds."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from brainhub.brain.flows import policy_update
from brainhub.brain.forms import PolicyForm
from brainhub.brain.minds import policy_get
from brainhub.brain.reports.catalogue import WATCHERS
from brainhub.brain.reports.status import minds_watched, standings_of
from brainhub.brain.selectors import mind_list
from brainhub.brain.sharing.trust import quarantine_lift
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_into, posted


@require_safe
@requires(*WATCHERS)
def trust(request: ActorRequest) -> HttpResponse:
    page = page_of(request, minds_watched(actor=request.actor))
    context = {"page": page, "standings": standings_of(list(page)), "policy": policy_get()}
    return render(request, "brain/trust.html", context)


@require_POST
@requires(Ability.OPERATE)
def lift(request: ActorRequest, avatar_id: UUID) -> HttpResponse:
    mind = quarantine_lift(actor=request.actor, mind=get_object_or_404(mind_list(actor=request.actor), pk=avatar_id))
    messages.success(request, _("%(name)s may share again.") % {"name": mind})
    return redirect("brain:trust")


@require_http_methods(["GET", "POST"])
@requires(*WATCHERS)
def policy(request: ActorRequest) -> HttpResponse:
    form = PolicyForm(posted(request), instance=policy_get())
    if form.is_valid():
        with errors_into(form):
            policy_update(actor=request.actor, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("brain:policy")
    return render(request, "brain/policy.html", {"form": form})
