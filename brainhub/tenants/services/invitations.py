import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.journal import emit
from brainhub.tenants.models import Invitation, Membership, Tenant, User, digest
from brainhub.tenants.scope import tenant_lock, tenant_scope
from brainhub.tenants.selectors import invitation_for_token, invitation_list
from brainhub.tenants.services.accounts import account_create
from brainhub.tenants.services.grants import require_grant, require_touch
from brainhub.tenants.services.members import LOCK, member_add

logger = logging.getLogger(__name__)

DEFAULT_DAYS = 7
MAX_DAYS = 30


@dataclass(frozen=True, slots=True)
class Issued:
    invitation: Invitation
    link: str  # Not stored.
    mailed: bool


def invitation_create(*, actor: Actor, email: str, role: str, days: int = DEFAULT_DAYS) -> Issued:
    """Replaces any earlier invitation of that address, and mails the link where a mail server is set."""
    actor.require_tenant_wide(Ability.MANAGE)
    require_grant(actor, Role(role))
    if Membership.objects.filter(user__email=email.strip().lower()).exists():
        raise ValidationError({"email": _("This person is already a member.")})
    invitation, link = _issue(actor, email, role, days)
    return Issued(invitation, link, mailed=bool(settings.EMAIL_HOST) and _mail(invitation, link))


def owner_invitation_link(*, tenant: Tenant, email: str) -> str:
    """For whoever runs the installation. It also makes an owner of an existing member."""
    with tenant_scope(tenant.pk):
        _invitation, link = _issue(Actor.system(tenant.pk), email, Role.OWNER, DEFAULT_DAYS)
    return link


@transaction.atomic
def invitation_revoke(*, actor: Actor, invitation_id: UUID) -> None:
    tenant_lock(LOCK)
    invitation = get_object_or_404(invitation_list(actor=actor), pk=invitation_id)
    require_touch(actor, invitation.role)
    emit("invitation.revoked", subject=invitation, actor=actor, name=invitation.email)
    invitation.delete()


def invitation_accept(*, token: str, user: User) -> Membership:
    """For someone who is signed in with the invited address."""
    with _spending(token) as invitation:
        if user.email != invitation.email:
            raise PermissionDenied(_("This invitation is for another e-mail address."))
        return member_add(user=user, role=invitation.role)


def invitation_register(*, token: str, name: str, password: str | None) -> Membership:
    """For someone new. The inviter holds the link too, so it never opens or changes an account that exists."""
    with _spending(token) as invitation:
        user = account_create(email=invitation.email, name=name, password=password)
        return member_add(user=user, role=invitation.role)


@contextmanager
def _spending(token: str) -> Iterator[Invitation]:
    if not (invitation := invitation_for_token(token)):
        raise Http404
    with tenant_scope(invitation.tenant_id), transaction.atomic():
        tenant_lock(LOCK)
        deleted, _by_model = Invitation.objects.filter(pk=invitation.pk).delete()
        if not deleted:
            raise Http404
        yield invitation


@transaction.atomic
def _issue(actor: Actor, email: str, role: str, days: int) -> tuple[Invitation, str]:
    token = secrets.token_urlsafe(32)
    invitation = Invitation(
        email=email.strip().lower(),
        role=role,
        digest=digest(token),
        invited_by_id=actor.user_id,
        expires_at=timezone.now() + timedelta(days=days),
    )
    invitation.full_clean()
    tenant_lock(LOCK)
    for earlier in Invitation.objects.filter(email=invitation.email):
        invitation_revoke(actor=actor, invitation_id=earlier.pk)
    invitation.save()
    emit("invitation.created", subject=invitation, actor=actor, name=invitation.email, role=role)
    return invitation, settings.BRAINHUB_URL + reverse("tenants:join", args=[token])


def _mail(invitation: Invitation, link: str) -> bool:
    subject = _("Join %(workspace)s on Brainhub") % {"workspace": " ".join(invitation.tenant.name.split())}
    body = render_to_string("tenants/invitation_mail.txt", {"invitation": invitation, "link": link})
    try:
        send_mail(subject, body, None, [invitation.email])
    except OSError:
        logger.exception("The mail server did not take an invitation.")
        return False
    return True
