"""Secrets and signatures, by the Standard Webhooks scheme."""

import base64
import hmac
import secrets

from django.views.decorators.debug import sensitive_variables

from brainhub.providers.sealing import seal, unseal
from brainhub.webhooks.models import Webhook

PREFIX = "whsec_"


@sensitive_variables()
def secret_renew(webhook: Webhook) -> str:
    """Gives the row a new secret, sealed for that row alone, and returns its text. The caller saves."""
    secret = PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    webhook.sealed_secret = seal(secret, url=webhook.pk.urn)
    return secret


def secrets_in_force(webhook: Webhook) -> list[str]:
    sealed = [webhook.sealed_secret, webhook.sealed_old_secret if webhook.has_old_secret else ""]
    return [secret for each in sealed if (secret := unseal(each, url=webhook.pk.urn))]


@sensitive_variables()
def signed_headers(*, message_id: str, timestamp: int, body: bytes, keys: list[str]) -> dict[str, str]:
    content = f"{message_id}.{timestamp}.".encode() + body
    digests = (hmac.digest(base64.b64decode(key.removeprefix(PREFIX)), content, "sha256") for key in keys)
    return {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": " ".join(f"v1,{base64.b64encode(digest).decode()}" for digest in digests),
    }
