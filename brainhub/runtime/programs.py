"""PostgreSQL, pgvector and Valkey, fetched from conda-forge into the cache."""

import asyncio
import hashlib
import os
import platform
import shutil
import stat
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import own_folder
from brainhub.runtime.installation import Installation

POSTGRES_MAJOR = 18  # For new homes. An older home stays with the major version that wrote its data.
OLDEST_MAJOR = 17
PROGRAMS = ("bin/postgres", "bin/initdb", "bin/valkey-server")
FINISHED = "finished"  # Written last, so that an interrupted download is never taken for a whole one.
SHARED_FOLDERS = (Path("/var/cache"), Path("/var/tmp"), Path("/tmp"))


def postgres_major(installation: Installation) -> int:
    record = installation.home / "postgres" / "data" / "PG_VERSION"
    if installation.external_database_url or not record.exists():
        return POSTGRES_MAJOR
    major = record.read_text(encoding="ascii", errors="replace").strip()
    if not (major.isdigit() and OLDEST_MAJOR <= int(major) <= POSTGRES_MAJOR):
        raise RuntimeProblem(
            f"The data in {record.parent} is PostgreSQL {major}'s, and this Brainhub runs {OLDEST_MAJOR} to "
            f"{POSTGRES_MAJOR}. Use the release of Brainhub that wrote it."
        )
    return int(major)


def packages(installation: Installation) -> tuple[str, ...]:
    return (f"postgresql {postgres_major(installation)}.*", "pgvector >=0.8,<0.9", "valkey-server 9.*")


def cached_prefix(installation: Installation) -> Path:
    """Each set of packages has a folder of its own, so homes of different ages share one cache."""
    digest = hashlib.sha256(repr((packages(installation), platform.machine())).encode()).hexdigest()
    return installation.cache / f"programs-{digest[:8]}"


def needs_programs(installation: Installation) -> bool:
    return not (installation.external_database_url and installation.external_redis_url)


def has_programs(installation: Installation) -> bool:
    return is_installed(cached_prefix(installation)) and is_installed(programs_prefix(installation))


def is_installed(prefix: Path) -> bool:
    return all((prefix / name).exists() for name in (FINISHED, *PROGRAMS))


def programs_prefix(installation: Installation) -> Path:
    """Where the programs run from: the cache, unless root's cache is closed to the user that PostgreSQL runs as."""
    cached = cached_prefix(installation)
    if os.geteuid() != 0 or _open_to_everyone(cached):
        return cached
    for folder in filter(_can_hold_programs, SHARED_FOLDERS):
        return folder / "brainhub-programs" / cached.name
    raise RuntimeProblem("Under root, set BRAINHUB_CACHE to a folder that every user may enter, such as /opt/brainhub.")


def fetch_programs(installation: Installation) -> Path:
    """Make sure that the programs are there, and return their prefix. Only the first call needs the network."""
    cached = cached_prefix(installation)
    umask = os.umask(0o022)  # Another user may have to run them.
    try:
        _install_once(cached, lambda: _download(packages(installation), cached, installation.cache))
        prefix = programs_prefix(installation)
        if prefix != cached:
            own_folder(prefix.parent, mode=0o755)
            _install_once(prefix, lambda: _link_again(cached, prefix, installation.cache))
    finally:
        os.umask(umask)
    return prefix


def _install_once(prefix: Path, install: Callable[[], None]) -> None:
    if is_installed(prefix):
        return
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if not is_installed(prefix):
            # The programs have their prefix written into them, so they cannot be built aside and moved in.
            shutil.rmtree(prefix, ignore_errors=True)
            install()
            (prefix / FINISHED).touch()


def _download(wanted: tuple[str, ...], prefix: Path, cache: Path) -> None:
    import rattler  # Large, and needed only once.

    async def solve_and_install() -> None:
        records = await rattler.solve(
            [channel],
            wanted,
            gateway=rattler.Gateway(cache_dir=cache / "conda" / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=cache / "conda" / "packages", show_progress=True)

    channel = os.environ.get("BRAINHUB_CONDA_CHANNEL") or "conda-forge"
    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # rattler's errors share no narrower base.
        raise RuntimeProblem(
            f"PostgreSQL and Valkey could not be fetched from {channel}: {error}\n"
            "Check the network and try again, name a mirror in BRAINHUB_CONDA_CHANNEL, "
            "or use your own servers through DATABASE_URL and REDIS_URL."
        ) from error


def _link_again(source: Path, prefix: Path, cache: Path) -> None:
    """Install the packages of `source` a second time, from the files that were downloaded for it."""
    import rattler

    records: list[rattler.RepoDataRecord] = [
        rattler.PrefixRecord.from_path(path) for path in (source / "conda-meta").glob("*.json")
    ]
    try:
        asyncio.run(rattler.install(records, prefix, cache_dir=cache / "conda" / "packages", show_progress=False))
    except Exception as error:
        raise RuntimeProblem(f"PostgreSQL could not be installed in {prefix}: {error}") from error


def _open_to_everyone(path: Path) -> bool:
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in (path, *path.parents) if folder.exists())


def _can_hold_programs(folder: Path) -> bool:
    no_execution = getattr(os, "ST_NOEXEC", 0)
    return os.access(folder, os.W_OK) and _open_to_everyone(folder) and not os.statvfs(folder).f_flag & no_execution
