"""Idempotency keys: a POST that is sent again with the same key takes effect once, and gets the same reply."""

import base64
import hashlib
import json
from collections.abc import Callable
from contextvars import ContextVar
from datetime import timedelta
from typing import Any
from uuid import UUID

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.tenants.actors import Actor
from brainhub.tenants.locks import claim
from brainhub.tenants.models import Receipt
from brainhub.web.api import Refusal

HEADER = "Idempotency-Key"
MAX_KEY = 255
KEPT_FOR = timedelta(hours=24)

_open: ContextVar[UUID | None] = ContextVar("receipt", default=None)


def once(request: Request, actor: Actor, handle: Callable[[], Any]) -> Any:
    if len(key := request.headers[HEADER]) > MAX_KEY:
        raise ValidationError({HEADER: _("Use at most %(count)d characters.") % {"count": MAX_KEY}})
    receipt_id, fingerprint = UUID(bytes=_derived("id", actor, key)[:16]), _fingerprint(request)
    # Replies hold secrets and people's words. The idempotency key is stored nowhere, so only its sender can open one.
    cipher = Fernet(base64.urlsafe_b64encode(_derived("seal", actor, key)))
    with claim(receipt_id, wait=True):
        if receipt := Receipt.objects.filter(pk=receipt_id, took_effect=True).first():
            return _replay(receipt, fingerprint, cipher)
        Receipt.objects.update_or_create(pk=receipt_id, defaults={"fingerprint": fingerprint})
        token = _open.set(receipt_id)
        try:
            response = handle()
        finally:
            _open.reset(token)
        if isinstance(response, Response) and response.status_code < 400:
            sealed = cipher.encrypt(JSONRenderer().render(response.data))
            Receipt.objects.filter(pk=receipt_id).update(
                took_effect=True, status=response.status_code, sealed_reply=sealed
            )
        return response


def effect_note(subject: UUID | None) -> None:
    """Call it in the transaction of a change. Should the process die before it replies, a retry will know."""
    if receipt_id := _open.get():
        Receipt.objects.filter(pk=receipt_id, took_effect=False).update(took_effect=True, subject=subject)


def replies_forget() -> None:
    """For an erasure, since nobody can tell whose words a sealed reply holds."""
    Receipt.objects.update(sealed_reply=None)


def _replay(receipt: Receipt, fingerprint: str, cipher: Fernet) -> Response:
    if receipt.fingerprint != fingerprint:
        raise Refusal(_("This idempotency key was used for another request."), code="key_reused", status=422)
    if receipt.sealed_reply is None:
        message = _("This request has taken effect, but its reply is no longer known. It concerned the id %(id)s.")
        raise Refusal(message % {"id": receipt.subject}, code="already_applied", status=409)
    reply = json.loads(cipher.decrypt(bytes(receipt.sealed_reply)) or "null")
    return Response(reply, status=receipt.status, headers={"Idempotent-Replayed": "true"})


def _derived(purpose: str, actor: Actor, key: str) -> bytes:
    return salted_hmac(f"brainhub.receipts.{purpose}", f"{actor.key_id} {key}", algorithm="sha256").digest()


def _fingerprint(request: Request) -> str:
    """Of what was meant, since a client picks a new multipart boundary for each try."""
    data = dict(request.data.lists()) if isinstance(request.data, MultiValueDict) else request.data
    meant = json.dumps([request.get_full_path(), data], sort_keys=True, default=_file_print)
    return hashlib.sha256(meant.encode()).hexdigest()


def _file_print(file: Any) -> list[str]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return [file.name, digest.hexdigest()]
