"""Brainhub's own processes: the web server, the worker, the scheduler and the encoder."""

import errno
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import psutil

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation, bracketed
from brainhub.runtime.processes import Child

PYTHON = (sys.executable, "-P", "-u", "-X", "utf8")  # -P: the current folder must not shadow the installed code.
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
QUEUES = ("chat", "intake", "periodic")
CONCURRENCY = 2
QUICK_STOP_SECONDS = 2  # What `up` gives to the work under way, since someone has pressed Ctrl-C and waits.
GIVE_WAY_VARIABLE = "BRAINHUB_WORKER_GIVES_WAY"
CELERY = ("-m", "celery", "--quiet", "--app=brainhub.celery:app")
SCHEDULER_COMMAND = (*PYTHON, *CELERY, "beat", "--scheduler=brainhub.runtime.beat:SoleScheduler", "--loglevel=WARNING")


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int

    @property
    def url(self) -> str:
        return f"http://{bracketed(EVERY_INTERFACE.get(self.host, self.host))}:{self.port}"


def free_address(host: str, port: int) -> Address:
    """Check that the web server will be able to listen here. Port 0 asks for any free port."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return Address(host, probe.getsockname()[1])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise RuntimeProblem(f"Port {port} is already in use. Choose another with --port.") from error
        raise RuntimeProblem(
            f"Brainhub cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error


def web_command(address: Address, shutdown_seconds: int) -> list[str]:
    return [
        *(*PYTHON, "-m", "uvicorn", "brainhub.asgi:application"),
        f"--host={address.host}",
        f"--port={address.port}",
        "--workers=1",
        "--log-level=warning",
        "--no-access-log",  # Paths hold the tokens of invitations and public links.
        "--no-server-header",
        "--ws-max-size=4194304",
        f"--timeout-graceful-shutdown={shutdown_seconds}",
    ]


def web_env(installation: Installation, address: Address) -> dict[str, str]:
    hosts = [*installation.configured_hosts, *(_machine_names() if address.host in EVERY_INTERFACE else [])]
    # Each request has a thread, and glibc would keep the freed memory of each apart.
    return {"MALLOC_ARENA_MAX": "2", **os.environ, "BRAINHUB_ALLOWED_HOSTS": ",".join(hosts)}


def worker_command(queues: Sequence[str] = QUEUES, concurrency: int = CONCURRENCY) -> list[str]:
    return [
        *(*PYTHON, "-W", "ignore:You're running the worker with superuser", *CELERY, "worker"),
        "--pool=threads",  # Threads share what a process keeps in memory.
        f"--queues={','.join(queues)}",
        f"--concurrency={concurrency}",
        "--loglevel=WARNING",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    ]


class Web(Child):
    def __init__(self, installation: Installation, address: Address) -> None:
        command = web_command(address, QUICK_STOP_SECONDS)
        super().__init__(installation, "web", command, env=web_env(installation, address))
        self.address = address

    def is_healthy(self) -> bool:
        # Another program may have taken the port since it was found free.
        return self._holds_port() and health_problem(self.address.url) is None

    def _holds_port(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            sockets = psutil.Process(self.process.pid).net_connections("tcp") if self.process else []
            return any(found.status == psutil.CONN_LISTEN for found in sockets)
        return False


class Worker(Child):
    def __init__(self, installation: Installation) -> None:
        own = {"BRAINHUB_SHUTDOWN_SECONDS": str(QUICK_STOP_SECONDS), GIVE_WAY_VARIABLE: "1"}
        super().__init__(installation, "worker", worker_command(), env={"MALLOC_ARENA_MAX": "2", **os.environ, **own})


def give_way() -> None:
    """Under `up`, a worker that is ready lets answers come first. Any sooner, and a busy machine starves its start."""
    if os.environ.get(GIVE_WAY_VARIABLE):
        # By group, because on Linux each thread has a priority of its own.
        os.setpriority(os.PRIO_PGRP, 0, os.nice(0) + 10)


class Scheduler(Child):
    def __init__(self, installation: Installation) -> None:
        super().__init__(installation, "scheduler", SCHEDULER_COMMAND)


class Encoder(Child):
    def __init__(self, installation: Installation) -> None:
        super().__init__(
            installation, "encoder", [*PYTHON, "-m", "brainhub.language.sharing", installation.encoder_socket]
        )


def health_problem(url: str) -> str | None:
    """Why /healthz at this address does not answer 200. Asks directly, whatever proxy the environment names."""
    try:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=10)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            body = response.read(500).decode(errors="replace")
    except (OSError, HTTPException) as error:
        return f"{url}/healthz does not answer ({error})."
    return None if response.status == 200 else f"{url}/healthz answers {response.status}: {body}"


def _machine_names() -> list[str]:
    """The names by which others on the network may ask for this machine."""
    addresses = (
        ipaddress.ip_address(found.address.partition("%")[0])
        for interface in psutil.net_if_addrs().values()
        for found in interface
        if found.family in (socket.AF_INET, socket.AF_INET6)
    )
    return [socket.gethostname(), *(bracketed(str(address)) for address in addresses)]
