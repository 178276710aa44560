from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from brainhub.tenants import services
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.tenants.authentication import tenants_of
from brainhub.tenants.forms import WorkspaceForm, WorkspaceSettingsForm
from brainhub.tenants.models import User
from brainhub.tenants.selectors import tenant_get
from brainhub.tenants.views.shared import enter
from brainhub.web.submit import errors_as_toasts, errors_into, posted


@login_required
def none(request: HttpRequest) -> HttpResponse:
    if tenants_of(request.user):
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "tenants/none.html")


@login_required
def create(request: HttpRequest) -> HttpResponse:
    form = WorkspaceForm(posted(request))
    if form.is_valid():
        with errors_into(form):
            return enter(request, services.tenant_create_for(user=cast(User, request.user), **form.cleaned_data).pk)
    return render(request, "tenants/create.html", {"form": form})


@require_POST
@login_required
def switch(request: HttpRequest) -> HttpResponse:
    for tenant in tenants_of(request.user):
        if str(tenant.pk) == request.POST.get("tenant"):
            return enter(request, tenant.pk)
    raise Http404


@requires(Ability.MANAGE)
def edit(request: ActorRequest) -> HttpResponse:
    tenant = tenant_get(actor=request.actor)
    form = WorkspaceSettingsForm(posted(request), initial={"name": tenant.name, "visitor_rate": tenant.visitor_rate})
    if form.is_valid():
        with errors_into(form):
            services.tenant_rename(actor=request.actor, name=form.cleaned_data["name"])
            services.tenant_limit_visitors(actor=request.actor, visitor_rate=form.cleaned_data["visitor_rate"])
            messages.success(request, _("The workspace's settings are saved."))
            return redirect("tenants:settings")
    return render(request, "tenants/settings.html", {"form": form})


@require_POST
@requires(*Ability)
def leave(request: ActorRequest) -> HttpResponse:
    with errors_as_toasts(request):
        services.member_leave(actor=request.actor)
        messages.success(request, _("You have left the workspace."))
        return redirect(settings.LOGIN_REDIRECT_URL)
    return redirect("tenants:members")
