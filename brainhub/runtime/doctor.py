"""Checks of an installation. Each returns what it found, or raises a RuntimeProblem with advice."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psycopg
import redis

from brainhub.runtime import database
from brainhub.runtime.application import health_problem
from brainhub.runtime.errors import RuntimeProblem, StorageUnavailable
from brainhub.runtime.installation import Installation
from brainhub.runtime.processes import find
from brainhub.runtime.programs import has_programs, needs_programs, programs_prefix
from brainhub.runtime.storage import storage_settings

LEAST_FREE_BYTES = 500_000_000


@dataclass(frozen=True, slots=True)
class Finding:
    topic: str
    healthy: bool
    detail: str


def examine(topic: str, check: Callable[[Installation], str], installation: Installation) -> Finding:
    try:
        return Finding(topic, True, check(installation))
    except (RuntimeProblem, OSError, psycopg.Error) as problem:
        return Finding(topic, False, str(problem))


def check_folders(installation: Installation) -> str:
    for variable, folder in (("BRAINHUB_HOME", installation.home), ("BRAINHUB_CACHE", installation.cache)):
        nearest = _nearest_existing(folder)
        if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
            raise RuntimeProblem(f"{nearest} is not a folder that this user can write to. Change it, or {variable}.")
    return f"Data in {installation.home}, downloads in {installation.cache}"


def check_disk(installation: Installation) -> str:
    free = shutil.disk_usage(_nearest_existing(installation.home)).free
    if free < LEAST_FREE_BYTES:
        raise RuntimeProblem(f"Only {free / 1e6:.0f} MB are free for {installation.home}. Make room on that disk.")
    return f"{free / 1e9:.1f} GB free"


def check_programs(installation: Installation) -> str:
    if not needs_programs(installation):
        return "Not needed: DATABASE_URL and REDIS_URL are set"
    if not has_programs(installation):
        raise RuntimeProblem("PostgreSQL and Valkey have not been fetched. Run `brainhub up`, which does so once.")
    return str(programs_prefix(installation))


def check_database(installation: Installation) -> str:
    with database.connect(installation) as connection:
        return f"PostgreSQL {connection.info.parameter_status('server_version')}"


def check_role(installation: Installation) -> str:
    with database.connect(installation) as connection:
        if installation.external_database_url and database.is_superuser(connection):
            return f"A superuser, which steps down to {database.ASSUMED_ROLE}"
        return f"{database.check_role(connection)}, bound by row-level security"


def check_pgvector(installation: Installation) -> str:
    with database.connect(installation) as connection:
        return database.check_pgvector(connection)


def check_valkey(installation: Installation) -> str:
    try:
        with redis.Redis.from_url(installation.redis_url, socket_connect_timeout=5, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        if installation.external_redis_url:
            raise RuntimeProblem(f"The server in REDIS_URL cannot be reached: {error}") from error
        raise RuntimeProblem("Valkey is not running. Start `brainhub up`.") from error
    return "Answers"


def check_storage(installation: Installation) -> str:
    if not (options := storage_settings().get("OPTIONS")):
        return f"Files in {installation.media}"
    from brainhub.runtime.bucket import bucket_try

    place = f"bucket {options['bucket_name']} at {options['endpoint_url']}"
    try:
        bucket_try(**options)
    except (StorageUnavailable, FileNotFoundError, ValueError) as error:
        raise RuntimeProblem(f"Files cannot be kept in the {place}: {error} Check BRAINHUB_S3_*.") from error
    return f"Files in the {place}"


def runs_apart(installation: Installation) -> bool:
    """Whether the processes are someone else's to watch: the services are outside, and `up` has never run here."""
    shared = installation.configured_secret_key and not needs_programs(installation)
    return bool(shared) and not (installation.logs / "web.log").exists()


def check_web(installation: Installation) -> str:
    _running(installation, "web")
    if problem := health_problem(installation.served_url):
        raise RuntimeProblem(f"{problem} See the logs in {installation.logs}.")
    return f"Healthy at {installation.served_url}"


def check_worker(installation: Installation) -> str:
    return _running(installation, "worker")


def check_scheduler(installation: Installation) -> str:
    return _running(installation, "scheduler")


def _running(installation: Installation, name: str) -> str:
    if process := find(installation, name):
        return f"Running as process {process.pid}"
    log = installation.logs / f"{name}.log"
    raise RuntimeProblem(f"Not running. Start `brainhub up`; if it is started, see {log}.")


def _nearest_existing(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if folder.exists())
