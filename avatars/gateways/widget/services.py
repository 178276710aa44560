import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.gateways.models import Widget
from avatars.profiles.models import Avatar
from brainhub.providers.sealing import seal, unseal
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

FIELDS = ("enabled", "origins", "colour", "theme", "requires_identity")
MAX_ORIGINS = 100
COLOUR = "^#[0-9a-fA-F]{6}$"
DEFAULT_PORTS = {"http": 80, "https": 443}
HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")  # All that a content security policy can name.


@transaction.atomic
def widget_update(*, actor: Actor, avatar: Avatar, **changes: Any) -> Widget:
    """Takes any of `FIELDS`."""
    actor.require(Ability.BUILD)
    widget = _locked(avatar)
    for name in changes.keys() & FIELDS:
        setattr(widget, name, changes[name])
    widget.origins, widget.colour = _origins(widget.origins), widget.colour.lower()
    if widget.enabled and not widget.origins:
        raise ValidationError({"origins": _("Name at least one site that may show the widget.")})
    if widget.requires_identity and not widget.has_secret:
        raise ValidationError({"requires_identity": _("Create a signing secret first.")})
    widget.save()
    emit("widget.changed", subject=avatar, actor=actor, name=avatar.name)
    return widget


@transaction.atomic
def widget_secret_renew(*, actor: Actor, avatar: Avatar) -> str:
    """Gives the new secret, this once. Whatever the old one signed stops working."""
    # It can name any of the partner's users, whose memory reaches beyond one avatar.
    actor.require_tenant_wide(Ability.BUILD)
    widget, secret = _locked(avatar), secrets.token_urlsafe(32)
    widget.sealed_secret = seal(secret, url=_purpose(widget))
    widget.save()
    emit("widget.secret_renewed", subject=avatar, actor=actor, name=avatar.name)
    return secret


def secret_of(widget: Widget) -> str | None:
    return unseal(widget.sealed_secret, url=_purpose(widget))


def _purpose(widget: Widget) -> str:
    return f"widget:{widget.avatar_id}:secret"


def _locked(avatar: Avatar) -> Widget:
    return Widget.objects.select_for_update().get_or_create(avatar=avatar)[0]


def _origins(given: Iterable[str]) -> list[str]:
    origins = list(dict.fromkeys(_origin(each.strip()) for each in given if each.strip()))
    if len(origins) > MAX_ORIGINS:
        raise ValidationError({"origins": _("Name at most %(count)d sites.") % {"count": MAX_ORIGINS}})
    return origins


def _origin(given: str) -> str:
    """As a browser would send it."""
    with suppress(ValueError):
        parts = urlsplit(given)
        host = (parts.hostname or "").encode("idna").decode()
        is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in DEFAULT_PORTS and HOST.fullmatch(host) and len(host) <= 253 and is_bare:
            port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    refusal = _("“%(given)s” is not an origin. Write it like https://www.example.com, with no path and no wildcard.")
    raise ValidationError({"origins": refusal % {"given": given[:100]}})
