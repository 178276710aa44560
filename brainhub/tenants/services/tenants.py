import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Membership, Tenant, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.selectors import member_list, tenant_get
from brainhub.tenants.services.keys import key_create

UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


@transaction.atomic
def tenant_create(*, name: str, owner: User | None = None, is_demo: bool = False) -> Tenant:
    tenant = Tenant(is_demo=is_demo)
    _save_as(tenant, name)
    with tenant_scope(tenant.pk):
        actor = Membership.objects.create(user=owner, role=Role.OWNER).as_actor() if owner else None
        emit("tenant.created", subject=tenant, actor=actor, name=tenant.name)
    return tenant


@transaction.atomic
def tenant_bootstrap(*, name: str, scopes: Iterable[str] = Ability) -> tuple[Tenant, str]:
    """A tenant with no members, and the text of its first key."""
    tenant = tenant_create(name=name)
    with tenant_scope(tenant.pk):
        _key, secret = key_create(actor=Actor.system(tenant.pk), name=_("First key"), scopes=scopes)
    return tenant, secret


@transaction.atomic
def tenant_create_beside(*, actor: Actor, name: str) -> tuple[Tenant, str]:
    """A new tenant with the same owners as the actor's, and a key with the actor's own scopes."""
    owners = list(member_list(actor=actor).filter(role=Role.OWNER).values_list("user_id", flat=True))
    tenant, secret = tenant_bootstrap(name=name, scopes=actor.abilities)
    with tenant_scope(tenant.pk):
        Membership.objects.bulk_create(Membership(user_id=owner, role=Role.OWNER) for owner in owners)
    emit("tenant.branched", subject=tenant, actor=actor, name=tenant.name)
    return tenant, secret


@transaction.atomic
def tenant_rename(*, actor: Actor, name: str) -> Tenant:
    actor.require_tenant_wide(Ability.MANAGE)
    tenant = tenant_get(actor=actor)
    _save_as(tenant, name)
    emit("tenant.renamed", subject=tenant, actor=actor, name=tenant.name)
    return tenant


def _save_as(tenant: Tenant, name: str) -> None:
    if UNSTORABLE.search(name):
        raise ValidationError({"name": _("The name contains characters that are not text.")})
    tenant.name = name.strip()
    tenant.full_clean()
    tenant.save()
