"""Every tenant's rows, out of one snapshot and into new tables.

Not pg_dump: row-level security hides rows from it under an ordinary role, and it must be as new as the server.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedWriter
from typing import Any, cast
from zipfile import ZipFile

from django.db import connection
from django.db.models import Model
from psycopg.sql import SQL, Composed, Identifier

from brainhub.runtime.backup.archive import CHUNK, Table
from brainhub.runtime.database import Connection, connect
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation
from brainhub.runtime.postgres import SUPERUSER

TENANT_SETTING = "brainhub.tenant"
SESSION = """
    SET client_encoding = UTF8; SET datestyle = ISO; SET intervalstyle = postgres; SET extra_float_digits = 3;
    SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0
"""
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
COLUMNS = """
    SELECT attname, pg_get_serial_sequence(attrelid::regclass::text, attname) FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attname
"""
# Only under Brainhub's own policies do the tenants' rows add up to the table.
OWN_POLICIES = """
    SELECT bool_or(polname = 'tenant') AND bool_and(polname IN ('tenant', 'directory'))
        AND NOT row_security_active('tenants_tenant')
    FROM pg_policy WHERE polrelid = quote_ident(%s)::regclass
"""


@contextmanager
def reader(installation: Installation) -> Iterator[Connection]:
    """A connection that sees past row-level security if it may, which is quicker than going tenant by tenant."""
    with connect(installation, **({} if installation.external_database_url else {"user": SUPERUSER})) as database:
        database.execute(SESSION)
        database.execute("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield database


def table_names(database: Connection) -> list[str]:
    return [name for (name,) in database.execute(TABLES)]


def tables_of(models: Sequence[type[Model]]) -> set[str]:
    """Those of many-to-many fields too."""
    links = (cast(Any, field.remote_field).through for model in models for field in model._meta.local_many_to_many)
    return {model._meta.db_table for model in (*models, *links)}


def values_of(database: Connection, table: str, column: str) -> set[str]:
    query = SQL("SELECT {0} FROM {1} WHERE {0} <> ''").format(Identifier(column), Identifier(table))
    return {value for _ in _each_part(database, table) for (value,) in database.execute(query)}


def dump_table(database: Connection, name: str, archive: ZipFile) -> Table:
    sequences = dict(database.execute(COLUMNS, [name]).fetchall())
    table = Table(name=name, columns=list(sequences), rows=0, counters={})
    query = SQL("COPY (SELECT {} FROM {}) TO STDOUT").format(_listed(table.columns), Identifier(name))
    with BufferedWriter(cast(Any, archive.open(table.entry, "w", force_zip64=True)), CHUNK) as entry:
        for _ in _each_part(database, name):
            with database.cursor() as cursor:
                with cursor.copy(query) as copy:
                    entry.writelines(copy)
                table.rows += cursor.rowcount
    for column, sequence in sequences.items():
        if sequence:
            for (last,) in database.execute(f"SELECT last_value FROM {sequence} WHERE is_called"):  # Already quoted.
                table.counters[column] = last
    return table


def load_tables(models: Sequence[type[Model]], tables: Sequence[Table], archive: ZipFile) -> None:
    """Create and fill the tables as the application's role, in one transaction."""
    if odd := tables_of(models) ^ {table.name for table in tables}:
        raise RuntimeProblem(f"The backup's tables do not match its migrations, beginning with {min(odd)}.")
    with connection.schema_editor() as editor:
        connection.connection.execute(SESSION)
        for model in models:
            editor.create_model(model)
        for table in tables:
            _load_table(connection.connection, table, archive)
        # Django adds indexes, foreign keys and policies on leaving. A policy would hide rows from a key's check.
        editor.deferred_sql.sort(key=lambda statement: "ROW LEVEL SECURITY" in str(statement))


def _load_table(database: Connection, table: Table, archive: ZipFile) -> None:
    query = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table.name), _listed(table.columns))
    with database.cursor() as cursor, archive.open(table.entry) as entry:
        with cursor.copy(query) as copy:
            while chunk := entry.read(CHUNK):
                copy.write(chunk)
        if cursor.rowcount != table.rows:
            raise RuntimeProblem(f"The backup is damaged: {table.name} has {cursor.rowcount} rows, not {table.rows}.")
    for column, last in table.counters.items():
        database.execute("SELECT setval(pg_get_serial_sequence(quote_ident(%s), %s), %s)", [table.name, column, last])
    database.execute(SQL("ANALYZE {}").format(Identifier(table.name)))


def _each_part(database: Connection, table: str) -> Iterator[None]:
    """Pauses once if the whole table is in view, and otherwise once in the scope of each tenant."""
    [(bound,)] = database.execute("SELECT row_security_active(quote_ident(%s))", [table])
    if not bound:
        yield
        return
    [(own_policies,)] = database.execute(OWN_POLICIES, [table])
    if not own_policies:
        raise RuntimeProblem(
            f"Row-level security could hide rows of {table} from the backup, because its policies are not "
            "Brainhub's own. Run the backup with a superuser in DATABASE_URL."
        )
    for (tenant,) in database.execute("SELECT id::text FROM tenants_tenant"):
        database.execute("SELECT set_config(%s, %s, true)", [TENANT_SETTING, tenant])
        yield


def _listed(columns: Sequence[str]) -> Composed:
    return SQL(", ").join(map(Identifier, columns))
