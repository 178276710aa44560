from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("The e-mail address or the password is wrong."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.BRAINHUB_SIGNUP

    def get_reset_password_from_key_url(self, key: str) -> str:
        """At the installation's own address, whichever host the request named."""
        user, _dash, token = key.partition("-")
        return settings.BRAINHUB_URL + reverse("account_reset_password_from_key", args=[user, token])
