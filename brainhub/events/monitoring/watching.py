"""The wrapper round every door: it names, counts and logs each request, and refuses one that is too large."""

import io
import logging
import random
import re
import time
from collections.abc import Callable
from typing import IO, Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from brainhub.events.monitoring.counting import observe
from brainhub.events.monitoring.probes import PROBES
from brainhub.events.monitoring.tally import tally
from brainhub.runtime.logs import log_fields
from brainhub.web.failures import server_error, too_large

logger = logging.getLogger(__name__)

MAX_UPLOAD_BYTES = 2 * 2**30  # Of a multipart body, whose files go to disk.
MAX_FRAME = 2**20
FRAME_TOO_BIG = 1009
SANE_ID = re.compile(rb"[A-Za-z0-9._:=+/-]{1,128}")
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
# What Django's routes do not name.
DOORS = ("/mcp", "/a2a/", "/static/", "/ws/live", "/ws/avatars/", "/ws/c/", "/ws/w/", *PROBES)
POLLED = {"/healthz", *PROBES}


class WatchedRequest(ASGIRequest):
    """Django's request class. It shows the wrapper the route, which would be slow to resolve again."""

    def __init__(self, scope: Any, body_file: IO[bytes]) -> None:
        super().__init__(scope, body_file)
        scope["request"] = self
        if (
            "HTTP_X_FORWARDED_PROTO" not in self.META
            and f"https://{self.META.get('HTTP_HOST')}" == settings.BRAINHUB_URL
        ):
            # From a proxy that does not say how it was reached, and which would be redirected for ever.
            self.META["HTTP_X_FORWARDED_PROTO"] = "https"


class Watched:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await self.application(scope, receive, send)
            return
        watch = (Exchange if scope["type"] == "http" else Socket)(scope, receive, send)
        with log_fields(request_id=watch.id.decode()):
            await watch.serve(self.application)


class Watch:
    def __init__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self._receive, self._send = scope, receive, send
        self.headers = dict(scope["headers"])
        given = self.headers.get(b"x-request-id", b"")
        self.id = given if SANE_ID.fullmatch(given) else b"%032x" % random.getrandbits(128)

    def door(self) -> str:
        return next((door for door in DOORS if self.scope["path"].startswith(door)), "unmatched")


class Exchange(Watch):
    status = 0
    received = 0
    is_refused = False

    async def serve(self, application: Any) -> None:
        began = time.perf_counter()
        is_upload = self.headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data")
        self.limit = MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = self.headers.get(b"content-length", b"")
        try:
            if length.isdigit() and float(length) > self.limit:
                await self._refuse()
            elif probe := PROBES.get(self.scope["path"]):
                await self._respond(await probe(self.headers))
            else:
                await application(self.scope, self.receive, self.send)
        except Exception:
            if not self.is_refused:
                logger.exception("A request failed.")
            if not self.status:
                await self._respond(self._translated(server_error))
        finally:
            self._record(time.perf_counter() - began)

    async def receive(self) -> Any:
        message = await self._receive()
        self.received += len(message.get("body", b""))
        if self.received <= self.limit:
            return message
        if not self.status:
            await self._refuse()
        return {"type": "http.disconnect"}

    async def send(self, message: Any) -> None:
        if self.is_refused:
            return
        if message["type"] == "http.response.start":
            self.status = message["status"]
            message = {**message, "headers": [*message.get("headers", ()), (b"x-request-id", self.id)]}
        await self._send(message)

    async def _refuse(self) -> None:
        await self._respond(self._translated(lambda request: too_large(request, limit=self.limit)))
        self.is_refused = True

    def _translated(self, view: Callable[[HttpRequest], HttpResponse]) -> HttpResponse:
        request = ASGIRequest({**self.scope, "query_string": b""}, io.BytesIO())
        with translation.override(translation.get_language_from_request(request)):
            return view(request)

    async def _respond(self, response: HttpResponse) -> None:
        response["Cache-Control"], response["Content-Length"] = "no-store", len(response.content)
        headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
        await self.send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        await self.send({"type": "http.response.body", "body": response.content})

    def _record(self, seconds: float) -> None:
        request = self.scope.pop("request", None)
        match = request and request.resolver_match
        route = f"/{match.route}" if match else self.scope.get("route_pattern") or self.door()
        method = self.scope["method"] if self.scope["method"] in METHODS else "other"
        status = self.status or 499  # The client left before any reply.
        tally.add("requests", route, method, str(status))
        observe("request_seconds", route, seconds)
        level = logging.DEBUG if route in POLLED else logging.ERROR if status >= 500 else logging.INFO
        if logger.isEnabledFor(level):
            fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            if actor := getattr(request, "actor", None):
                fields["tenant"] = actor.tenant_id
            logger.log(level, "Request", extra={"fields": fields})


class Socket(Watch):
    is_accepted = False

    async def serve(self, application: Any) -> None:
        try:
            await application(self.scope, self.receive, self.send)
        finally:
            if self.is_accepted:
                tally.sockets[self.door()] -= 1

    async def receive(self) -> Any:
        message = await self._receive()
        if len(message.get("text") or message.get("bytes") or "") <= MAX_FRAME:
            return message
        reason = f"A message may hold at most {MAX_FRAME} characters."
        await self._send({"type": "websocket.close", "code": FRAME_TOO_BIG, "reason": reason})
        return {"type": "websocket.disconnect", "code": FRAME_TOO_BIG}

    async def send(self, message: Any) -> None:
        if message["type"] == "websocket.accept":
            self.is_accepted = True
            tally.sockets[self.door()] += 1
            tally.add("sockets", self.door())
        await self._send(message)
