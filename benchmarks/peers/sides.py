"""Starts the peer, and reads what processes cost."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import click
import httpx
import psutil
from psycopg.conninfo import make_conninfo

from brainhub.language.encoders import prepare_encoder
from brainhub.runtime.installation import Installation

PEER_PACKAGES = ("haystack-ai==3.4.1", "pgvector-haystack==8.1.2", "fastapi", "uvicorn")
SAME_AS_OURS = ("onnxruntime", "sentencepiece", "tokenizers")


@dataclass
class Cost:
    """Seconds, summed over any number of turns."""

    processor: float = 0
    clock: float = 0

    @contextmanager
    def of(self, processes: Sequence[psutil.Process]) -> Iterator[None]:
        processor, clock = _processor_time(processes), time.perf_counter()
        yield
        self.clock += time.perf_counter() - clock
        self.processor += _processor_time(processes) - processor


def _processor_time(processes: Sequence[psutil.Process]) -> float:
    """With that of their descendants, living or ended. This process counts alone, since it started all the others."""
    total = 0.0
    for root in processes:
        if root.pid == os.getpid():
            total += sum(root.cpu_times()[:2])
            continue
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


def web_process(root: psutil.Process, port: int) -> psutil.Process:
    return next(
        process
        for process in root.children(recursive=True)
        if any(each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in process.net_connections("tcp"))
    )


@contextmanager
def peer_running(installation: Installation) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    """The peer keeps its table in the installation's own PostgreSQL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    entry = installation.database
    database = make_conninfo(host=entry["HOST"], port=entry["PORT"], user=entry["USER"], dbname=entry["NAME"])
    packages = [*PEER_PACKAGES, *(f"{name}=={version(name)}" for name in SAME_AS_OURS)]
    command = ["uv", "run", "--quiet", "--no-project", "--isolated", *(f"--with={each}" for each in packages), "python"]
    command += [str(Path(__file__).with_name("haystack_server.py")), str(port), str(prepare_encoder())]
    env = os.environ | {"PG_CONN_STR": database, "HAYSTACK_TELEMETRY_ENABLED": "False"}
    env["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
    with (
        subprocess.Popen(command, env=env) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=3600) as client,
    ):
        try:
            while not _answers(client):
                if process.poll() is not None:
                    raise click.ClickException("The peer did not start.")
                time.sleep(0.5)
            yield client, psutil.Process(process.pid)
        finally:
            process.terminate()


def _answers(client: httpx.Client) -> bool:
    try:
        return client.post("/search", json=["Are you there?"]).raise_for_status().is_success
    except httpx.ConnectError:
        return False
