"""The stored files, into an archive while they come and go, and back out of it."""

import shutil
from collections.abc import Iterator, Mapping, Set
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from tempfile import SpooledTemporaryFile
from zipfile import ZipFile

from django.core.files import File
from django.core.files.storage import default_storage

from brainhub.runtime.backup.archive import CHUNK
from brainhub.runtime.errors import RuntimeProblem


@dataclass(frozen=True, slots=True)
class Copy:
    entry: str
    stamp: tuple[int, datetime]
    whole: bool  # A row pointed to the file, so nobody was still writing it.


class Copier:
    """Keeps an archive abreast of the storage. A file is copied again only if it has changed."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.copies: dict[str, Copy] = {}

    def catch_up(self, referenced: Set[str]) -> dict[str, str]:
        """The entry of each file that is in the storage or that a row points to, unless it has gone uncopied."""
        # The newest first: they are the ones that a deletion could still take away.
        names = sorted({*referenced, *stored_names()}, key=lambda name: (name in self.copies, name))
        return {name: self.copies[name].entry for name in names if self._hold(name, referenced=name in referenced)}

    def _hold(self, name: str, *, referenced: bool) -> bool:
        held = self.copies.get(name)
        try:
            stamp = (default_storage.size(name), default_storage.get_modified_time(name))
            if held and held.stamp == stamp:
                self.copies[name] = replace(held, whole=held.whole or referenced)
            else:
                self.copies[name] = Copy(self._copy(name), stamp, whole=referenced)
        except Exception:  # Each kind of storage has its own error for a file that has gone.
            if default_storage.exists(name):
                raise
            return held is not None and (held.whole or not referenced)
        return True

    def _copy(self, name: str) -> str:
        entry = f"files/{len(self.archive.filelist)}"
        with default_storage.open(name) as file, self.archive.open(entry, "w", force_zip64=True) as target:
            shutil.copyfileobj(file, target, CHUNK)
        return entry


def stored_names(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    prefix = f"{folder}/" if folder else ""
    yield from (prefix + name for name in files if name not in ("", "."))  # S3 may list a folder as an object.
    for name in folders:
        yield from stored_names(prefix + name)


@contextmanager
def unpacked(files: Mapping[str, str], archive: ZipFile) -> Iterator[None]:
    """Put the files into an empty storage, and take them out again if the block fails."""
    if found := next(stored_names(), None):
        raise RuntimeProblem(f"The file storage is not empty: it holds {found}. Restore into an empty one.")
    with ExitStack() as undo:
        for name, entry in files.items():
            undo.callback(default_storage.delete, name)
            # Storages seek in what they are given, which is slow in a compressed entry.
            with archive.open(entry) as source, SpooledTemporaryFile(16 * CHUNK) as file:
                shutil.copyfileobj(source, file, CHUNK)
                file.seek(0)
                saved = default_storage.save(name, File(file, name))
            if saved != name:
                default_storage.delete(saved)
                raise RuntimeProblem(f"The file storage cannot keep a file under the name {name}.")
        yield
        undo.pop_all()
