"""Two web processes, two workers and a scheduler, on a PostgreSQL and a Valkey that the benchmark starts."""

import os
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import psutil

from brainhub.runtime.application import free_address, health_problem
from brainhub.runtime.database import prepare_database
from brainhub.runtime.embedded import claim_home, embedded_services
from brainhub.runtime.installation import APPLICATION_ROLE, DATABASE_NAME, Installation
from brainhub.runtime.processes import Child, stop_together
from tests.plugins.server import BRAINHUB
from tests.plugins.services import without_settings


@dataclass(frozen=True, slots=True)
class Cluster:
    env: dict[str, str]
    urls: list[str]
    processes: dict[str, psutil.Process]
    logs: list[Path]

    @property
    def workers(self) -> list[psutil.Process]:
        return [process for name, process in self.processes.items() if name.startswith("worker")]

    def megabytes(self) -> dict[str, float]:
        """Resident. PostgreSQL's is left out, since its processes share a cache that fills by design."""
        return {name: each.memory_info().rss / 2**20 for name, each in self.processes.items() if name != "postgres"}

    def processor_seconds(self) -> dict[str, float]:
        def spent(process: psutil.Process) -> float:
            try:
                return sum(process.cpu_times()[:4])  # With that of the children that have ended.
            except psutil.NoSuchProcess:
                return 0

        return {name: sum(map(spent, [each, *each.children()])) for name, each in self.processes.items()}

    def logged_errors(self) -> list[str]:
        lines = (line for log in self.logs for line in log.read_text(encoding="utf-8", errors="replace").splitlines())
        return [line[:300] for line in lines if "ERROR" in line.upper() and "/healthz" not in line]


@contextmanager
def cluster_in(home: Path) -> Iterator[Cluster]:
    env = {**without_settings(os.environ), "BRAINHUB_HOME": str(home)}
    installation = Installation.from_env(env)
    with claim_home(installation), embedded_services(installation) as services, ExitStack() as stack:
        prepare_database(installation)
        addresses = [free_address("127.0.0.1", 0) for _ in range(2)]
        sockets = quote(str(installation.postgres_sockets), safe="")
        env |= {
            "DATABASE_URL": f"postgresql://{APPLICATION_ROLE}@{sockets}/{DATABASE_NAME}",
            "REDIS_URL": installation.redis_url,
            "BRAINHUB_SECRET_KEY": secrets.token_urlsafe(50),
            "BRAINHUB_URL": addresses[0].url,
        }
        subprocess.run([*BRAINHUB, "migrate"], env=env, check=True, stdout=subprocess.DEVNULL)
        commands = {f"web-{n}": ["web", f"--port={address.port}"] for n, address in enumerate(addresses, 1)}
        commands |= {"worker-1": ["worker"], "worker-2": ["worker"], "scheduler": ["scheduler"]}
        children = [Child(installation, name, [*BRAINHUB, *command], env=env) for name, command in commands.items()]
        stack.callback(stop_together, children)
        for child in children:
            child.start()
        for child, address in zip(children, addresses, strict=False):
            child.wait_until(lambda url=address.url: health_problem(url) is None, seconds=600)
        processes = {child.name: psutil.Process(child.process.pid) for child in (*children, *services) if child.process}
        yield Cluster(env, [address.url for address in addresses], processes, [child.log for child in children])
