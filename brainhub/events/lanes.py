"""The lines in which tenants wait for a worker. A tenant stands in each at most once, however many jobs it has."""

import time
from enum import StrEnum
from functools import cache
from typing import cast
from uuid import UUID

from django.conf import settings
from redis import Redis

WAIT_SECONDS = 1


class Lane(StrEnum):
    """Each has threads of its own, so that no job waits behind one of another lane."""

    CHAT = "chat"  # A conversation waits for it.
    INTAKE = "intake"  # Documents, imports, exports and training.
    PERIODIC = "periodic"  # Upkeep, such as the brain's flows.


def line_join(lane: Lane, tenant_id: UUID) -> None:
    _valkey().zadd(_key(lane), {str(tenant_id): time.time()}, nx=True)


def line_next(lane: Lane) -> UUID | None:
    """Takes out the tenant that has waited longest, or gives None after a moment."""
    found = cast(tuple[bytes, bytes, float] | None, _valkey().bzpopmin(_key(lane), WAIT_SECONDS))
    return UUID(found[1].decode()) if found else None


def _key(lane: Lane) -> str:
    return f"brainhub.lane.{lane}"


@cache
def _valkey() -> Redis:
    return Redis.from_url(str(settings.CACHES["default"]["LOCATION"]), socket_timeout=5, socket_connect_timeout=2)
