from celery import current_app
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Tenant
from brainhub.tenants.selectors import tenant_get

MAX_DAYS = 36_500


@transaction.atomic
def retention_set(*, actor: Actor, conversation_days: int | None) -> Tenant:
    """With None, conversations are kept until someone deletes them."""
    actor.require_tenant_wide(Ability.MANAGE)
    tenant = tenant_get(actor=actor)
    if tenant.conversation_days != conversation_days:
        tenant.conversation_days = conversation_days
        tenant.save(update_fields=["conversation_days"])
        emit("tenant.retention_changed", subject=tenant, actor=actor, name=tenant.name, days=conversation_days)
    return tenant


@transaction.atomic
def tenant_delete(*, actor: Actor, name: str) -> None:
    """Closes the tenant to everyone at once. The worker then erases it."""
    actor.require_tenant_wide(Ability.MANAGE)
    if actor.user_id and actor.role != Role.OWNER:
        raise PermissionDenied(_("Only an owner can delete the workspace."))
    tenant = tenant_get(actor=actor)
    if name.split() != tenant.name.split():  # A page shows any run of spaces as one.
        raise ValidationError({"name": _("This is not the workspace's name. Nothing was deleted.")})
    tenant.deleted_at = timezone.now()
    tenant.save(update_fields=["deleted_at"])
    emit("tenant.deleted", subject=tenant, actor=actor, name=tenant.name)
    # Robust: if the broker is away, the schedule finds the tenant.
    transaction.on_commit(_wake_eraser, robust=True)


def _wake_eraser() -> None:
    current_app.send_task("brainhub.custody.tasks.erase_deleted", expires=60, retry=False, ignore_result=True)
