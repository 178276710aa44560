"""What the host changes. `by` is the person at the console; the host's key and the command line have none."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.events.queue import wake_worker
from brainhub.tenants.actors import Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Plan, Tenant, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services.tenants import UNSTORABLE

LIMITS = ["avatars", "storage_mb", "questions", "tokens", "key_rate", "visitor_rate"]
PLAN_FIELDS = ["name", *LIMITS, "allows_more_workspaces", "is_default"]


def host_set(*, email: str, is_host: bool) -> None:
    address = UNSTORABLE.sub("?", email.strip().lower())
    if not User.objects.filter(email=address).update(is_host=is_host):
        raise ValidationError(_("Nobody has an account with the address %(email)s.") % {"email": address})


@transaction.atomic
def plan_save(*, plan: Plan | None = None, **fields: Any) -> Plan:
    """Creates a plan, or changes what is given. A new default takes the place of the old one."""
    with connection.cursor() as cursor:
        # Names and the default are unique, and there may be no row to lock yet.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended('plans', 0))")
    plan = get_object_or_404(Plan, pk=plan.pk) if plan else Plan()
    for name, value in fields.items():
        setattr(plan, name, value)
    if UNSTORABLE.search(plan.name):
        raise ValidationError({"name": _("The name contains characters that are not text.")})
    plan.name = plan.name.strip()
    if Plan.objects.filter(name=plan.name).exclude(pk=plan.pk).exists():
        raise ValidationError({"name": _("Another plan has this name.")})
    if plan.is_default:
        Plan.objects.filter(is_default=True).exclude(pk=plan.pk).update(is_default=False)
    plan.full_clean()
    plan.save()
    return plan


@transaction.atomic
def plan_delete(*, plan: Plan) -> None:
    plan = get_object_or_404(Plan.objects.select_for_update(), pk=plan.pk)
    if plan.tenants.exists():
        raise ValidationError(_("Some workspaces are on this plan. Move them to another first."))
    plan.delete()


@transaction.atomic
def tenant_set_plan(*, tenant: Tenant, plan: Plan | None, by: User | None = None) -> Tenant:
    """With no plan there are no limits. What is already past a lower limit stays."""
    tenant = _locked(tenant)
    if tenant.plan != plan:
        tenant.plan = plan
        tenant.save(update_fields=["plan"])
        _journal("tenant.plan_changed", tenant, by, plan=plan and plan.name)
    return tenant


@transaction.atomic
def tenant_suspend(*, tenant: Tenant, by: User | None = None) -> Tenant:
    tenant = _locked(tenant)
    if not tenant.suspended_at:
        tenant.suspended_at = timezone.now()
        tenant.save(update_fields=["suspended_at"])
        _journal("tenant.suspended", tenant, by)
    return tenant


@transaction.atomic
def tenant_resume(*, tenant: Tenant, by: User | None = None) -> Tenant:
    tenant = _locked(tenant)
    if tenant.suspended_at:
        tenant.suspended_at = None
        tenant.save(update_fields=["suspended_at"])
        _journal("tenant.resumed", tenant, by)
        transaction.on_commit(lambda: wake_worker(tenant.pk), robust=True)
    return tenant


def _locked(tenant: Tenant) -> Tenant:
    return get_object_or_404(Tenant.objects.select_for_update(no_key=True), pk=tenant.pk, deleted_at=None)


def _journal(kind: str, tenant: Tenant, by: User | None, **data: Any) -> None:
    actor = Actor(tenant.pk, frozenset(), user_id=by.pk if by else None)
    with tenant_scope(tenant.pk):
        emit(kind, subject=tenant, actor=actor, name=tenant.name, **data)
