"""How the migrations that a database has had compare with those of this release. Django must have been set up."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from brainhub.runtime.database import KEEPALIVE, connect
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation

Migration = tuple[str, str]  # The app's label and the migration's name.


@dataclass(frozen=True, slots=True)
class Standing:
    applied: frozenset[Migration]
    pending: frozenset[Migration]
    unknown: frozenset[Migration]

    def refuse_newer(self, what: str = "The database") -> None:
        if self.unknown:
            raise RuntimeProblem(
                f"{what} comes from a newer release of Brainhub: it has had the migration "
                f"{'.'.join(min(self.unknown))}, which this release does not know. Nothing was changed. "
                "Install the newer release, or restore a backup from before the upgrade."
            )


def standing_of(applied: Collection[Migration]) -> Standing:
    known, had = frozenset(_loader().graph.nodes), frozenset(applied)
    return Standing(applied=had, pending=known - had, unknown=had - known)


def database_standing() -> Standing:
    """Whether the database is behind this release, or ahead of it."""
    return standing_of(MigrationRecorder(connection).applied_migrations())


def models_after(applied: Collection[Migration]) -> list[type[Model]]:
    """The models as these migrations left them, with Django's record of migrations."""
    state = _loader().project_state(sorted(applied))
    return [*state.apps.get_models(), MigrationRecorder.Migration]


@contextmanager
def schema_lock(installation: Installation, *, shared: bool = False) -> Iterator[None]:
    """Wait until nobody, on any machine, is changing the tables. Backups share the lock; an upgrade has it alone."""
    function = "pg_advisory_lock_shared" if shared else "pg_advisory_lock"
    with connect(installation) as holder:
        holder.execute(KEEPALIVE)
        holder.execute("SET statement_timeout = 0; SET lock_timeout = 0; SET idle_session_timeout = 0")
        holder.execute(f"SELECT {function}(hashtext('brainhub schema'))")
        yield


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None, replace_migrations=False)
