"""The chat page's doors: a member's, by the avatar's id, and a visitor's, by its public link. The widget adds one."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Any, ClassVar
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from avatars.chat.selectors import REVIEWERS
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import actor_for_link, avatar_get
from brainhub.brain.selectors import STEWARDS
from brainhub.tenants.access import requires
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.rates import rate_take, visitor_rate
from brainhub.tenants.scope import current_tenant_id, tenant_scope
from brainhub.web.api import TooMany

SESSION_VISITOR = "visitor"
VISITORS_AN_ADDRESS = 20  # An office or a school is one address.


@dataclass(frozen=True, slots=True)
class Door:
    layout: ClassVar[str] = "bare.html"  # What a visitor's pages extend.
    is_framed: ClassVar[bool] = False  # The page around a frame decides where the focus goes.

    actor: Actor
    avatar: Avatar

    @classmethod
    def open(cls, actor: Actor, avatar_id: UUID | None = None) -> "Door":
        """To the avatar named, or to the one that a public link is bound to."""
        if not (wanted := avatar_id or actor.avatar_id):
            raise Http404
        return cls(actor, avatar_get(actor=actor, avatar_id=wanted))

    @property
    def url(self) -> str:
        """The chat page. Its conversations, citations and feedback lie beneath it."""
        if self.actor.visitor:
            return reverse("chat:public", args=[self.avatar.link_token])
        return reverse("chat:member", args=[self.avatar.pk])

    @property
    def reviews(self) -> bool:
        return self.actor.can(*REVIEWERS)

    @property
    def stewards(self) -> bool:
        return self.actor.can(*STEWARDS)


def address_admit(address: str, what: str) -> None:
    """Counts by client address too, since an anonymous visitor can drop their id. Raises `TooMany`."""
    if (rate := visitor_rate()) is None:
        return
    with suppress(ValueError):
        six = IPv6Address(address)
        address = str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))  # One subscriber has a whole /64.
    rate_take(f"{current_tenant_id()}:{what}-from:{address}", rate * VISITORS_AN_ADDRESS)


def through_either_door(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Hands the view its `Door`, in the avatar's tenant. A caller that has opened one itself passes `door`."""

    @requires(Ability.CHAT)
    def as_member(request: Any, avatar_id: UUID, **kwargs: Any) -> HttpResponseBase:
        return view(request, Door.open(request.actor, avatar_id), **kwargs)

    @wraps(view)
    def enter(request: HttpRequest, token: str | None = None, **kwargs: Any) -> HttpResponseBase:
        if "door" in kwargs:
            return view(request, **kwargs)
        if token is None:
            return as_member(request, **kwargs)
        visitor = request.session.get(SESSION_VISITOR) or secrets.token_urlsafe(16)
        if not (actor := actor_for_link(token=token, visitor=visitor)):
            raise Http404
        with tenant_scope(actor.tenant_id):
            if SESSION_VISITOR not in request.session:
                try:
                    address_admit(request.META.get("REMOTE_ADDR", ""), "visitors")
                except TooMany as refusal:
                    return _too_many(request, refusal)
                request.session[SESSION_VISITOR] = visitor
            return view(request, Door.open(actor), **kwargs)

    return enter


def _too_many(request: HttpRequest, refusal: TooMany) -> HttpResponseBase:
    response = render(request, "chat/too_many.html", {"reason": refusal.detail}, status=refusal.status_code)
    response["Retry-After"] = str(refusal.wait)
    return response
