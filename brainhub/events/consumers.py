"""The socket that keeps pages live. It follows the journal from a position, so a reconnect misses nothing."""

import asyncio
from typing import Any
from urllib.parse import parse_qs

from django.core.exceptions import PermissionDenied

from brainhub.events.live import group_of
from brainhub.events.selectors import ACCOUNT_KINDS
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import journal_position, journal_read
from brainhub.tenants.sockets import FORBIDDEN, ActorConsumer

MAX_CATCH_UP = 200
PAUSE_SECONDS = 0.1  # Lets a burst of changes become one read.
POLL_SECONDS = 30  # Mends a lost push, and renews the group membership, which Valkey may have dropped.


class LiveConsumer(ActorConsumer):
    follower: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", [""])[0]
        self.position = int(after) if after.isdecimal() and len(after) < 18 else None
        self.grown = asyncio.Event()
        try:
            self.group = await self.as_actor(self._admit)
        except PermissionDenied:
            await self.close(FORBIDDEN)
            return
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        self.follower = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.follower:
            self.follower.cancel()
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Pages only listen."""

    async def journal_grew(self, message: dict[str, Any]) -> None:
        self.grown.set()

    async def progress(self, message: dict[str, Any]) -> None:
        await self.send_json(message)

    async def _follow(self) -> None:
        try:
            while True:
                self.grown.clear()
                for message in await self.as_actor(self._news):
                    await self.send_json(message)
                await asyncio.sleep(PAUSE_SECONDS)
                try:
                    await asyncio.wait_for(self.grown.wait(), POLL_SECONDS)
                except TimeoutError:
                    await self.channel_layer.group_add(self.group, self.channel_name)
        except PermissionDenied:
            await self.close(FORBIDDEN)
        except Exception:
            await self.close(4500)  # The page reconnects and catches up.
            raise

    def _admit(self, actor: Actor) -> str:
        actor.require(Ability.READ, Ability.OPERATE)
        return group_of(actor.tenant_id)

    def _news(self, actor: Actor) -> list[dict[str, Any]]:
        self._admit(actor)
        entries = list(journal_read(after=self.position or 0)[: MAX_CATCH_UP + 1])
        if self.position is None or len(entries) > MAX_CATCH_UP:
            self.position = journal_position()
            return [{"type": "reset", "position": self.position}]
        self.position = entries[-1].position if entries else self.position
        if not actor.can(Ability.MANAGE):
            entries = [entry for entry in entries if not entry.kind.startswith(ACCOUNT_KINDS)]
        return [
            {"type": "event", "position": e.position, "kind": e.kind, "subject": str(e.subject or ""), "data": e.data}
            for e in entries
        ]
