import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from urllib.parse import quote

import pytest
from django.db.utils import ConnectionHandler

from brainhub.runtime.database import connect, prepare_database
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation


@pytest.fixture
def supplied():
    """Makes installations whose DATABASE_URL names a bare database on this run's server."""
    embedded = Installation.from_env()
    host = quote(str(embedded.postgres_sockets), safe="")
    with connect(embedded, user="postgres") as admin:
        admin.execute("CREATE ROLE plain LOGIN; CREATE ROLE bypasser LOGIN BYPASSRLS")
        admin.execute("CREATE DATABASE supplied OWNER plain TEMPLATE template0")
        yield lambda role, name="supplied": replace(embedded, external_database_url=f"postgres://{role}@{host}/{name}")
        admin.execute("DROP DATABASE supplied WITH (FORCE)")
        admin.execute("DROP ROLE plain, bypasser")


def test_a_superuser_is_bound_by_row_level_security_even_in_manage_py(supplied, pytestconfig):
    script = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("CREATE TABLE secrets AS SELECT '[1]'::vector AS embedding")
    cursor.execute("ALTER TABLE secrets ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
    print(len(cursor.execute("SELECT * FROM secrets").fetchall()), "rows")
"""
    output = subprocess.check_output(
        [sys.executable, pytestconfig.rootpath / "manage.py", "shell", "--no-imports", "--command", script],
        env=os.environ | {"DATABASE_URL": supplied("postgres").external_database_url},
        text=True,
    )

    assert output == "0 rows\n"


def test_a_role_that_bypasses_row_level_security_is_refused_with_advice(supplied, django_db_blocker):
    with pytest.raises(RuntimeProblem, match='ALTER ROLE "bypasser"'):
        prepare_database(supplied("bypasser"))

    connection = ConnectionHandler({"default": supplied("bypasser").database})["default"]
    with django_db_blocker.unblock(), closing(connection), pytest.raises(RuntimeProblem, match="bypasses"):
        connection.ensure_connection()


def test_the_server_is_asked_to_notice_a_vanished_machine_and_so_free_its_jobs(supplied, django_db_blocker):
    connection = ConnectionHandler({"default": supplied("plain").database})["default"]
    with django_db_blocker.unblock(), closing(connection), connection.cursor() as cursor:
        # Its source, since the value reads as 0 on a socket without TCP.
        cursor.execute("SELECT source FROM pg_settings WHERE name = 'tcp_keepalives_idle'")

        assert cursor.fetchone() == ("session",)


def test_a_plain_role_is_told_how_to_get_pgvector_and_then_works(supplied):
    with pytest.raises(RuntimeProblem, match="CREATE EXTENSION vector"):
        prepare_database(supplied("plain"))
    with connect(supplied("postgres")) as admin:
        admin.execute("CREATE EXTENSION vector")

    prepare_database(supplied("plain"))


def test_a_missing_database_is_named(supplied):
    with pytest.raises(RuntimeProblem, match=r'DATABASE_URL.*"elsewhere" does not exist'):
        prepare_database(supplied("plain", "elsewhere"))
