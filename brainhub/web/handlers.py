"""The API's own way through Django. Keys need no session, CSRF token or static file, and it all runs in one thread."""

from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.utils.module_loading import import_string

KEYED_PATHS = ("/api/v1/", "/v1/")


class ApiHandler(ASGIHandler):
    """Serves the routes that take a key, and passes every other request on to `pages`."""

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
