"""The chat page's third door: the same views and socket, entered with the pass of a visit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ClassVar
from uuid import UUID

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from avatars.chat.consumers import ChatConsumer
from avatars.chat.doors import Door
from avatars.gateways.models import Widget
from avatars.gateways.widget.selectors import widget_served
from avatars.gateways.widget.visits import Visit, visit_resume
from brainhub.tenants.actors import Actor
from brainhub.tenants.scope import tenant_scope


@dataclass(frozen=True, slots=True)
class WidgetDoor(Door):
    layout: ClassVar[str] = "widget/frame.html"
    is_framed: ClassVar[bool] = True

    widget: Widget
    sealed: str

    @property
    def url(self) -> str:
        return reverse("widget:visit", args=[self.avatar.pk, self.sealed])


def through_the_widget(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Opens a view of the chat to a visit, in a frame that only the allowed sites can show."""

    @csrf_exempt  # No cookie lets anyone in here, and another site cannot know the pass.
    @never_cache
    @xframe_options_exempt
    @wraps(view)
    def enter(request: HttpRequest, avatar_id: UUID, sealed: str, **kwargs: Any) -> Any:
        if not (found := _visit_found(avatar_id, sealed)):
            return _ended(request)
        widget, visit = found
        framed: Any = csp_replace({"frame-ancestors": widget.origins if visit.origin else [SELF]})(view)
        with tenant_scope(widget.tenant_id), translation.override(visit.language):
            actor = visit.actor(widget)
            try:
                door = WidgetDoor(actor, Door.open(actor).avatar, widget, sealed)
                return framed(request, door=door, **kwargs)
            except Http404:
                return _ended(request)

    return enter


class WidgetConsumer(ChatConsumer):
    def identify(self) -> Actor | None:
        if not (found := _visit_found(self.route["avatar_id"], self.route["sealed"])):
            return None
        self.widget, visit = found
        return visit.actor(self.widget)

    def door(self, actor: Actor) -> Door:
        return WidgetDoor(actor, Door.open(actor).avatar, self.widget, self.route["sealed"])


def _visit_found(avatar_id: UUID, sealed: str) -> tuple[Widget, Visit] | None:
    if not (widget := widget_served(avatar_id=avatar_id)):
        return None
    with tenant_scope(widget.tenant_id):
        visit = visit_resume(widget=widget, sealed=sealed)
    return (widget, visit) if visit else None


@csp_replace({"frame-ancestors": ["*"]})  # It tells nothing, and the panel would otherwise stay blank.
def _ended(request: HttpRequest) -> HttpResponse:
    return render(request, "widget/ended.html", status=404)
