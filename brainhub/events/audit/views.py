from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from brainhub.events.audit.exports import audit_csv
from brainhub.events.audit.forms import AuditFilterForm
from brainhub.events.audit.selectors import audit_list
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.actors import Ability
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts


@requires(Ability.MANAGE)
def log(request: ActorRequest) -> HttpResponse:
    form = AuditFilterForm(request.GET, actor=request.actor)
    page = page_of(request, audit_list(actor=request.actor, **form.cleaned_data)) if form.is_valid() else None
    return render(request, "audit/log.html", {"form": form, "page": page})


@requires(Ability.MANAGE)
def download(request: ActorRequest) -> HttpResponse:
    form = AuditFilterForm(request.GET, actor=request.actor)
    if form.is_valid():
        with errors_as_toasts(request):
            return audit_csv(audit_list(actor=request.actor, **form.cleaned_data))
    return redirect(reverse("audit:log", query=request.GET))
