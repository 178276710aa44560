"""Pushes to a tenant's open pages. A push may be lost: what matters is read from the journal."""

import logging
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

logger = logging.getLogger(__name__)


def group_of(tenant_id: UUID) -> str:
    return f"live.{tenant_id}"


def push(tenant_id: UUID, message: dict[str, Any]) -> None:
    try:
        async_to_sync(get_channel_layer().group_send)(group_of(tenant_id), message)
    except (RedisError, OSError) as error:
        logger.warning("A live update was not sent: %s", error)


def announce_journal(*, tenant_id: UUID, **kwargs: Any) -> None:
    push(tenant_id, {"type": "journal.grew"})
