"""Row-level security as a model constraint, so that `makemigrations` writes the policy of every new table."""

from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import models
from django.db.backends.ddl_references import Statement, Table
from django.db.models.sql import Query

from brainhub.tenants.scope import SETTING, current_tenant_id

# The scope in which `directory` may read, and only read, the few tables that allow it.
DIRECTORY = UUID(int=0)

_M = TypeVar("_M", bound=models.Model)
_SCOPE = f"NULLIF(current_setting('{SETTING}', true), '')::uuid"


class TenantPolicy(models.BaseConstraint):
    def __init__(self, *, name: str, directory: bool = False) -> None:
        super().__init__(name=name)
        self.directory = directory

    def create_sql(self, model: Any, schema_editor: Any) -> Any:
        sql = (
            "ALTER TABLE %(table)s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; "
            f"CREATE POLICY tenant ON %(table)s USING (tenant_id = (SELECT {_SCOPE}))"
        )
        if self.directory:
            sql += f"; CREATE POLICY directory ON %(table)s FOR SELECT USING ((SELECT {_SCOPE}) = '{DIRECTORY}')"
        return Statement(sql, table=Table(model._meta.db_table, schema_editor.quote_name))

    def constraint_sql(self, model: Any, schema_editor: Any) -> Any:
        # A policy cannot stand inside CREATE TABLE.
        schema_editor.deferred_sql.append(self.create_sql(model, schema_editor))

    def remove_sql(self, model: Any, schema_editor: Any) -> Any:
        sql = "DROP POLICY tenant ON %(table)s; DROP POLICY IF EXISTS directory ON %(table)s"
        return Statement(sql, table=Table(model._meta.db_table, schema_editor.quote_name))

    def validate(self, *args: Any, **kwargs: Any) -> None:
        """Nothing that a user enters can break the policy."""

    def deconstruct(self) -> Any:
        path, args, kwargs = super().deconstruct()
        return path, args, {**kwargs, "directory": True} if self.directory else kwargs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TenantPolicy) and self.deconstruct() == other.deconstruct()


class CurrentTenant(models.Expression):
    """The tenant in scope when the query runs, so that a queryset can be built at import time."""

    output_field = models.UUIDField()

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [current_tenant_id()]


class TenantManager(models.Manager[_M]):
    """Raises where the policy alone would silently return nothing."""

    def get_queryset(self) -> Any:
        rows = super().get_queryset()
        rows.query = _scoped(self.model).chain()
        return rows


@cache
def _scoped(model: type[models.Model]) -> Query:
    """Copying this is several times quicker than building it, which every query would do."""
    return models.QuerySet(model).filter(tenant_id=CurrentTenant()).query
