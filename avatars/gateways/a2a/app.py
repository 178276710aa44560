"""The door itself: it checks the key, then serves the card or hands the request to the SDK."""

import asyncio
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote
from uuid import UUID

from a2a.server.request_handlers.response_helpers import agent_card_to_dict
from a2a.server.routes.jsonrpc_dispatcher import JsonRpcDispatcher
from channels.db import database_sync_to_async
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import exceptions
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router

from avatars.chat.serializers import user_field
from avatars.gateways.a2a.handler import AvatarHandler
from avatars.gateways.a2a.services import Caller
from avatars.gateways.a2a.shapes import card_of
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from brainhub.tenants.access import actor_admitted
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.directory import OPEN, tenant_with
from brainhub.tenants.scope import tenant_scope
from brainhub.web.api import TooLarge, error_body, refusal_headers

MAX_BODY = 2**20
USER_HEADER = "Brainhub-User"


async def application(scope: Any, receive: Any, send: Any) -> None:
    request = Request(scope)
    asking: Any = SimpleNamespace(COOKIES={}, META={"HTTP_ACCEPT_LANGUAGE": request.headers.get("Accept-Language", "")})
    with translation.override(translation.get_language_from_request(asking)):
        try:
            await _router(scope, receive, send)
        except exceptions.APIException as error:
            body = error_body(error.default_code, str(error.detail))
            await JSONResponse(body, error.status_code, refusal_headers(error))(scope, receive, send)
        except ClientDisconnect:
            return


async def card(request: Request) -> Response:
    avatar = await database_sync_to_async(_avatar_on_card, thread_sensitive=False)(request)
    return JSONResponse(agent_card_to_dict(card_of(avatar)), headers={"Cache-Control": "private, no-cache"})


async def call(request: Request) -> Response:
    caller = await database_sync_to_async(_caller, thread_sensitive=False)(request)
    dispatcher = JsonRpcDispatcher(request_handler=AvatarHandler(caller), enable_v0_3_compat=True)
    handling = asyncio.create_task(dispatcher.handle_requests(await _read(request)))
    # With the body read, all that can still be received is that the client has gone.
    leaving = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([handling, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not handling.done():
            raise ClientDisconnect
        return handling.result()
    finally:
        handling.cancel()
        leaving.cancel()


async def _read(request: Request) -> Request:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY:
            raise TooLarge(_("A request may take up to %(count)d bytes.") % {"count": MAX_BODY})

    async def replay() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    return Request(request.scope, replay)


def _caller(request: Request) -> Caller:
    actor = actor_admitted(request.headers.get("Authorization", ""))
    avatar = _avatar(actor, request.path_params["avatar_id"])
    try:
        actor.require(Ability.CHAT)
    except PermissionDenied as error:
        raise exceptions.PermissionDenied(str(error)) from None
    try:
        user = unquote(request.headers.get(USER_HEADER, "").encode("latin-1").decode(), errors="strict")
        return Caller(actor, avatar, user_field().run_validation(user) or None)
    except (UnicodeError, exceptions.ValidationError):
        raise exceptions.ParseError(_("Brainhub-User takes up to 255 characters, as percent-encoded UTF-8.")) from None


def _avatar_on_card(request: Request) -> Avatar:
    avatar_id = request.path_params["avatar_id"]
    if "Authorization" in request.headers:
        return _avatar(actor_admitted(request.headers["Authorization"]), avatar_id)
    if not (tenant_id := tenant_with(Avatar, pk=avatar_id, visibility=Avatar.Visibility.PUBLIC, **OPEN)):
        raise exceptions.NotFound
    return _avatar(Actor(tenant_id, frozenset()), avatar_id)


def _avatar(actor: Actor, avatar_id: UUID) -> Avatar:
    with tenant_scope(actor.tenant_id):
        try:
            return avatar_get(actor=actor, avatar_id=avatar_id)
        except Http404:
            raise exceptions.NotFound from None


_router = Router(
    [
        Route("/a2a/{avatar_id:uuid}", call, methods=["POST"]),
        Route("/a2a/{avatar_id:uuid}/.well-known/agent-card.json", card),
    ]
)
