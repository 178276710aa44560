"""Pushes to a tenant's open pages. A push may be lost: what matters is read from the journal."""

import asyncio
import logging
import os
import threading
from functools import cache
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from redis import RedisError

logger = logging.getLogger(__name__)

GATHER_SECONDS = 0.02

_announcing: set[UUID] = set()


def group_of(tenant_id: UUID) -> str:
    return f"live.{tenant_id}"


def push(tenant_id: UUID, message: dict[str, Any]) -> None:
    asyncio.run_coroutine_threadsafe(_send(tenant_id, message), _loop(os.getpid())).result()


def announce_journal(*, tenant_id: UUID, **kwargs: Any) -> None:
    """No answer waits for this, and a burst of entries is announced once."""
    if tenant_id not in _announcing:
        _announcing.add(tenant_id)
        asyncio.run_coroutine_threadsafe(_announce(tenant_id), _loop(os.getpid()))


async def _announce(tenant_id: UUID) -> None:
    await asyncio.sleep(GATHER_SECONDS)
    _announcing.discard(tenant_id)
    await _send(tenant_id, {"type": "journal.grew"})


async def _send(tenant_id: UUID, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group_of(tenant_id), message)
    except (RedisError, OSError) as error:
        logger.warning("A live update was not sent: %s", error)


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """The layer keeps a connection for each loop, and `async_to_sync` would make a new loop for each push."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
    return loop
