"""What a tenant has used. These are figures only, so the host may see them too."""

from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

from django.db.models import F, Sum
from django.http import HttpResponse
from django.utils import timezone

from brainhub.providers.models import Usage
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import Plan, QuestionCount
from brainhub.tenants.quotas import QuotaState, quota_states
from brainhub.tenants.scope import tenant_scope
from brainhub.web.exports import csv_response

READERS = (Ability.MANAGE, Ability.OPERATE)
DEFAULT_DAYS = 30
MAX_DAYS = 366


@dataclass(frozen=True, slots=True)
class Day:
    day: date
    questions: int
    prompt_tokens: int
    completion_tokens: int


@dataclass(frozen=True, slots=True)
class Report:
    plan: Plan | None
    quotas: list[QuotaState]
    days: list[Day]  # Oldest first, ending today.


def usage_get(*, actor: Actor, days: int) -> Report:
    actor.require_tenant_wide(*READERS)
    return usage_of(tenant_id=actor.tenant_id, days=days)


def usage_of(*, tenant_id: UUID, days: int) -> Report:
    first = timezone.now().date() - timedelta(days=days - 1)
    with tenant_scope(tenant_id):
        questions = dict(QuestionCount.objects.filter(day__gte=first).values_list("day", "count"))
        by_day = Usage.objects.filter(day__gte=first).values_list("day")
        sums = by_day.annotate(prompt=Sum("prompt_tokens"), completion=Sum("completion_tokens"))
        tokens = {day: (prompt, completion) for day, prompt, completion in sums}
        dates = [first + timedelta(days=offset) for offset in range(days)]
        daily = [Day(day, questions.get(day, 0), *tokens.get(day, (0, 0))) for day in dates]
        return Report(Plan.objects.filter(tenants=tenant_id).first(), quota_states(), daily)


def quotas_of(*, tenant_id: UUID) -> list[QuotaState]:
    with tenant_scope(tenant_id):
        return quota_states()


def month_totals(*, tenant_id: UUID, month: date) -> tuple[int, int]:
    """The questions and tokens of the calendar month that holds this day."""
    within = {"day__year": month.year, "day__month": month.month}
    tokens = Sum(F("prompt_tokens") + F("completion_tokens"), default=0)
    with tenant_scope(tenant_id):
        return (
            QuestionCount.objects.filter(**within).aggregate(all=Sum("count", default=0))["all"],
            Usage.objects.filter(**within).aggregate(all=tokens)["all"],
        )


def days_csv(report: Report) -> HttpResponse:
    rows = [(each.day, each.questions, each.prompt_tokens, each.completion_tokens) for each in report.days]
    return csv_response("usage.csv", ["day", "questions", "prompt_tokens", "completion_tokens"], rows)
