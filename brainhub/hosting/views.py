"""A tenant's own usage page, and the host's console."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from brainhub.hosting import services
from brainhub.hosting.access import HostRequest, host_only
from brainhub.hosting.forms import MonthForm, PlanForm, TenantPlanForm
from brainhub.hosting.selectors import plan_list, tenant_list, tenants_csv
from brainhub.hosting.usage import DEFAULT_DAYS, READERS, Report, days_csv, quotas_of, usage_get, usage_of
from brainhub.tenants.access import ActorRequest, requires
from brainhub.tenants.models import Plan
from brainhub.tenants.quotas import QuotaState
from brainhub.tenants.services.tenants import UNSTORABLE
from brainhub.web.charts import Series, daily_chart
from brainhub.web.paging import page_of
from brainhub.web.submit import errors_as_toasts, errors_into, posted

PERIODS = (7, 30, 90)
A_PAGE = 25
NEARLY_FULL = 0.8


@dataclass(frozen=True, slots=True)
class Meter:
    quota: QuotaState

    @property
    def share(self) -> float:
        if self.quota.limit is None:
            return 0
        return min(self.quota.used / self.quota.limit, 1) if self.quota.limit else 1

    @property
    def tone(self) -> str:
        return "bad" if self.share == 1 else "warning" if self.share >= NEARLY_FULL else ""


def _period(request: HttpRequest) -> int:
    return next((days for days in PERIODS if str(days) == request.GET.get("days")), DEFAULT_DAYS)


def _shown(report: Report) -> dict[str, Any]:
    dates = [each.day for each in report.days]
    questions = [Series(_("Questions"), [each.questions for each in report.days], "series-1")]
    tokens = [
        Series(_("Tokens sent"), [each.prompt_tokens for each in report.days], "series-2"),
        Series(_("Tokens received"), [each.completion_tokens for each in report.days], "series-3"),
    ]
    charts = [(_("Questions a day"), daily_chart(dates, questions)), (_("Tokens a day"), daily_chart(dates, tokens))]
    return {"report": report, "meters": [Meter(each) for each in report.quotas], "charts": charts, "periods": PERIODS}


@require_safe
@requires(*READERS)
def usage(request: ActorRequest) -> HttpResponse:
    return render(request, "hosting/usage.html", _shown(usage_get(actor=request.actor, days=_period(request))))


@require_safe
@requires(*READERS)
def usage_csv(request: ActorRequest) -> HttpResponse:
    return days_csv(usage_get(actor=request.actor, days=_period(request)))


@host_only
@require_safe
def console(request: HostRequest) -> HttpResponse:
    q = UNSTORABLE.sub("", request.GET.get("q", "")).strip()
    page = page_of(request, tenant_list(q=q), A_PAGE)
    return render(request, "hosting/console.html", {"page": page, "q": q, "today": timezone.now()})


@host_only
@require_safe
def console_csv(request: HostRequest) -> HttpResponse:
    if (form := MonthForm(request.GET)).is_valid():
        return tenants_csv(**form.cleaned_data)
    messages.error(request, _("Give the month as in 2026-03."))
    return redirect("hosting:console")


@host_only
def hosted(request: HostRequest, hosted_id: UUID) -> HttpResponse:
    tenant = get_object_or_404(tenant_list(), pk=hosted_id)
    form = TenantPlanForm(posted(request), initial={"plan": tenant.plan})
    if form.is_valid():
        services.tenant_set_plan(tenant=tenant, by=request.user, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("hosting:tenant", hosted_id)
    report = usage_of(tenant_id=tenant.pk, days=_period(request))
    return render(request, "hosting/tenant.html", {"hosted": tenant, "form": form, **_shown(report)})


@host_only
@require_safe
def hosted_meters(request: HostRequest, hosted_id: UUID) -> HttpResponse:
    """A row of the console asks for this once it is in view, since each tenant's figures need its own scope."""
    quotas = quotas_of(tenant_id=get_object_or_404(tenant_list(), pk=hosted_id).pk)
    return render(request, "hosting/_cells.html", {"meters": [Meter(each) for each in quotas]})


@host_only
@require_POST
def suspend(request: HostRequest, hosted_id: UUID) -> HttpResponse:
    services.tenant_suspend(tenant=get_object_or_404(tenant_list(), pk=hosted_id), by=request.user)
    return redirect("hosting:tenant", hosted_id)


@host_only
@require_POST
def resume(request: HostRequest, hosted_id: UUID) -> HttpResponse:
    services.tenant_resume(tenant=get_object_or_404(tenant_list(), pk=hosted_id), by=request.user)
    return redirect("hosting:tenant", hosted_id)


@host_only
@require_safe
def plans(request: HostRequest) -> HttpResponse:
    fields = PlanForm().fields
    rows = [(plan, [(fields[name].label, getattr(plan, name)) for name in services.LIMITS]) for plan in plan_list()]
    return render(request, "hosting/plans.html", {"rows": rows})


@host_only
def plan_edit(request: HostRequest, plan_id: UUID | None = None) -> HttpResponse:
    plan = get_object_or_404(Plan, pk=plan_id) if plan_id else None
    form = PlanForm(request.POST or None, initial=model_to_dict(plan) if plan else None)
    if form.is_valid():
        with errors_into(form):
            services.plan_save(plan=plan, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("hosting:plans")
    return render(request, "hosting/plan.html", {"plan": plan, "form": form})


@host_only
@require_POST
def plan_delete(request: HostRequest, plan_id: UUID) -> HttpResponse:
    with errors_as_toasts(request):
        services.plan_delete(plan=get_object_or_404(Plan, pk=plan_id))
    return redirect("hosting:plans")
