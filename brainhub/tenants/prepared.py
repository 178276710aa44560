"""Querysets that are compiled once. For the answer path, where compiling would cost several times the query."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from inspect import signature
from types import SimpleNamespace
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models

from brainhub.tenants.scope import current_tenant_id, tenant_scope

Row = TypeVar("Row")

_ANY_TENANT = UUID(int=1)


class Slot(models.Expression):
    """Stands for an argument while the queryset is built."""

    output_field: Any = models.Field()

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class prepared(Generic[Row]):
    """Turns a function that builds a queryset into one that returns its rows.

    The function runs once, so it must use its arguments only as the values of look-ups. They reach the driver as given.
    """

    def __init__(self, build: Callable[..., models.QuerySet[Any, Row]]) -> None:
        self._build = build

    def __call__(self, *arguments: Any) -> list[Row]:
        queryset, compiled, sql, parameters = self._compiled
        tenant_id = current_tenant_id()
        values = [
            arguments[each.position] if isinstance(each, Slot) else tenant_id if each == _ANY_TENANT else each
            for each in parameters
        ]
        compiler = copy(compiled)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, values)
        query = copy(queryset.query)
        query.get_compiler = lambda *args, **kwargs: compiler
        # Copying the queryset itself would run it.
        stand_in = SimpleNamespace(**vars(queryset), query=query, db=DEFAULT_DB_ALIAS)
        return list(queryset._iterable_class(stand_in))

    def first(self, *arguments: Any) -> Row | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, Any]:
        with tenant_scope(_ANY_TENANT):
            queryset = self._build(*map(Slot, range(len(signature(self._build).parameters))))
            compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
            sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_rest in compiler.select[: compiler.col_count]])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, sql, parameters
