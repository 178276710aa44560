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


def group_of(tenant_id: UUID) -> str:
    return f"live.{tenant_id}"


def push(tenant_id: UUID, message: dict[str, Any]) -> None:
    sending = get_channel_layer().group_send(group_of(tenant_id), message)
    try:
        asyncio.run_coroutine_threadsafe(sending, _loop(os.getpid())).result()
    except (RedisError, OSError) as error:
        logger.warning("A live update was not sent: %s", error)


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """The layer keeps a connection for each loop, and `async_to_sync` would make a new loop for each push."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
    return loop


def announce_journal(*, tenant_id: UUID, **kwargs: Any) -> None:
    push(tenant_id, {"type": "journal.grew"})
