from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("The e-mail address or the password is wrong."),
        "too_many_login_attempts": _("Too many failed attempts. Wait five minutes, then try again."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.BRAINHUB_SIGNUP

    def get_reset_password_from_key_url(self, key: str) -> str:
        """At the installation's own address, whichever host the request named."""
        user, _dash, token = key.partition("-")
        return settings.BRAINHUB_URL + reverse("account_reset_password_from_key", args=[user, token])

    def is_reauthentication_required(self, *, app: str) -> bool:
        """Before a way of signing in changes, of everyone who has a password or a code to give."""
        guarded = app in {"allauth.mfa", "allauth.socialaccount"}
        return guarded and bool(self.get_reauthentication_methods(self.request.user))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts by host name too, which would give a fresh allowance for each name of the installation.
        return credentials.get("email", "").lower()
