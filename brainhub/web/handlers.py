"""How HTTP requests enter Django."""

from collections.abc import AsyncIterator
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import FileResponse
from django.utils.module_loading import import_string

KEYED_PATHS = ("/api/v1/", "/v1/")


class Handler(ASGIHandler):
    """Sends a file block by block. Django would read all of it into memory first."""

    async def send_response(self, response: Any, send: Any) -> None:
        if isinstance(response, FileResponse) and not response.is_async:
            response.streaming_content = _awaited(response.streaming_content)
        await super().send_response(response, send)


async def _awaited(blocks: Any) -> AsyncIterator[bytes]:
    while (block := await sync_to_async(lambda: next(blocks, None))()) is not None:
        yield block


class ApiHandler(Handler):
    """Serves the routes that take a key, and passes every other request on to `pages`.

    Keys need no session, CSRF token or static file, so their few middlewares run in one thread with the view.
    """

    def __init__(self, pages: Any) -> None:
        super().__init__()
        self.pages = pages

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await (super().__call__ if scope["path"].startswith(KEYED_PATHS) else self.pages)(scope, receive, send)

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware = self._template_response_middleware = self._exception_middleware = ()
        chain = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]
        for name in reversed(settings.BRAINHUB_API_MIDDLEWARE):
            chain = convert_exception_to_response(import_string(name)(chain))
        self._middleware_chain = chain

    async def get_response_async(self, request: Any) -> Any:
        return await sync_to_async(self.get_response)(request)
