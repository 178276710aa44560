"""What the host reads. Its doors check who is asking, since a host belongs to no tenant."""

from contextlib import suppress
from datetime import date
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.hosting.usage import month_totals, quotas_of
from brainhub.tenants.models import Plan, Tenant
from brainhub.tenants.services.tenants import UNSTORABLE
from brainhub.web.exports import csv_response


def tenant_list(*, q: str = "") -> QuerySet[Tenant]:
    """Those with `q` in their name, or as their id. One that is being erased is no longer listed."""
    match = Q(name__icontains=q)
    with suppress(ValueError):
        match |= Q(pk=UUID(q))
    return Tenant.objects.filter(match, deleted_at=None).select_related("plan").order_by("name", "pk")


def tenant_named(name_or_id: str) -> Tenant:
    wanted = UNSTORABLE.sub("?", name_or_id.strip())
    candidates = list(tenant_list(q=wanted))
    # An id comes first, since a tenant may take another's id as its name.
    found = [each for each in candidates if str(each.pk) == wanted.lower()]
    found = found or [each for each in candidates if each.name == wanted]
    if not found:
        raise ValidationError(_("No workspace has that name or id."))
    if len(found) > 1:
        raise ValidationError(_("Several workspaces have that name. Give the id."))
    return found[0]


def plan_named(name: str) -> Plan | None:
    return None if UNSTORABLE.search(name) else Plan.objects.filter(name=name.strip()).first()


def plan_list() -> QuerySet[Plan]:
    return Plan.objects.annotate(tenant_count=Count("tenants")).order_by("name")


def tenants_csv(*, month: date | None = None) -> HttpResponse:
    """A row for each tenant: that month's questions and tokens, and what it holds now."""
    month = month or timezone.now().date()
    header = ["id", "name", "plan", "suspended_at", "month", "questions", "tokens", "avatars", "storage_bytes"]
    return csv_response(f"usage-{month:%Y-%m}.csv", header, (_row(tenant, month) for tenant in tenant_list()))


def _row(tenant: Tenant, month: date) -> list[object]:
    used = {quota.name: quota.used for quota in quotas_of(tenant_id=tenant.pk)}
    about = [tenant.pk, tenant.name, tenant.plan, tenant.suspended_at, f"{month:%Y-%m}"]
    return [*about, *month_totals(tenant_id=tenant.pk, month=month), used["avatars"], used["storage"]]
