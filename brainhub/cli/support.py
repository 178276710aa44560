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
        if migrated:
            require_current_schema()
        yield
    except ValidationError as error:
        raise RuntimeProblem(" ".join(error.messages)) from error
    finally:
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


def require_current_schema() -> None:
    """Refuse a database that is ahead of this release, or behind it."""
    if count := pending_migrations():
        raise RuntimeProblem(
            f"The database lacks {count} of its migrations. Start `brainhub up`, or run `brainhub migrate`."
        )


def pending_migrations() -> int:
    """How far the database is behind this release. One that is ahead is refused."""
    from brainhub.runtime.history import database_standing

    standing = database_standing()
    standing.refuse_newer()
    return len(standing.pending)
