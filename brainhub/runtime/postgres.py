"""The embedded PostgreSQL server."""

import os
import pwd
import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import own_folder
from brainhub.runtime.installation import Installation
from brainhub.runtime.processes import Child

SUPERUSER = "postgres"
DESCRIPTORS = Path("/proc/self/fd")
SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    "unix_socket_permissions": "0700",
    "max_connections": "200",
    "timezone": "UTC",
    "log_timezone": "UTC",
    "log_checkpoints": "off",
    # Statements and the details of errors quote users' words, which must not outlive their erasure in a log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    # Compiling takes longer than any of Brainhub's queries.
    "jit": "off",
    # Containers have only 64 MB of POSIX shared memory.
    "dynamic_shared_memory_type": "mmap",
}
THROWAWAY_SETTINGS = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}


class Postgres(Child):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.
    grace = 15.0

    def __init__(self, installation: Installation, programs: Path, *, durable: bool = True) -> None:
        super().__init__(installation, "postgres")
        self.bin = programs / "bin"
        self.data = installation.home / "postgres" / "data"
        self.durable = durable
        self.account = _unprivileged_account() if os.geteuid() == 0 else None

    def start(self) -> None:
        own_folder(self.data.parent)
        if not self.data.exists():
            self._create_cluster()
        # The backends of a killed server finish their queries first, and until then a new one refuses to start.
        for _ in range(30):
            try:
                return self._serve()
            except RuntimeProblem as problem:
                if "pre-existing shared memory block" not in str(problem):
                    raise
                time.sleep(1)
        raise self.failure()

    def _serve(self) -> None:
        settings = SETTINGS | ({} if self.durable else THROWAWAY_SETTINGS)
        options = [f"--{name}={value}" for name, value in settings.items()]
        with self._access(self.data, self.installation.postgres_sockets) as ((data, sockets), access):
            process = self.spawn(
                [self.bin / "postgres", "-D", data, "-k", sockets, *options],
                env=_environment() | self._disown_stale_lock(),
                **access,
            )
        # Recovery after a crash takes as long as it takes.
        self.wait_until(lambda: self._is_ready(process.pid), seconds=600)

    def _create_cluster(self) -> None:
        draft = self.data.with_name("unfinished")
        shutil.rmtree(draft, ignore_errors=True)
        options = [
            f"--username={SUPERUSER}",
            "--auth-local=trust",  # Only this installation's user can reach the socket.
            "--auth-host=reject",
            "--encoding=UTF8",
            "--locale=C",
            "--locale-provider=builtin",  # Indexes then survive an upgrade of the operating system.
            "--builtin-locale=C.UTF-8",
            *([] if self.durable else ["--no-sync"]),
        ]
        with self._access(draft) as ((data,), access):
            initdb = self.spawn([self.bin / "initdb", "-D", data, *options], env=_environment(), **access)
        if initdb.wait() != 0:
            raise self.failure()
        draft.rename(self.data)

    @contextmanager
    def _access(self, *folders: Path) -> Iterator[tuple[list[Path], dict[str, Any]]]:
        """The paths by which the server reaches these folders, and the options with which to start it.

        PostgreSQL refuses to run as root, and another user cannot walk through root's private folders.
        So it inherits the folders already open, and nothing above them has to be opened to anyone.
        """
        for folder in folders:
            self._hand_over(folder)
        if self.account is None:
            yield list(folders), {"cwd": "/"}
            return
        identity = {"user": self.account.pw_uid, "group": self.account.pw_gid, "extra_groups": [], "cwd": "/"}
        with ExitStack() as stack:
            descriptors = [os.open(folder, os.O_RDONLY | os.O_DIRECTORY) for folder in folders]
            for descriptor in descriptors:
                stack.callback(os.close, descriptor)
            yield [DESCRIPTORS / str(number) for number in descriptors], identity | {"pass_fds": descriptors}

    def _hand_over(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        if self.account and folder.stat().st_uid != self.account.pw_uid:
            # The folder itself comes last, so that an interrupted change is made again.
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, self.account.pw_uid, self.account.pw_gid, follow_symlinks=False)

    def _lock_file(self) -> list[str]:
        with suppress(FileNotFoundError):
            return (self.data / "postmaster.pid").read_text(encoding="utf-8", errors="replace").splitlines()
        return []

    def _is_ready(self, pid: int) -> bool:
        lines = self._lock_file()
        return len(lines) >= 8 and lines[0] == str(pid) and lines[7].strip() == "ready"

    def _disown_stale_lock(self) -> dict[str, str]:
        """Tell the server that the process named in its old lock file, perhaps a stranger by now, is no rival.

        Deleting the file would also switch off its check that no old backend still uses the data.
        """
        for socket_lock in self.installation.postgres_sockets.glob("*.lock"):
            socket_lock.unlink()
        lines = self._lock_file()
        if lines and lines[0].lstrip("-").isdigit():
            return {"PG_GRANDPARENT_PID": lines[0].lstrip("-")}
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        return {}


def _environment() -> dict[str, str]:
    # Nothing inherited: the server needs none of our secrets, and PG* variables would change its behaviour.
    return {"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"}


def _unprivileged_account() -> pwd.struct_passwd:
    if DESCRIPTORS.exists():
        for name in ("brainhub", "nobody"):
            with suppress(KeyError):
                return pwd.getpwnam(name)
    raise RuntimeProblem("PostgreSQL cannot run as root here. Run Brainhub as an ordinary user, or set DATABASE_URL.")
