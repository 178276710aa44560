"""Providers' keys at rest. A sealed key opens only for the tenant and the address that it was entered for."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from brainhub.tenants.scope import current_tenant_id


def seal(key: str, *, url: str) -> str:
    return _cipher(url).encrypt(key.encode()).decode() if key else ""


def unseal(sealed: str, *, url: str) -> str | None:
    """None where it cannot be opened, as after the installation's secret has changed."""
    try:
        return _cipher(url).decrypt(sealed).decode() if sealed else ""
    except InvalidToken:
        return None


def _cipher(url: str) -> Fernet:
    secret = salted_hmac("brainhub.providers.key", f"{current_tenant_id()} {url}", algorithm="sha256")
    return Fernet(base64.urlsafe_b64encode(secret.digest()))
