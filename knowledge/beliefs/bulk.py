"""Writes of many rows, sent as one JSON text. `bulk_create` spends most of its time on instances and parameters."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

from brainhub.tenants.scope import current_tenant_id

BATCH = 20_000

Item = TypeVar("Item")
Row = Mapping[str, Any]  # By column.


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def insert(model: type[models.Model], rows: Iterable[Row]) -> None:
    """Every row has the same columns, among them all that cannot be null. The tenant is added."""
    table = model._meta.db_table
    for batch in batches(rows):
        columns = ", ".join(f'"{name}"' for name in batch[0])
        query = f"INSERT INTO {table} (tenant_id, {columns}) SELECT %s, {columns} FROM {_given(table)}"
        _execute(query, [current_tenant_id()], batch)


def update(model: type[models.Model], rows: Iterable[Row]) -> None:
    """Every row has an `id`, and the same other columns."""
    table = model._meta.db_table
    for batch in batches(rows):
        changes = ", ".join(f'"{name}" = given."{name}"' for name in batch[0] if name != "id")
        query = f"UPDATE {table} own SET {changes} FROM {_given(table)} WHERE own.id = given.id"
        _execute(query, [], batch)


def analyse(*changed: type[models.Model]) -> None:
    """After many inserts, or the rest of the transaction is planned for the tables as they were."""
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in changed)}")


def _given(table: str) -> str:
    return f"json_populate_recordset(null::{table}, %s::json) given"


def _execute(query: str, parameters: list[Any], batch: list[Row]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(query, [*parameters, json.dumps(batch, ensure_ascii=False, default=str)])
