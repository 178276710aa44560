"""The chat page has two doors: a member's, by the avatar's id, and a visitor's, by its public link."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse

from avatars.chat.selectors import REVIEWERS
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import actor_for_link, avatar_get
from brainhub.brain.selectors import STEWARDS
from brainhub.tenants.access import requires
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.scope import tenant_scope

SESSION_VISITOR = "visitor"


@dataclass(frozen=True, slots=True)
class Door:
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


def through_either_door(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Hands the view its `Door`, in the avatar's tenant."""

    @requires(Ability.CHAT)
    def as_member(request: Any, avatar_id: UUID, **kwargs: Any) -> HttpResponseBase:
        return view(request, Door.open(request.actor, avatar_id), **kwargs)

    @wraps(view)
    def enter(request: HttpRequest, token: str | None = None, **kwargs: Any) -> HttpResponseBase:
        if token is None:
            return as_member(request, **kwargs)
        visitor = request.session.get(SESSION_VISITOR) or secrets.token_urlsafe(16)
        if not (actor := actor_for_link(token=token, visitor=visitor)):
            raise Http404
        request.session.setdefault(SESSION_VISITOR, visitor)
        with tenant_scope(actor.tenant_id):
            return view(request, Door.open(actor), **kwargs)

    return enter
