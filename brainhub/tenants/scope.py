"""Whose data the running code may see. PostgreSQL is told with every statement, and its policies do the rest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

SETTING = "brainhub.tenant"

_tenant_id: ContextVar[UUID | None] = ContextVar("tenant_id", default=None)


class NoTenant(RuntimeError):
    """A tenant's table was queried outside `tenant_scope`."""


@contextmanager
def tenant_scope(tenant_id: UUID | None) -> Iterator[None]:
    """Enters a tenant, or with None leaves all. It holds no connection and opens no transaction."""
    token = _tenant_id.set(None if tenant_id is None else UUID(str(tenant_id)))
    try:
        yield
    finally:
        _tenant_id.reset(token)


def scoped_tenant_id() -> UUID | None:
    return _tenant_id.get()


def current_tenant_id() -> UUID:
    if (tenant_id := _tenant_id.get()) is None:
        raise NoTenant("Enter tenant_scope() first.")
    return tenant_id


def tenant_lock(name: str) -> None:
    """Waits for this tenant's lock of that name, and holds it until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"{current_tenant_id()}:{name}"])


def watch_connection(*, connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if _stamp not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _stamp)


def _stamp(execute: Callable[..., Any], sql: Any, params: Any, many: bool, context: dict[str, Any]) -> Any:
    """Sends the tenant in the same round trip as the statement, so a pooled connection never remembers one."""
    tenant_id = _tenant_id.get()
    in_transaction = context["connection"].in_atomic_block
    # After an error PostgreSQL accepts nothing but a rollback, and some DDL refuses to share a message.
    if str(sql).startswith("ROLLBACK") or not (tenant_id or in_transaction):
        return execute(sql, params, many, context)

    stamp = f"SET LOCAL {SETTING} = '{tenant_id or ''}'"
    cursor = context["cursor"].cursor
    if many:
        # A batch takes one statement only, and sees the tenant only inside a transaction.
        context["connection"].connection.execute(stamp)
        return execute(sql, params, many, context)
    result = execute(f"{stamp}; {sql}", params, many, context)
    cursor.nextset()
    return result
