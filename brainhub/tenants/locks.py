"""Claims on work that spans several transactions."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.db import DatabaseError, connection


@contextmanager
def claim(work_id: UUID, *, wait: bool = False) -> Iterator[bool]:
    """Whether the caller has the work to itself. PostgreSQL frees a dead process's claims, so they need no timeout."""
    key = [work_id.int >> 65]
    with connection.cursor() as cursor:
        cursor.execute("SELECT true FROM pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", key)
        [claimed] = cursor.fetchone()
    try:
        yield claimed
    finally:
        if claimed:
            with suppress(DatabaseError), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", key)
