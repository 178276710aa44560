"""From a key or a session to an actor."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from brainhub.tenants.actors import Actor
from brainhub.tenants.directory import tenant_of_key, tenants_with
from brainhub.tenants.models import ApiKey, Membership, Tenant, digest
from brainhub.tenants.prepared import prepared
from brainhub.tenants.scope import tenant_scope

SESSION_TENANT = "tenant"  # The session's key for the id of the workspace in use.


@prepared
def _live_key(hashed: str) -> QuerySet[ApiKey]:
    return ApiKey.objects.filter(digest=hashed, revoked_at=None, tenant__deleted_at=None).select_related("tenant__plan")


def actor_for_bearer(authorization: str) -> Actor | None:
    scheme, _, secret = authorization.partition(" ")
    return actor_for_key(secret.strip()) if scheme.lower() == "bearer" else None


def actor_for_key(secret: str) -> Actor | None:
    if not (tenant_id := tenant_of_key(hashed := digest(secret))):
        return None
    with tenant_scope(tenant_id):
        if not (key := _live_key.first(hashed)):
            return None
        now = timezone.now()
        # To the minute, so that a busy key is not a hot row.
        if not key.last_used_at or now - key.last_used_at > timedelta(minutes=1):
            ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
        return key.as_actor()


def actor_for_member(*, user_id: UUID, tenant_id: UUID) -> Actor | None:
    with tenant_scope(tenant_id):
        members = Membership.objects.filter(user__is_active=True, tenant__deleted_at=None).select_related("tenant")
        membership = members.filter(user_id=user_id).first()
        return membership.as_actor() if membership else None


def actor_for_session(user: Any, session: Any) -> Actor | None:
    """The signed-in person in the workspace that they chose, or else in their first."""
    if not user.is_authenticated:
        return None
    if (chosen := session.get(SESSION_TENANT)) and (actor := actor_for_member(user_id=user.pk, tenant_id=chosen)):
        return actor
    first = next(iter(tenants_of(user)), None)
    return actor_for_member(user_id=user.pk, tenant_id=first.pk) if first else None


def tenants_of(user: Any) -> list[Tenant]:
    joined = tenants_with(Membership, user_id=user.pk)
    return list(Tenant.objects.filter(pk__in=joined, deleted_at=None).order_by("created_at"))
