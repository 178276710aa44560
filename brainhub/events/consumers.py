"""The socket that keeps pages live. It follows the journal from a position, so a reconnect misses nothing."""

from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from brainhub.events.live import group_of
from brainhub.events.selectors import ACCOUNT_KINDS
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import journal_position, journal_read
from brainhub.tenants.models import JournalEntry
from brainhub.tenants.sockets import FORBIDDEN, ActorConsumer, Frames

MAX_CATCH_UP = 200


class LiveConsumer(ActorConsumer):
    async def connect(self) -> None:
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", [""])[0]
        self.position = int(after) if after.isdecimal() and len(after) < 18 else None
        try:
            group = await self.as_actor(self._join)
        except PermissionDenied:
            await self.close(FORBIDDEN)
            return
        await self.accept()
        await self.follow(group, self, refused=partial(self.close, FORBIDDEN))

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Pages only listen."""

    async def journal_grew(self, message: dict[str, Any]) -> None:
        self.nudged.set()

    async def progress(self, message: dict[str, Any]) -> None:
        with suppress(OSError):  # The page has just closed.
            await self.send_json(message)

    def _join(self, actor: Actor) -> str:
        actor.require(Ability.READ, Ability.OPERATE)
        if self.position and self.position > journal_position():
            self.position = None  # The page is older than a restored backup.
        return group_of(actor.tenant_id)

    def has_news(self) -> bool:
        return JournalEntry.objects.filter(Q(position=None) | Q(position__gt=self.position or 0)).exists()

    def news(self, actor: Actor) -> Frames:
        actor.require(Ability.READ, Ability.OPERATE)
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
