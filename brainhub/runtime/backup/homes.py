"""Getting a home ready to be backed up or restored. Nothing here needs Django."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from brainhub.runtime.database import connect, prepare_database
from brainhub.runtime.doctor import check_storage
from brainhub.runtime.embedded import claim_home
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import write_private
from brainhub.runtime.installation import Installation
from brainhub.runtime.postgres import Postgres
from brainhub.runtime.programs import fetch_programs


@contextmanager
def home_to_back_up(installation: Installation) -> Iterator[None]:
    """Use the database that is running, or run the embedded one for the length of the block."""
    if not (installation.external_database_url or (installation.home / "postgres" / "data").exists()):
        raise RuntimeProblem(f"There is nothing to back up in {installation.home}. Check BRAINHUB_HOME.")
    # Django would make up a new key, with which nothing in the backup could be unsealed.
    if not (installation.configured_secret_key or (installation.home / "secret-key").exists()):
        raise RuntimeProblem(
            f"{installation.home} holds no secret key. Set BRAINHUB_SECRET_KEY or BRAINHUB_HOME as the server has them."
        )
    with ExitStack() as stack:
        if not (installation.external_database_url or _is_reachable(installation)):
            stack.enter_context(claim_home(installation))
            stack.enter_context(_postgres(installation))
        yield


@contextmanager
def home_to_restore(installation: Installation, *, secret_key: str, source: Path) -> Iterator[None]:
    """Give an empty home its secret key and an empty database. If the block fails, the home is empty again."""
    _refuse_other_key(installation, secret_key)
    kept = _refuse_used_home(installation, source)
    check_storage(installation)
    with ExitStack() as undo:
        with claim_home(installation), ExitStack() as stack:
            undo.callback(_empty, installation.home, kept)  # Only now is it certain that nobody else is filling it.
            if installation.external_database_url:
                _refuse_used_database(installation)
            else:
                stack.enter_context(_postgres(installation))
            prepare_database(installation)
            write_private(installation.home / "secret-key", secret_key)
            yield
        undo.pop_all()


@contextmanager
def _postgres(installation: Installation) -> Iterator[None]:
    postgres = Postgres(installation, fetch_programs(installation))
    try:
        postgres.start()
        yield
    finally:
        postgres.stop()


def _is_reachable(installation: Installation) -> bool:
    try:
        connect(installation).close()
    except RuntimeProblem:
        return False
    return True


def _refuse_other_key(installation: Installation, secret_key: str) -> None:
    # A key with spaces around it would not come back from the home's file as it is.
    if (installation.configured_secret_key or secret_key.strip()) != secret_key:
        raise RuntimeProblem(
            "BRAINHUB_SECRET_KEY is not the key that the backup was made with, so its sealed secrets would be "
            "unreadable. Unset it, or set it to the secret_key in the backup's manifest.json."
        )


def _refuse_used_home(installation: Installation, source: Path) -> set[Path]:
    """Returns what may lie in an empty home: the backup itself, the cache and the lost+found of a new disk."""
    home = installation.home
    entries = set(home.iterdir()) if home.exists() else set()
    kept = entries & {source.resolve(), installation.cache, home / "lost+found"}
    if used := [entry.name for entry in entries - kept if not entry.is_dir() or any(entry.iterdir())]:
        raise RuntimeProblem(
            f"{home} is not empty: it holds {', '.join(sorted(used)[:5])}. Nothing was changed. "
            "Stop Brainhub and move that folder aside, or set BRAINHUB_HOME to a new one."
        )
    return kept | {installation.cache}


def _refuse_used_database(installation: Installation) -> None:
    with connect(installation) as database:
        found = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()").fetchone()
    if found:
        raise RuntimeProblem(
            f"The database in DATABASE_URL is not empty: it holds the table {found[0]}. Nothing was changed. "
            "Restore into a new database."
        )


def _empty(home: Path, kept: set[Path]) -> None:
    for entry in set(home.iterdir()) - kept:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
