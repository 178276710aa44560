"""Tells the worker that a tenant may have something to send. A lost ring only delays it until the next sweep."""

import logging
import time
from collections.abc import Iterator
from functools import cache
from typing import Any
from uuid import UUID

from django.conf import settings
from redis import Redis, RedisError

logger = logging.getLogger(__name__)

CHANNEL = "brainhub.webhooks"
GATHER_SECONDS = 0.25


@cache
def _valkey() -> Redis:
    return Redis.from_url(str(settings.CACHES["default"]["LOCATION"]), socket_timeout=2, socket_connect_timeout=2)


def ring(*, tenant_id: UUID, **kwargs: Any) -> None:
    """It does not ask whether the tenant has webhooks: that would cost more than ringing."""
    try:
        _valkey().publish(CHANNEL, str(tenant_id))
    except RedisError as error:
        logger.warning("The sender of webhooks was not woken: %s", error)


def rings() -> Iterator[set[UUID]]:
    """The tenants that rang, gathered so that a burst costs one look. Raises `RedisError` when Valkey goes away."""
    with _valkey().pubsub(ignore_subscribe_messages=True) as line:
        line.subscribe(CHANNEL)
        while True:
            heard, until = set(), time.monotonic() + GATHER_SECONDS
            while (left := until - time.monotonic()) > 0:
                if message := line.get_message(timeout=left):
                    heard.add(UUID(message["data"].decode()))
            if heard:
                yield heard
