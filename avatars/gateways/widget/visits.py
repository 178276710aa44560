"""A visit stands in for the cookies that a frame on another site cannot keep. Its sealed pass is part of each path."""

import json
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass

import jwt
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from avatars.chat.doors import address_admit
from avatars.chat.serializers import user_field
from avatars.gateways.models import Widget
from avatars.gateways.widget.services import secret_of
from brainhub.providers.sealing import seal, unseal
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.models import digest
from brainhub.web.api import Refusal

LONGEST_SECONDS = 24 * 3600
CLOCK_SKEW_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Visit:
    origin: str | None  # None for the preview on our own page.
    language: str
    ends_at: int
    visitor: str = ""
    user_name: str | None = None
    signed_with: str = ""  # Tells whether the secret has been renewed since.

    def actor(self, widget: Widget) -> Actor:
        visitor = digest(self.user_name) if self.user_name else self.visitor
        abilities = frozenset({Ability.CHAT})
        return Actor(widget.tenant_id, abilities, avatar_id=widget.avatar_id, visitor=visitor, user_name=self.user_name)

    def url(self, widget: Widget) -> str:
        sealed = seal(json.dumps(asdict(self), ensure_ascii=False), url=_purpose(widget))
        return reverse("widget:visit", args=[widget.avatar_id, sealed.rstrip("=")])


def visit_resume(*, widget: Widget, sealed: str) -> Visit | None:
    """The visit that a pass stands for, while the widget's settings of this moment still allow it."""
    if not (opened := unseal(sealed + "=" * (-len(sealed) % 4), url=_purpose(widget))):
        return None
    visit = Visit(**json.loads(opened))
    if visit.ends_at <= time.time():
        return None
    if visit.origin is None:
        return visit
    is_known = visit.signed_with == _fingerprint(widget) if visit.user_name else not widget.requires_identity
    return visit if is_known and visit.origin in widget.origins else None


def visit_for_preview(*, actor: Actor, language: str) -> Visit:
    return Visit(None, language, int(time.time()) + LONGEST_SECONDS, visitor=f"preview-{actor.user_id}")


def visit_for_user(*, widget: Widget, origin: str, language: str, identity: str) -> Visit:
    """For the user whom the partner's token names. It ends when the token does."""
    # With an empty key anyone could sign.
    if secret := secret_of(widget):
        with suppress(jwt.InvalidTokenError, ValidationError, ValueError, TypeError, OverflowError):
            options: jwt.types.Options = {"require": ["exp", "sub"], "verify_sub": False, "verify_iat": False}
            claims = jwt.decode(identity, secret, algorithms=["HS256"], options=options)
            name, ends_at = user_field().run_validation(claims["sub"]), int(claims["exp"])
            if name and ends_at <= time.time() + LONGEST_SECONDS + CLOCK_SKEW_SECONDS:
                return Visit(origin, language, ends_at, user_name=name, signed_with=_fingerprint(widget))
    message = _("Your sign-in has expired or could not be confirmed. Reload the page.")
    raise Refusal(message, code="invalid_identity", status=403)


def visit_for_visitor(*, widget: Widget, origin: str, language: str, kept: str, address: str) -> tuple[Visit, str]:
    """Also gives what the browser keeps, to come back as the same visitor. It is signed, so none can be chosen."""
    if widget.requires_identity:
        raise Refusal(_("Sign in to this site to chat."), code="identity_required", status=403)
    signer = signing.Signer(salt=_purpose(widget))
    try:
        visitor = signer.unsign(kept)
    except signing.BadSignature:
        address_admit(address, "visitors")
        visitor = secrets.token_urlsafe(16)
    return Visit(origin, language, int(time.time()) + LONGEST_SECONDS, visitor=visitor), signer.sign(visitor)


def _purpose(widget: Widget) -> str:
    return f"widget:{widget.avatar_id}:visit"


def _fingerprint(widget: Widget) -> str:
    return digest(widget.sealed_secret)[:16]
