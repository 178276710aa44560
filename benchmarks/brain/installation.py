"""An installation that lasts for one run, with its own PostgreSQL and Valkey."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from brainhub.cli.support import django_ready
from brainhub.runtime.database import prepare_database
from brainhub.runtime.embedded import claim_home, embedded_services
from brainhub.runtime.installation import Installation
from brainhub.runtime.schema import migrate
from tests.plugins.services import without_settings


@contextmanager
def temporary_installation() -> Iterator[Installation]:
    for name in os.environ.keys() - without_settings(os.environ).keys():
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="brainhub-benchmark-") as home:
        os.environ.update(BRAINHUB_HOME=home, DJANGO_SETTINGS_MODULE="brainhub.settings")
        installation = Installation.from_env()
        with claim_home(installation), embedded_services(installation, durable=False):
            prepare_database(installation)
            with django_ready(migrated=False):
                migrate()
                yield installation
