import re
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.authentication import tenants_of
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Membership, Plan, Tenant, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.selectors import member_list, tenant_get
from brainhub.tenants.services.keys import key_create
from brainhub.web.api import OverQuota

UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
VISITOR_RATE = 30


@transaction.atomic
def tenant_create(*, name: str, owner: User | None = None, is_demo: bool = False, plan: Plan | None = None) -> Tenant:
    # Where people work in a browser, a public link is a click away.
    tenant = Tenant(is_demo=is_demo, plan=plan, visitor_rate=VISITOR_RATE if owner or is_demo else None)
    _save_as(tenant, name)
    with tenant_scope(tenant.pk):
        actor = Membership.objects.create(user=owner, role=Role.OWNER).as_actor() if owner else None
        emit("tenant.created", subject=tenant, actor=actor, name=tenant.name)
    return tenant


@transaction.atomic
def tenant_bootstrap(*, name: str, scopes: Iterable[str] = Ability, plan: Plan | None = None) -> tuple[Tenant, str]:
    """A tenant with no members, and the text of its first key."""
    tenant = tenant_create(name=name, plan=plan)
    with tenant_scope(tenant.pk):
        _key, secret = key_create(actor=Actor.system(tenant.pk), name=_("First key"), scopes=scopes)
    return tenant, secret


@transaction.atomic
def tenant_create_beside(*, actor: Actor, name: str) -> tuple[Tenant, str]:
    """A new tenant with the same owners as the actor's, and a key with the actor's own scopes."""
    owners = list(member_list(actor=actor).filter(role=Role.OWNER).values_list("user_id", flat=True))
    plan = _plan_beside([tenant_get(actor=actor)])
    tenant, secret = tenant_bootstrap(name=name, scopes=actor.abilities, plan=plan)
    with tenant_scope(tenant.pk):
        Membership.objects.bulk_create(Membership(user_id=owner, role=Role.OWNER) for owner in owners)
    emit("tenant.branched", subject=tenant, actor=actor, name=tenant.name)
    return tenant, secret


def tenant_create_for(*, user: User, name: str) -> Tenant:
    """One more workspace for someone who has an account."""
    return tenant_create(name=name, owner=user, plan=None if user.is_host else _plan_beside(tenants_of(user)))


def _plan_beside(tenants: Sequence[Tenant]) -> Plan | None:
    """A new workspace is no way round a plan or a suspension."""
    if not tenants:
        return Plan.objects.filter(is_default=True).first()
    for tenant in tenants:
        if tenant.is_open and not tenant.is_demo and (not tenant.plan or tenant.plan.allows_more_workspaces):
            return tenant.plan
    if all(tenant.is_demo for tenant in tenants):
        return _plan_beside([])
    raise OverQuota(_("Your plan allows no further workspace. Ask whoever hosts Brainhub for you."))


@transaction.atomic
def tenant_limit_visitors(*, actor: Actor, visitor_rate: int | None) -> Tenant:
    actor.require_tenant_wide(Ability.MANAGE)
    tenant = tenant_get(actor=actor)
    if tenant.visitor_rate != visitor_rate:
        tenant.visitor_rate = visitor_rate
        tenant.full_clean()
        tenant.save(update_fields=["visitor_rate"])
        emit("tenant.visitors_limited", subject=tenant, actor=actor, name=tenant.name, rate=visitor_rate)
    return tenant


@transaction.atomic
def tenant_rename(*, actor: Actor, name: str) -> Tenant:
    actor.require_tenant_wide(Ability.MANAGE)
    tenant = tenant_get(actor=actor)
    if name.strip() != tenant.name:
        _save_as(tenant, name)
        emit("tenant.renamed", subject=tenant, actor=actor, name=tenant.name)
    return tenant


def _save_as(tenant: Tenant, name: str) -> None:
    if UNSTORABLE.search(name):
        raise ValidationError({"name": _("The name contains characters that are not text.")})
    tenant.name = name.strip()
    tenant.full_clean()
    tenant.save(update_fields=None if tenant._state.adding else ["name"])
