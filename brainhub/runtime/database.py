"""Making a database fit for Brainhub: pgvector, and a role that row-level security binds."""

from typing import Any

import psycopg
from psycopg import sql

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import APPLICATION_ROLE, DATABASE_NAME, Installation
from brainhub.runtime.postgres import SUPERUSER

ASSUMED_ROLE = "brainhub_app"  # What a superuser in DATABASE_URL steps down to.
OLDEST_PGVECTOR = (0, 8)
DJANGO_OPTIONS = {"assume_role", "isolation_level", "pool", "server_side_binding"}
# The server then frees the locks of a machine that has vanished within half a minute, instead of two hours.
KEEPALIVE = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"

Connection = psycopg.Connection[Any]


def connect(installation: Installation, **overrides: str) -> Connection:
    """Connect as the application would, but without Django."""
    entry = installation.database
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    parameters = {name: entry[key] for key, name in names.items() if entry.get(key)}
    options = {name: value for name, value in entry["OPTIONS"].items() if name not in DJANGO_OPTIONS}
    try:
        return psycopg.connect(autocommit=True, **{"connect_timeout": 5, **parameters, **options, **overrides})
    except psycopg.Error as error:
        if installation.external_database_url:
            raise RuntimeProblem(f"The database in DATABASE_URL cannot be reached: {error}".strip()) from error
        raise RuntimeProblem(
            f"The database in {installation.home} is not running. "
            "Start `brainhub up` with the same BRAINHUB_HOME, and leave it running."
        ) from error


def prepare_database(installation: Installation) -> None:
    """Do all that has to come before the migrations, or refuse a database that cannot keep tenants apart."""
    if not installation.external_database_url:
        _create_embedded_database(installation)
    with connect(installation) as connection:
        use_plain_role(connection)
        if _value(connection, "SHOW server_encoding") != "UTF8":
            raise RuntimeProblem("The database must be encoded in UTF-8. Create it with ENCODING 'UTF8'.")
        _install_pgvector(connection)
        check_pgvector(connection)


def use_plain_role(connection: Connection) -> None:
    """Step down from a superuser, and refuse any other role that row-level security does not bind."""
    if is_superuser(connection):
        if not _is_provisioned(connection):
            _provision(connection)
        connection.execute(sql.SQL("SET ROLE {}").format(sql.Identifier(ASSUMED_ROLE)))
    check_role(connection)


def is_superuser(connection: Connection) -> bool:
    return _value(connection, "SELECT rolsuper FROM pg_roles WHERE rolname = current_user")


def check_role(connection: Connection) -> str:
    role = _value(connection, "SELECT current_user")
    if _value(connection, "SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = current_user"):
        raise RuntimeProblem(
            f"The database role {role} bypasses row-level security, so tenants would see each other's data. "
            f'Name another role in DATABASE_URL, or run: ALTER ROLE "{role}" NOSUPERUSER NOBYPASSRLS;'
        )
    return role


def check_pgvector(connection: Connection) -> str:
    version = _value(connection, "SELECT extversion FROM pg_extension WHERE extname = 'vector'")
    if version is None:
        raise RuntimeProblem("The database lacks pgvector. As a superuser, run in it: CREATE EXTENSION vector;")
    if tuple(map(int, version.split(".")[:2])) < OLDEST_PGVECTOR:
        raise RuntimeProblem(
            f"pgvector {version} is too old. Install 0.8 or later, then: ALTER EXTENSION vector UPDATE;"
        )
    return version


def _create_embedded_database(installation: Installation) -> None:
    role, database = sql.Identifier(APPLICATION_ROLE), sql.Identifier(DATABASE_NAME)
    with connect(installation, user=SUPERUSER, dbname="template1") as connection:
        # Only a superuser may add it, so it goes into the template of every database, the tests' included.
        _install_pgvector(connection)
        if not _value(connection, "SELECT to_regrole(%s)", APPLICATION_ROLE):
            connection.execute(sql.SQL("CREATE ROLE {} LOGIN CREATEDB").format(role))
        if not _value(connection, "SELECT true FROM pg_database WHERE datname = %s", DATABASE_NAME):
            connection.execute(sql.SQL("CREATE DATABASE {} OWNER {}").format(database, role))


def _install_pgvector(connection: Connection) -> None:
    try:
        connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except psycopg.Error as error:
        raise RuntimeProblem(
            f"pgvector could not be added to the database: {error.diag.message_primary}. "
            "Install pgvector on the server, and as a superuser run in this database: CREATE EXTENSION vector;"
        ) from error


def _is_provisioned(connection: Connection) -> bool:
    query = "SELECT has_database_privilege(oid, current_database(), 'CREATE') FROM pg_roles WHERE rolname = %s"
    return bool(_value(connection, query, ASSUMED_ROLE))


def _provision(connection: Connection) -> None:
    role, database = sql.Identifier(ASSUMED_ROLE), sql.Identifier(connection.info.dbname)
    with connection.transaction():
        # A pool opens several connections at once.
        connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [ASSUMED_ROLE])
        _install_pgvector(connection)
        if not _value(connection, "SELECT true FROM pg_roles WHERE rolname = %s", ASSUMED_ROLE):
            connection.execute(sql.SQL("CREATE ROLE {} NOLOGIN").format(role))
        connection.execute(sql.SQL("GRANT ALL ON SCHEMA public TO {}").format(role))
        connection.execute(sql.SQL("GRANT ALL ON DATABASE {} TO {}").format(database, role))


def _value(connection: Connection, query: str, *parameters: str) -> Any:
    row = connection.execute(query, parameters or None).fetchone()
    return row[0] if row else None
