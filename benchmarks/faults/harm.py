"""The faults. Each touches only processes that the benchmark's own `brainhub up` started."""

import asyncio
import subprocess
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

import psutil

from brainhub.runtime.processes import find
from tests.plugins.server import Server


def family(server: Server, name: str) -> list[psutil.Process]:
    """The process of that name, and then its descendants."""
    if not (process := find(server.installation, name)):
        raise RuntimeError(f"The {name} process is not running.")
    return [process, *process.children(recursive=True)]


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


async def fill_disk(server: Server, names: Iterable[str], seconds: float) -> None:
    """For so long, every write to a file fails in these processes, and in those that they start."""
    await asyncio.to_thread(_limit_files, [each for name in names for each in family(server, name)], "0")
    try:
        await asyncio.sleep(seconds)
    finally:
        for _ in range(2):  # A process that was started meanwhile has inherited the limit.
            await asyncio.to_thread(_limit_files, family(server, "supervisor"), "unlimited")


def _limit_files(processes: Iterable[psutil.Process], size: str) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            # As the process's own user, which under root is another for PostgreSQL.
            owner = {"user": process.uids().real, "group": process.gids().real}
            done = subprocess.run(["prlimit", f"--pid={process.pid}", f"--fsize={size}:"], capture_output=True, **owner)
            if done.returncode and process.is_running():
                raise RuntimeError(done.stderr.decode())


@asynccontextmanager
async def stalled_provider() -> AsyncIterator[tuple[str, list[bytes]]]:
    """The address of a provider that reads each request and never replies, and the requests' first lines."""
    calls: list[bytes] = []

    async def stall(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            calls.append(await reader.readline())
            await reader.read()
        writer.close()

    server = await asyncio.start_server(stall, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", calls
    finally:
        server.close()
