import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from django.db import connection

from brainhub.runtime.database import connect, prepare_database
from brainhub.runtime.installation import Installation

MANAGE = Path(__file__).parents[2] / "manage.py"
DJANGOS_OWN = re.compile("django_migrations|auth_group_permissions")
STRUCTURE = """
    SELECT concat_ws(' ', table_name, column_name, udt_name, character_maximum_length, is_nullable, column_default,
        collation_name) FROM information_schema.columns WHERE table_schema = 'public'
    UNION SELECT regexp_replace(indexdef, 'INDEX \\S+', 'INDEX') FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT concat_ws(' ', conrelid::regclass, pg_get_constraintdef(oid)) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace
    UNION SELECT concat_ws(' ', tablename, cmd, qual) FROM pg_policies
    UNION SELECT relname FROM pg_class WHERE relforcerowsecurity
"""


@pytest.fixture
def scratch():
    own = Installation.from_env()
    url = f"postgresql://postgres@{quote(str(own.postgres_sockets), safe='')}/migrated"
    with connect(own, user="postgres") as admin:
        admin.execute("CREATE DATABASE migrated TEMPLATE template0")
        yield {**os.environ, "DATABASE_URL": url}
        admin.execute("DROP DATABASE migrated WITH (FORCE)")


def test_the_migrations_lead_to_the_tables_that_a_new_installation_gets_at_once(db, scratch):
    installation = Installation.from_env(scratch)
    prepare_database(installation)
    subprocess.run([sys.executable, MANAGE, "migrate", "--skip-checks", "-v0"], env=scratch, check=True)

    with connect(installation) as database, connection.cursor() as cursor:
        migrated = {row for (row,) in database.execute(STRUCTURE) if not DJANGOS_OWN.search(row)}
        cursor.execute(STRUCTURE)
        created = {row for (row,) in cursor.fetchall() if not DJANGOS_OWN.search(row)}

    assert len(created) > 500
    assert migrated == created
