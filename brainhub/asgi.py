"""The ASGI application: pages and the API over HTTP, chat and live updates over WebSockets."""

import gc
import os
import sys

import django
from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path

from brainhub.runtime.files import allow_many_sockets

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brainhub.settings")
os.environ.setdefault("BRAINHUB_DATABASE_POOL", "16")
# httpx would load its own command line, and with it rich and Pygments. It does without where that import fails.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
allow_many_sockets()
django.setup(set_prefix=False)

from avatars.chat.consumers import ChatConsumer  # noqa: E402
from avatars.gateways.a2a.routing import WithA2A  # noqa: E402
from avatars.gateways.mcp.door import McpDoor  # noqa: E402
from avatars.gateways.widget.doors import WidgetConsumer  # noqa: E402
from brainhub.events.consumers import LiveConsumer  # noqa: E402
from brainhub.events.monitoring.watching import Watched, WatchedRequest  # noqa: E402
from brainhub.web.handlers import ApiHandler, Handler  # noqa: E402
from brainhub.web.sockets import SameOrigin  # noqa: E402

sockets: list = [
    path("ws/live", LiveConsumer.as_asgi()),
    path("ws/avatars/<uuid:avatar_id>/chat", ChatConsumer.as_asgi()),
    path("ws/c/<slug:token>", ChatConsumer.as_asgi()),
    path("ws/w/<uuid:avatar_id>/<slug:sealed>", WidgetConsumer.as_asgi()),
]

pages = Handler()
api = ApiHandler(pages)
pages.request_class = api.request_class = WatchedRequest

application = Watched(
    ProtocolTypeRouter(
        {"http": WithA2A(McpDoor(api)), "websocket": SameOrigin(AuthMiddlewareStack(URLRouter(sockets)))}
    )
)

# What has been imported stays, and every full collection would walk it during some request.
gc.freeze()
