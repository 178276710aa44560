"""An account's ways of signing in. An account spans workspaces, so each of them hears of a change."""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Actor
from brainhub.tenants.authentication import tenants_of
from brainhub.tenants.journal import emit
from brainhub.tenants.models import User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services.accounts import account_named


@transaction.atomic
def account_note(kind: str, *, user: User, by_them: bool = True, **data: Any) -> None:
    for tenant in tenants_of(user):
        with tenant_scope(tenant.pk):
            actor = Actor(tenant.pk, frozenset(), user_id=user.pk) if by_them else None
            emit(kind, subject=user, actor=actor, name=user.email, **data)


@transaction.atomic
def two_factor_reset(*, email: str) -> None:
    """For whoever runs the installation, and never for a workspace's admin."""
    user = account_named(email)
    if not Authenticator.objects.filter(user=user).delete()[0]:
        raise ValidationError(_("%(email)s does not use two-factor codes.") % {"email": user.email})
    account_note("account.two_factor_reset", user=user, by_them=False)


@transaction.atomic
def links_remove(*, user: User) -> None:
    if not user.has_usable_password():
        raise ValidationError(_("This account has no password, so it needs single sign-on."))
    if SocialAccount.objects.filter(user=user).delete()[0]:
        account_note("account.unlinked", user=user)
