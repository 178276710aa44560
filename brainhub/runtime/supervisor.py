"""Keeping child processes alive, and their logs in view and in bounds."""

import shutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.processes import Child

TICK = 0.2
FIRST_DELAY, LONGEST_DELAY = 0.5, 30.0
STEADY_AFTER = 60.0  # Seconds of life after which a child's earlier deaths are forgiven.
LOG_LIMIT = 10_000_000

Report = Callable[[str], None]


class Stop(BaseException):
    """The operator asked for everything to stop."""


@contextmanager
def until_signalled() -> Iterator[None]:
    """Unwind the block on SIGINT, SIGTERM or a closed terminal. A second signal does not cut the clean-up short."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As nohup leaves it.
        signals.append(signal.SIGHUP)

    def stop(*_: object) -> NoReturn:
        for number in signals:
            signal.signal(number, signal.SIG_IGN)
        raise Stop

    previous = {number: signal.signal(number, stop) for number in signals}
    try:
        with suppress(Stop):
            yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def restart_delay(*, previous: float, lived: float) -> float:
    """How long a dead child waits: twice as long each time that it dies young."""
    return FIRST_DELAY if lived >= STEADY_AFTER else min(max(previous * 2, FIRST_DELAY), LONGEST_DELAY)


class Watch:
    """Restarts one running child when it dies. With `echo`, also reports what it logs."""

    def __init__(self, child: Child, report: Report, *, echo: bool) -> None:
        self.child = child
        self.report = report
        self.echo = echo
        self.started = time.monotonic()
        self.delay = 0.0
        self.restart_at: float | None = None
        self.echoed = child.log_start

    def tick(self) -> None:
        with suppress(OSError):  # A full disk or a deleted log is no reason to stop serving.
            if self.echo:
                self._echo_log()
            if rotate(self.child.log):
                self.echoed = 0
        if self.restart_at is None and not self.child.running:
            self._schedule_restart()
        elif self.restart_at is not None and time.monotonic() >= self.restart_at:
            self._restart()

    def _schedule_restart(self) -> None:
        self.child.stop()
        self.delay = restart_delay(previous=self.delay, lived=time.monotonic() - self.started)
        self.restart_at = time.monotonic() + self.delay
        self.report(f"The {self.child.name} process ended, and restarts in {self.delay:g} s. See {self.child.log}")

    def _restart(self) -> None:
        self.restart_at = None
        self.started = time.monotonic()
        try:
            self.child.start()
        except (RuntimeProblem, OSError) as problem:
            self.report(str(problem))

    def _echo_log(self) -> None:
        with self.child.log.open("rb") as log:
            log.seek(min(self.echoed, self.child.log.stat().st_size))
            whole_lines, newline, rest = log.read().rpartition(b"\n")
            self.echoed = log.tell() - len(rest)
        for line in (whole_lines + newline).decode(errors="replace").splitlines():
            self.report(f"{self.child.name} | {line}")


def rotate(log: Path, *, limit: int = LOG_LIMIT) -> bool:
    """Move a long log's text to one older file. It is emptied in place, because its writer keeps it open."""
    if log.stat().st_size <= limit:
        return False
    shutil.copy(log, log.with_suffix(".log.1"))
    log.write_bytes(b"")
    return True


def supervise(watches: list[Watch], *, until: Callable[[], bool] = lambda: False) -> None:
    while not until():
        for watch in watches:
            watch.tick()
        time.sleep(TICK)
