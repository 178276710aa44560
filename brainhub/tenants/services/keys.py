import secrets
from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import ApiKey, digest


@transaction.atomic
def key_create(*, actor: Actor, name: str, scopes: Iterable[str], avatar_id: UUID | None = None) -> tuple[ApiKey, str]:
    """Returns the key and its text, which is not stored."""
    actor.require_tenant_wide(Ability.MANAGE)
    secret = f"bh_{secrets.token_urlsafe(32)}"
    key = ApiKey(name=name, prefix=secret[:9], digest=digest(secret), scopes=sorted(scopes), avatar_id=avatar_id)
    key.full_clean()
    key.save()
    emit("key.created", subject=key, actor=actor, name=name)
    return key, secret
