"""Where a socket's message enters its tenant, and how a socket keeps up with what changes there."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.http import Http404

from brainhub.tenants.actors import Actor
from brainhub.tenants.authentication import actor_for_member, actor_for_session
from brainhub.tenants.scope import tenant_scope
from brainhub.web.outages import is_outage

logger = logging.getLogger(__name__)

T = TypeVar("T")
Frames = list[dict[str, Any]]

FORBIDDEN = 4403  # A close code after which clients do not reconnect.
TRY_AGAIN = 4500  # The page reconnects and catches up.
PAUSE_SECONDS = 0.5  # After a read, so that a burst of changes becomes one more.
POLL_SECONDS = 60  # Mends a push that died with its sender, and renews the membership of the group.

# An answer may wait long for a language model. In the event loop's few threads it would hold up every socket.
ANSWERING = ThreadPoolExecutor(256, thread_name_prefix="answering")


class Feed(Protocol):
    def news(self, actor: Actor) -> Frames:
        """What has not been sent yet, as far as the actor may see it."""

    def has_news(self) -> bool:
        """One query, which spares an idle socket the several that tell who it is."""


class ActorConsumer(AsyncJsonWebsocketConsumer):
    actor: Actor | None = None
    follower: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.nudged = asyncio.Event()
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self.unfollow()  # Channels calls `disconnect` only after an orderly end.

    def identify(self) -> Actor | None:
        """Reads the session anew, so that signing out or losing a role holds on an open socket too."""
        session = import_module(settings.SESSION_ENGINE).SessionStore(self.scope["session"].session_key)
        request: Any = SimpleNamespace(session=session)
        user = get_user(request)
        if self.actor and user.is_authenticated:
            # The page stays in its workspace when another tab switches.
            return actor_for_member(user_id=user.pk, tenant_id=self.actor.tenant_id)
        return actor_for_session(user, session)

    async def as_actor(self, action: Callable[[Actor], T], *, threads: ThreadPoolExecutor | None = None) -> T:
        """Runs blocking code in the actor's tenant."""

        def run() -> T:
            if not (actor := self.identify()):
                raise PermissionDenied
            self.actor = actor
            with tenant_scope(actor.tenant_id):
                return action(actor)

        return await database_sync_to_async(run, thread_sensitive=False, executor=threads)()

    async def follow(self, group: str, feed: Feed, *, refused: Callable[[], Awaitable[None]]) -> None:
        """Sends the news now, and again whenever `nudged` is set. A push only says that there is something to read."""
        await self.unfollow()
        self.group = group
        self.follower = asyncio.create_task(self._follow(feed, refused))

    async def unfollow(self) -> None:
        if follower := self.follower:
            self.follower = None
            follower.cancel()
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def pushes_missed(self, message: dict[str, Any]) -> None:
        self.nudged.set()

    async def _follow(self, feed: Feed, refused: Callable[[], Awaitable[None]]) -> None:
        with suppress(OSError, RuntimeError):  # The other end has gone.
            try:
                self.nudged.set()
                while True:
                    await self.channel_layer.group_add(self.group, self.channel_name)
                    # Jitter keeps sockets that opened together from asking together ever after.
                    await self._send_news(feed, until=time.monotonic() + POLL_SECONDS * random.uniform(0.5, 1))
                    if await database_sync_to_async(self._has_news, thread_sensitive=False)(feed):
                        self.nudged.set()
            except (PermissionDenied, Http404):
                await refused()
            except Exception as error:
                if not (isinstance(error, OSError) or is_outage(error)):
                    logger.exception("A socket could not read its news.")
                await self.close(TRY_AGAIN)

    async def _send_news(self, feed: Feed, *, until: float) -> None:
        while (seconds := until - time.monotonic()) > 0:
            try:
                await asyncio.wait_for(self.nudged.wait(), seconds)
            except TimeoutError:
                return
            self.nudged.clear()
            for frame in await self.as_actor(feed.news):
                await self.send_json(frame)
            await asyncio.sleep(PAUSE_SECONDS)

    def _has_news(self, feed: Feed) -> bool:
        with tenant_scope(self.actor.tenant_id if self.actor else None):
            return feed.has_news()
