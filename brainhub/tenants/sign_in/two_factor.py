import base64

from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken
from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _


class TwoFactorAdapter(DefaultMFAAdapter):
    """Encrypts the secrets, so that a copy of the database yields no codes."""

    error_messages = {**DefaultMFAAdapter.error_messages, "incorrect_code": _("The code is wrong, or has been used.")}

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            raise ValidationError(
                _("The installation's secret key has changed. Ask whoever runs it to reset your two-factor codes.")
            ) from None


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("brainhub.two_factor", "", algorithm="sha256").digest()))
