"""Files and folders that other users of the machine must not read or replace."""

import os
import resource
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from brainhub.runtime.errors import RuntimeProblem


def own_folder(path: Path, *, mode: int = 0o700) -> Path:
    """Make a folder of Brainhub's own, refusing one that somebody else put in its place."""
    path.mkdir(mode=mode, parents=True, exist_ok=True)
    found = path.stat()
    if {found.st_uid, path.lstat().st_uid} != {os.geteuid()}:
        raise RuntimeProblem(f"{path} belongs to another user. Run Brainhub as that user, or change its owner.")
    if found.st_mode & (stat.S_IRWXG | stat.S_IRWXO) & ~mode:
        raise RuntimeProblem(f"{path} is open to other users. If it is Brainhub's, run: chmod {mode:o} {path}")
    return path


def write_private(path: Path, text: str, *, replace: bool = True) -> None:
    """Write a file with mode 0600 that appears whole or not at all. Without `replace`, the first writer wins."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if replace:
            draft.replace(path)
        else:
            with suppress(FileExistsError):
                path.hardlink_to(draft)
    finally:
        draft.unlink(missing_ok=True)


def tail(path: Path, *, start: int = 0, lines: int = 15) -> str:
    """The last lines that a log has gained since the byte offset `start`."""
    with path.open("rb") as file:
        file.seek(max(start, path.stat().st_size - 8192))
        return "\n".join(file.read().decode(errors="replace").splitlines()[-lines:])


def allow_many_sockets() -> None:
    """Each is an open file, and shells often allow only 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)  # macOS allows less than it says.
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
