"""What a command needs before it can call the application's services."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation


@contextmanager
def django_ready(*, migrated: bool = True) -> Iterator[None]:
    """Set Django up against the running installation, as a decorator or a block. Refusals become plain errors."""
    import django
    from django.core.exceptions import ImproperlyConfigured, ValidationError
    from django.db import connection

    from brainhub.runtime.database import connect, use_plain_role

    # Asked first, because Django's pool would wait half a minute and then hide the cause.
    with connect(Installation.from_env()) as probe:
        use_plain_role(probe)
    os.environ["DJANGO_SETTINGS_MODULE"] = "brainhub.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise RuntimeProblem(str(error)) from error
    try:
        if migrated and (count := pending_migrations()):
            raise RuntimeProblem(f"The database lacks {count} of its migrations. Start `brainhub up` to apply them.")
        yield
    except ValidationError as error:
        raise RuntimeProblem(" ".join(error.messages)) from error
    finally:
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


def pending_migrations() -> int:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))
