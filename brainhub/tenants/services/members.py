"""Changes of membership take the tenant's lock, so that two at once cannot remove the last owner between them."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Invitation, Membership, User
from brainhub.tenants.scope import tenant_lock
from brainhub.tenants.selectors import member_list
from brainhub.tenants.services.grants import grantable_roles, require_grant, require_touch

LOCK = "members"


@transaction.atomic
def member_add(*, user: User, role: str) -> Membership:
    """For callers that have checked the person's right to join. Nobody is ever demoted by joining again."""
    tenant_lock(LOCK)
    member, created = Membership.objects.get_or_create(user=user, defaults={"role": role})
    if created:
        emit("member.joined", subject=member, actor=member.as_actor(), name=str(user), role=role)
    elif role == Role.OWNER:
        _set_role(member, Role.OWNER, member.as_actor())
    return member


@transaction.atomic
def member_change_role(*, actor: Actor, member_id: UUID, role: str) -> Membership:
    tenant_lock(LOCK)
    member = get_object_or_404(member_list(actor=actor), pk=member_id)
    require_touch(actor, member.role)
    require_grant(actor, Role(role))
    _set_role(member, role, actor)
    return member


@transaction.atomic
def member_remove(*, actor: Actor, member_id: UUID) -> None:
    tenant_lock(LOCK)
    member = get_object_or_404(member_list(actor=actor), pk=member_id)
    require_touch(actor, member.role)
    _delete(member, "member.removed", actor)


@transaction.atomic
def member_leave(*, actor: Actor) -> None:
    tenant_lock(LOCK)
    _delete(get_object_or_404(Membership, user_id=actor.user_id), "member.left", actor)


def _set_role(member: Membership, role: str, actor: Actor) -> None:
    if role == member.role:
        return
    _keep_an_owner(member)
    before, member.role = member.role, role
    member.save(update_fields=["role"])
    emit("member.role_changed", subject=member, actor=actor, name=str(member.user), role=role, before=before)
    changed = member.as_actor()
    _withdraw_invitations(member, actor, keep=grantable_roles(changed) if changed.can(Ability.MANAGE) else [])


def _delete(member: Membership, kind: str, actor: Actor) -> None:
    _keep_an_owner(member)
    emit(kind, subject=member, actor=actor, name=str(member.user))
    _withdraw_invitations(member, actor, keep=[])
    member.delete()


def _keep_an_owner(member: Membership) -> None:
    others = Membership.objects.filter(role=Role.OWNER, user__is_active=True).exclude(pk=member.pk)
    if member.role == Role.OWNER and not others.exists():
        raise ValidationError(_("A workspace needs an owner. Make someone else an owner first."))


def _withdraw_invitations(member: Membership, actor: Actor, *, keep: list[Role]) -> None:
    # The inviter has seen the link, and could use it to win back what they have just lost.
    for invitation in Invitation.objects.filter(invited_by=member.user).exclude(role__in=keep):
        emit("invitation.revoked", subject=invitation, actor=actor, name=invitation.email)
        invitation.delete()
