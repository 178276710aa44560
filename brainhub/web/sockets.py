"""Keeps other sites' pages away from sockets that the session cookie would let in."""

from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings


class SameOrigin(BaseMiddleware):
    """Channels' own validator trusts any origin once ALLOWED_HOSTS does, and ignores the port."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin", "")
        ours = origin == settings.BRAINHUB_URL or urlsplit(origin).netloc == headers.get(b"host")
        return await (self.inner if ours else WebsocketDenier.as_asgi())(scope, receive, send)
