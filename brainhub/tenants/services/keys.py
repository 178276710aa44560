import secrets
from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import ApiKey, digest
from brainhub.tenants.selectors import bindable_avatars, key_list
from brainhub.tenants.services.grants import require_scopes


@transaction.atomic
def key_create(
    *, actor: Actor, name: str, scopes: Iterable[str], avatar_id: UUID | None = None, rate: int | None = None
) -> tuple[ApiKey, str]:
    """Returns the key and its text, which is not stored."""
    actor.require_tenant_wide(Ability.MANAGE)
    secret = f"bh_{secrets.token_urlsafe(32)}"
    key = ApiKey(name=name, prefix=secret[:9], digest=digest(secret), scopes=sorted(set(scopes)), rate=rate)
    if avatar_id:
        key.avatar = get_object_or_404(bindable_avatars(), pk=avatar_id)
    key.full_clean()
    require_scopes(actor, key.scopes)
    key.save()
    emit("key.created", subject=key, actor=actor, name=name, scopes=key.scopes)
    return key, secret


@transaction.atomic
def key_revoke(*, actor: Actor, key_id: UUID) -> ApiKey:
    """In force at once, and harmless to repeat. The row stays, because the journal points to it."""
    key = get_object_or_404(key_list(actor=actor).select_for_update(of=["self"]), pk=key_id)
    if not key.revoked_at:
        key.revoked_at = timezone.now()
        key.save(update_fields=["revoked_at"])
        emit("key.revoked", subject=key, actor=actor, name=key.name)
    return key
