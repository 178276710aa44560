from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.directory import tenant_with
from brainhub.tenants.models import ApiKey, Invitation, Membership, Tenant, digest
from brainhub.tenants.scope import tenant_scope


def tenant_get(*, actor: Actor) -> Tenant:
    return Tenant.objects.get(pk=actor.tenant_id)


def member_list(*, actor: Actor) -> QuerySet[Membership]:
    actor.require_tenant_wide(Ability.MANAGE)
    return Membership.objects.select_related("user").order_by("created_at", "pk")


def invitation_list(*, actor: Actor) -> QuerySet[Invitation]:
    """Those not yet accepted, the expired among them."""
    actor.require_tenant_wide(Ability.MANAGE)
    return Invitation.objects.order_by("-created_at")


def invitation_for_token(token: str) -> Invitation | None:
    """The invitation behind a link, if it can still be used."""
    match = {"digest": digest(token), "expires_at__gt": timezone.now()}
    if not (tenant_id := tenant_with(Invitation, **match)):
        return None
    with tenant_scope(tenant_id):
        return Invitation.objects.select_related("tenant", "invited_by").filter(**match).first()


def key_list(*, actor: Actor) -> QuerySet[ApiKey]:
    """Keys in force first, then the revoked."""
    actor.require_tenant_wide(Ability.MANAGE)
    return ApiKey.objects.select_related("avatar").order_by("-revoked_at", "-created_at")


def bindable_avatars() -> QuerySet:
    """What a key can be limited to. Avatars live in a higher package, so they are reached through the relation."""
    model: Any = ApiKey._meta.get_field("avatar").related_model
    return model.objects.order_by("name")
