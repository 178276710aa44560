"""Child processes that can be stopped with all their descendants, even by a later run."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import tail, write_private
from brainhub.runtime.installation import Installation

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
PR_SET_PDEATHSIG = 1


class Child:
    """A program in a process group of its own, with a log and a record by which it can be found again."""

    stop_signal = signal.SIGTERM
    grace = 3.0  # Seconds between being asked to stop and being killed.

    def __init__(
        self, installation: Installation, name: str, command: Sequence[str | Path] = (), **options: Any
    ) -> None:
        self.installation = installation
        self.name = name
        self.command = command
        self.options = options  # For subprocess.Popen.
        self.log = installation.logs / f"{name}.log"
        self.log_start = 0
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self.spawn(self.command, **self.options)

    def spawn(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        self.log.touch(mode=0o600)
        with self.log.open("ab") as log:
            self.log_start = log.tell()
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                process_group=0,  # Ctrl-C reaches only the supervisor, which stops things in order.
                preexec_fn=_signal_when_orphaned(self.stop_signal),
                **{"stdout": log, "stderr": log, **options},
            )
        remember(self.installation, self.name, self.process.pid)
        return self.process

    def wait_until(self, ready: Callable[[], bool], *, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.running or time.monotonic() > deadline:
                raise self.failure()
            time.sleep(0.02)

    def failure(self) -> RuntimeProblem:
        return RuntimeProblem(
            f"The {self.name} process did not start. From {self.log}:\n{tail(self.log, start=self.log_start)}"
        )

    def stop(self) -> None:
        stop_together([self])


def stop_together(children: Iterable[Child]) -> None:
    started = [(child, child.process) for child in children if child.process]
    _stop_families(
        [(psutil.Process(process.pid), child.stop_signal) for child, process in started if child.running],
        grace=max((child.grace for child, _ in started), default=0),
    )
    for child, process in started:
        # A child that died by itself may have left descendants in its group.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        child.process = None
        forget(child.installation, child.name)


def stop_orphans(installation: Installation) -> None:
    """Stop whatever a killed run left behind. The caller holds the home's lock."""
    names = [record.stem for record in installation.run.glob("*.pid")]
    orphans = filter(None, (find(installation, name) for name in names))
    # SIGINT is the one signal on which all of them, PostgreSQL included, stop without waiting for their clients.
    _stop_families([(orphan, signal.SIGINT) for orphan in orphans], grace=5)
    for name in names:
        forget(installation, name)


def remember(installation: Installation, name: str, pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        write_private(installation.run / f"{name}.pid", f"{pid} {_birth(psutil.Process(pid))}")


def forget(installation: Installation, name: str) -> None:
    (installation.run / f"{name}.pid").unlink(missing_ok=True)


def find(installation: Installation, name: str) -> psutil.Process | None:
    """The live process recorded under this name. A stranger that has inherited its id does not count."""
    with suppress(FileNotFoundError, ValueError, psutil.Error):
        pid, birth = (installation.run / f"{name}.pid").read_text(encoding="utf-8").split()
        process = psutil.Process(int(pid))
        if _birth(process) == birth and is_alive(process):
            return process
    return None


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _birth(process: psutil.Process) -> str:
    if BOOT_ID.exists():
        # Linux derives the time of creation from the clock, which may be set; the time since boot stays.
        return f"{BOOT_ID.read_text(encoding='ascii').strip()}+{process.create_time() - psutil.boot_time():.2f}"
    return f"{process.create_time():.2f}"


def _stop_families(leaders: list[tuple[psutil.Process, signal.Signals]], *, grace: float) -> None:
    everyone = [leader for leader, _ in leaders]
    for leader, request in leaders:
        with suppress(psutil.NoSuchProcess):
            everyone += leader.children(recursive=True)
            leader.send_signal(request)
    _wait_for_exit([leader for leader, _ in leaders], seconds=grace)
    for process in everyone:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    _wait_for_exit(everyone, seconds=5)


def _wait_for_exit(processes: list[psutil.Process], *, seconds: float) -> None:
    # Not psutil.wait_procs, which waits for zombies that a container without an init never collects.
    deadline = time.monotonic() + seconds
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)


def _signal_when_orphaned(request: signal.Signals) -> Callable[[], None] | None:
    """On Linux, have the kernel stop a child whose parent is killed."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(request))
