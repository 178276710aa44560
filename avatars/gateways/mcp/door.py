"""The ASGI application at `/mcp`. It checks the host and the key before the SDK sees a request, or is even loaded."""

import asyncio
import io
from contextvars import Context
from importlib import import_module
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException

from brainhub.tenants.access import actor_admitted
from brainhub.tenants.actors import Actor
from brainhub.web.api import error_body, refusal_headers

PATHS = ("/mcp", "/mcp/")


class McpDoor:
    """Serves `/mcp`, and passes every other request on to `others`."""

    def __init__(self, others: Any) -> None:
        self.others = others
        self._serving: asyncio.Task[None] | None = None
        self._started: asyncio.Future[Any]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in PATHS:
            return await self.others(scope, receive, send)
        request = ASGIRequest(scope, io.BytesIO())  # The body is left for the SDK.
        language = translation.get_language_from_request(request)
        admitted = await database_sync_to_async(_admit, thread_sensitive=False)(request, language)
        if isinstance(admitted, HttpResponse):
            headers = [(name.lower().encode(), value.encode()) for name, value in admitted.items()]
            await send({"type": "http.response.start", "status": admitted.status_code, "headers": headers})
            return await send({"type": "http.response.body", "body": admitted.content})
        manager = await self._manager()
        return await manager.handle_request({**scope, "actor": admitted, "language": language}, receive, send)

    async def _manager(self) -> Any:
        if self._serving is None or self._serving.done():
            self._started = asyncio.get_running_loop().create_future()
            # The task outlives the request that starts it, so it takes none of that request's context.
            self._serving = asyncio.create_task(self._serve(self._started), context=Context())
        return await asyncio.shield(self._started)

    @staticmethod
    async def _serve(started: asyncio.Future[Any]) -> None:
        try:
            server = await asyncio.to_thread(import_module, "avatars.gateways.mcp.server")
            manager = server.session_manager()
            async with manager.run():
                started.set_result(manager)
                await asyncio.Event().wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)


def _admit(request: HttpRequest, language: str) -> Actor | HttpResponse:
    with translation.override(language):
        if refusal := _misdirected(request):
            return refusal
        try:
            return actor_admitted(request.headers.get("Authorization", ""))
        except APIException as error:
            body = error_body(error.default_code, str(error.detail))
            return JsonResponse(body, status=error.status_code, headers=refusal_headers(error))


def _misdirected(request: HttpRequest) -> HttpResponse | None:
    """The SDK's own check knows neither `*` nor `.example.com`, which ALLOWED_HOSTS may hold."""
    try:
        host = request.get_host()
    except DisallowedHost:
        return JsonResponse(error_body("invalid", _("This server does not answer to that host name.")), status=400)
    if request.headers.get("Origin") not in {None, settings.BRAINHUB_URL, f"http://{host}", f"https://{host}"}:
        return JsonResponse(error_body("permission_denied", _("Pages of other sites cannot call this.")), status=403)
    return None
