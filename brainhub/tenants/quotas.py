"""How much of its plan the tenant in scope has used. `BRAINHUB_GAUGES` names the function that measures each quota."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from brainhub.tenants.models import Plan
from brainhub.tenants.scope import current_tenant_id, tenant_lock
from brainhub.web.api import OverQuota


@dataclass(frozen=True, slots=True)
class Quota:
    label: Any
    field: str  # Of the plan.
    refusal: Any
    unit: int = 1


QUOTAS = {
    "avatars": Quota(
        _("Avatars and teams"),
        "avatars",
        _("The workspace's plan has room for no more avatars or teams (limit: %(limit)d). Delete one first."),
    ),
    "storage": Quota(
        _("Storage"),
        "storage_mb",
        _("This would take the workspace's documents past the %(limit)d MB of its plan. Delete some first."),
        unit=2**20,
    ),
    "questions": Quota(_("Questions this month"), "questions", _("This month's questions are used up.")),
    "tokens": Quota(_("Tokens this month"), "tokens", _("This month's tokens are used up.")),
}


@dataclass(frozen=True, slots=True)
class QuotaState:
    name: str
    label: str
    used: int
    limit: int | None


def quota_states() -> list[QuotaState]:
    plan = Plan.objects.filter(tenants=current_tenant_id()).first()
    return [QuotaState(name, str(quota.label), _used(name), _limit(plan, quota)) for name, quota in QUOTAS.items()]


def quota_limit(name: str) -> int | None:
    return _limit(Plan.objects.filter(tenants=current_tenant_id()).first(), QUOTAS[name])


def quota_check(name: str, *, adding: int) -> None:
    """Refuses what would not fit. Store it in the same transaction: whoever else wants this quota waits till then."""
    if (limit := quota_limit(name)) is None:
        return
    tenant_lock(f"quota:{name}")
    if _used(name) + adding > limit:
        raise OverQuota(QUOTAS[name].refusal % {"limit": limit // QUOTAS[name].unit})


def month_start() -> date:
    return timezone.now().date().replace(day=1)


def seconds_to_next_month() -> float:
    first = (month_start() + timedelta(days=31)).replace(day=1)
    return (datetime.combine(first, datetime.min.time(), UTC) - timezone.now()).total_seconds()


def _used(name: str) -> int:
    return import_string(settings.BRAINHUB_GAUGES[name])()


def _limit(plan: Plan | None, quota: Quota) -> int | None:
    limit = getattr(plan, quota.field, None)
    return None if limit is None else limit * quota.unit
