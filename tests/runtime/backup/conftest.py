from urllib.parse import quote

import pytest

from brainhub.runtime.database import connect
from brainhub.runtime.installation import Installation


@pytest.fixture
def outside_url():
    """An empty database on this run's server, whose owner is an ordinary role."""
    own = Installation.from_env()
    with connect(own, user="postgres") as admin:
        admin.execute("CREATE ROLE keeper LOGIN")
        admin.execute("CREATE DATABASE outside OWNER keeper")
        yield f"postgresql://keeper@{quote(str(own.postgres_sockets), safe='')}/outside"
        admin.execute("DROP DATABASE outside WITH (FORCE)")
        admin.execute("DROP ROLE keeper")
