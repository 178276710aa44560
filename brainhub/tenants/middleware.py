"""Where a request enters its tenant."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse

from brainhub.tenants.actors import Actor
from brainhub.tenants.authentication import actor_for_bearer, actor_for_session, tenants_of
from brainhub.tenants.journal import journal_position
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import tenant_scope
from brainhub.web.handlers import KEYED_PATHS


def actor_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[Any], HttpResponse]:
    def middleware(request: Any) -> HttpResponse:
        request.actor = actor = _identify(request)
        with tenant_scope(actor.tenant_id if actor else None):
            return get_response(request)

    return middleware


def _identify(request: HttpRequest) -> Actor | None:
    # The API takes keys only, so no other site can ride on a session there.
    if not request.path_info.startswith(KEYED_PATHS):
        return actor_for_session(request.user, request.session)
    return actor_for_bearer(request.headers.get("Authorization", ""))


def workspace_context(request: HttpRequest) -> dict[str, Any]:
    """What the shell shows. Templates call the functions, so a fragment pays for none of them."""
    if not (actor := getattr(request, "actor", None)) or not actor.user_id:
        return {"actor": actor}

    @cache
    def tenants() -> list[Tenant]:
        return tenants_of(request.user)

    @cache
    def live_position() -> int:
        with tenant_scope(actor.tenant_id):
            return journal_position()

    return {
        "actor": actor,
        "tenants": tenants,
        "tenant": lambda: next((tenant for tenant in tenants() if tenant.pk == actor.tenant_id), None),
        "live_position": live_position,
    }
