"""What the script on a partner's page asks for: how to draw the launcher, and then a visit."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from avatars.chat.selectors import conversations_own
from avatars.gateways.models import Widget
from avatars.gateways.widget.colours import palette_of
from avatars.gateways.widget.selectors import widget_served
from avatars.gateways.widget.visits import visit_for_user, visit_for_visitor
from brainhub.tenants.scope import tenant_scope
from brainhub.web.api import Refusal, error_body, refusal_headers


def from_allowed_origin(view: Callable[[HttpRequest, Widget], dict[str, Any]]) -> Callable[..., JsonResponse]:
    @csrf_exempt
    @never_cache
    @wraps(view)
    def enter(request: HttpRequest, avatar_id: UUID) -> JsonResponse:
        with translation.override(_language(request)):
            try:
                widget = widget_served(avatar_id=avatar_id)
                if not widget or request.headers.get("Origin") not in widget.origins:
                    raise Refusal(_("This chat is not available on this site."), code="not_allowed", status=403)
                with tenant_scope(widget.tenant_id):
                    response = JsonResponse(view(request, widget))
            except Refusal as refusal:
                body = error_body(refusal.default_code, str(refusal.detail))
                response = JsonResponse(body, status=refusal.status_code, headers=refusal_headers(refusal))
        response["Access-Control-Allow-Origin"] = "*"  # Other origins have only their refusal to read.
        return response

    return enter


@require_GET
@from_allowed_origin
def look(request: HttpRequest, widget: Widget) -> dict[str, Any]:
    palette, name = palette_of(widget.colour), widget.avatar.name
    return {
        "name": name,
        "language": translation.get_language(),
        "colour": palette.solid,
        "on_colour": palette.on_solid,
        "open": _("Chat with %(name)s") % {"name": name},
        "close": _("Close"),
        "offline": _("That did not work. Try again."),
    }


@require_POST
@from_allowed_origin
def begin(request: HttpRequest, widget: Widget) -> dict[str, Any]:
    """The visit opens at the latest conversation, where any reply or follow-up is most likely waiting."""
    origin, language, kept = request.headers["Origin"], _language(request), None
    if identity := request.POST.get("identity"):
        visit = visit_for_user(widget=widget, origin=origin, language=language, identity=identity)
    else:
        kept, address = request.POST.get("visitor", ""), request.META.get("REMOTE_ADDR", "")
        visit, kept = visit_for_visitor(widget=widget, origin=origin, language=language, kept=kept, address=address)
    latest = conversations_own(actor=visit.actor(widget)).order_by("updated_at").last()
    return {"url": visit.url(widget) + (f"/{latest.pk}" if latest else ""), "visitor": kept}


def _language(request: HttpRequest) -> str:
    """Ours that is nearest to the page's, so that zh-TW gets Chinese."""
    wanted = request.GET.get("language", "").lower()[:2]
    return next((code for code, _name in settings.LANGUAGES if code[:2] == wanted), settings.LANGUAGE_CODE)
