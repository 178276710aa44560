"""Taking charge of a home, and running the services that the operator has not supplied."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import own_folder
from brainhub.runtime.installation import Installation
from brainhub.runtime.postgres import Postgres
from brainhub.runtime.processes import Child, find, forget, remember, stop_orphans
from brainhub.runtime.programs import fetch_programs
from brainhub.runtime.valkey import Valkey

SUPERVISOR = "supervisor"


@contextmanager
def claim_home(installation: Installation) -> Iterator[None]:
    """Be the only one to run this home's processes, and clear away what a killed predecessor left."""
    for folder in (installation.home, installation.logs, installation.media):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    own_folder(installation.run)
    try:
        lock = FileLock(installation.run / "lock").acquire(blocking=False)
    except Timeout:
        rival = find(installation, SUPERVISOR)
        process = f" (process {rival.pid})" if rival else ""
        raise RuntimeProblem(
            f"Brainhub is already running from {installation.home}{process}. "
            "Stop it first, or set BRAINHUB_HOME to another folder."
        ) from None
    with lock, ExitStack() as stack:
        forget(installation, SUPERVISOR)
        stop_orphans(installation)
        own_folder(installation.sockets)
        if installation.sockets != installation.run:
            stack.callback(shutil.rmtree, installation.sockets, ignore_errors=True)
        remember(installation, SUPERVISOR, os.getpid())
        stack.callback(forget, installation, SUPERVISOR)
        yield


@contextmanager
def embedded_services(installation: Installation, *, durable: bool = True) -> Iterator[list[Child]]:
    """Run PostgreSQL and Valkey in a claimed home, unless their URLs are set. Tests do without `durable`."""
    services: list[Child] = []
    if not installation.external_database_url:
        services.append(Postgres(installation, fetch_programs(installation), durable=durable))
    if not installation.external_redis_url:
        services.append(Valkey(installation, fetch_programs(installation)))
    with ExitStack() as stack:
        for service in services:
            stack.callback(service.stop)
            service.start()
        yield services
