"""Claims on work that spans several transactions, and long waits that must not use up the connections."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from uuid import UUID

from django.db import DatabaseError, connection

_is_claiming: ContextVar[bool] = ContextVar("claiming", default=False)


@contextmanager
def claim(work_id: UUID, *, wait: bool = False) -> Iterator[bool]:
    """Whether the caller has the work to itself. PostgreSQL frees a dead process's claims, so they need no timeout."""
    key = [work_id.int >> 65]
    with connection.cursor() as cursor:
        cursor.execute("SELECT true FROM pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", key)
        [claimed] = cursor.fetchone()
    token = _is_claiming.set(claimed or _is_claiming.get())
    try:
        yield claimed
    finally:
        _is_claiming.reset(token)
        if claimed:
            with suppress(DatabaseError), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", key)


@contextmanager
def long_wait() -> Iterator[bool]:
    """Whether the caller may wait for another server. It gives its pooled connection back meanwhile.

    A claim or a transaction cannot let go of its connection, so such waits may take only half of the pool.
    """
    if not (pool := getattr(connection, "pool", None)):
        yield True
    elif not (_is_claiming.get() or connection.in_atomic_block):
        connection.close()
        yield True
    elif (places := _places(pool.max_size)).acquire(blocking=False):
        try:
            yield True
        finally:
            places.release()
    else:
        yield False


@cache
def _places(pool_size: int) -> threading.Semaphore:
    return threading.Semaphore(max(1, pool_size // 2))
