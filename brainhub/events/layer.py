"""The channel layer. Channels' own would close every socket when Valkey restarts, or when many open at once."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels_redis.core import RedisChannelLayer
from redis import RedisError
from redis.asyncio import BlockingConnectionPool

logger = logging.getLogger(__name__)

CONNECTIONS = 16
RETRY_SECONDS = 0.5


class PatientLayer(RedisChannelLayer):
    """Remembers the groups of this process's sockets. Once Valkey is back it joins them again, and tells them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.memberships: set[tuple[str, str]] = set()
        self.is_interrupted = False

    def create_pool(self, index: int) -> BlockingConnectionPool:
        """One that makes callers wait their turn, where the usual one raises an error."""
        options = dict(self.hosts[index])
        return BlockingConnectionPool.from_url(options.pop("address"), max_connections=CONNECTIONS, **options)

    async def group_add(self, group: str, channel: str) -> None:
        self.memberships.add((group, channel))
        with suppress(RedisError):
            await super().group_add(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self.memberships.discard((group, channel))
        with suppress(RedisError):
            await super().group_discard(group, channel)

    async def receive_single(self, channel: str) -> tuple[str | list[str], dict[str, Any]]:
        """One socket at a time calls this, on behalf of all."""
        while True:
            try:
                return await (self._rejoin() if self.is_interrupted else super().receive_single(channel))
            except RedisError as error:
                if not self.is_interrupted:
                    logger.warning("Live updates wait for Valkey: %s", type(error).__name__)
                self.is_interrupted = True
                await asyncio.sleep(RETRY_SECONDS)

    async def _rejoin(self) -> tuple[list[str], dict[str, Any]]:
        await self.connection(0).ping()
        for group, channel in list(self.memberships):
            await super().group_add(group, channel)
        self.is_interrupted = False
        return list({channel for _group, channel in self.memberships}), {"type": "pushes.missed"}
