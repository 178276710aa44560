"""What allauth does to an account goes into the journal."""

from typing import Any

from allauth.account import signals as account
from allauth.account.internal.flows.login import record_authentication
from allauth.mfa import signals as mfa
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from allauth.socialaccount import signals as social
from django.contrib.auth.signals import user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest

from brainhub.tenants.models import User
from brainhub.tenants.services.security import account_note, links_remove


@receiver(account.user_logged_in)
def signed_in(user: User, sociallogin: Any = None, **kwargs: Any) -> None:
    account_note("account.signed_in", user=user, method="oidc" if sociallogin else "password")


@receiver(user_login_failed)
def password_refused(credentials: dict[str, Any], **kwargs: Any) -> None:
    if user := User.objects.filter(email=credentials.get("email", "").lower()).first():
        account_note("account.password_refused", user=user, by_them=False)


@receiver(account.password_changed)
def password_changed(user: User, **kwargs: Any) -> None:
    account_note("account.password_changed", user=user)


@receiver(account.password_reset)
def password_reset(user: User, **kwargs: Any) -> None:
    account_note("account.password_reset", user=user)
    links_remove(user=user)  # A stranger who had registered this address must keep no way in.


@receiver(mfa.authenticator_added)
def two_factor_on(request: HttpRequest, user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        request.session.pop(SECRET_SESSION_KEY, None)  # Sessions are stored unencrypted.
        # They have just given a code, and need not give another to see their recovery codes.
        record_authentication(request, user, "mfa", reauthenticated=True)
        account_note("account.two_factor_on", user=user)


@receiver(mfa.authenticator_removed)
def two_factor_off(user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        account_note("account.two_factor_off", user=user)


@receiver(mfa.authenticator_reset)
def recovery_renewed(user: User, **kwargs: Any) -> None:
    account_note("account.recovery_renewed", user=user)


@receiver(mfa.authenticator_used)
def recovery_used(user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    if authenticator.type == Authenticator.Type.RECOVERY_CODES:
        account_note("account.recovery_used", user=user)


@receiver(mfa.authentication_failed)
def code_refused(user: User, **kwargs: Any) -> None:
    account_note("account.code_refused", user=user, by_them=False)


@receiver(social.social_account_added)
def linked(sociallogin: Any, **kwargs: Any) -> None:
    account_note("account.linked", user=sociallogin.user)
