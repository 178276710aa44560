from typing import Any

from asgiref.sync import sync_to_async
from django.utils.module_loading import import_string


class WithA2A:
    """Takes the requests under /a2a/. The SDK is large, so it is loaded by the first of them."""

    def __init__(self, others: Any) -> None:
        self.others = others
        self.door: Any = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not scope["path"].startswith("/a2a/"):
            return await self.others(scope, receive, send)
        if not self.door:
            load = sync_to_async(import_string, thread_sensitive=False)
            self.door = await load("avatars.gateways.a2a.app.application")
        return await self.door(scope, receive, send)
