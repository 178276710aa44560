"""The backup file: a zip with a manifest, whose comment is the SHA-256 of every byte before it."""

import hashlib
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import BaseModel, Field

from brainhub.runtime.errors import RuntimeProblem

FORMAT = 1
MARK = "brainhub-backup"  # The first entry, by which even a file that was cut off is recognised.
MARK_OFFSET = 30  # Where a zip names its first entry.
MANIFEST = "manifest.json"
CHECKSUM_LENGTH = 64
CHUNK = 2**20


class Table(BaseModel):
    name: str
    columns: list[str]
    rows: int
    counters: dict[str, int]  # The last number handed out, for each column that counts by itself.

    @property
    def entry(self) -> str:
        return f"tables/{self.name}"


class Manifest(BaseModel):
    format: int = FORMAT
    release: str = Field(default_factory=lambda: version("brainhub"))
    made_at: str
    secret_key: str = Field(min_length=1, repr=False)
    migrations: list[tuple[str, str]] = Field(min_length=1)
    tables: list[Table]
    files: dict[str, str]  # From the name in storage to the entry.
    lost_files: list[str] = []
    foreign_tables: list[str] = []

    @property
    def contents(self) -> str:
        return f"{sum(table.rows for table in self.tables):,} rows and {len(self.files):,} files"

    @property
    def warnings(self) -> list[str]:
        return [
            *(f"Warning: the storage has lost {name}, so the backup lacks it too." for name in self.lost_files),
            *(f"Warning: the table {name} is not Brainhub's, and was left out." for name in self.foreign_tables),
        ]


@contextmanager
def writing(path: Path) -> Iterator[ZipFile]:
    """An archive that only its owner can read, and that appears whole or not at all."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".brainhub-backup.", suffix=".unfinished")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.comment = bytes(CHECKSUM_LENGTH)
                archive.writestr(MARK, "")
                yield archive
            file.flush()
            checksum = _checksum(file)
            file.seek(-CHECKSUM_LENGTH, os.SEEK_END)
            file.write(checksum)
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
        _sync_folder(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def reading(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open a backup, once all of it has been checked."""
    damaged = f"{path} is damaged or was cut off: its contents do not match its checksum. Use another copy."
    if not is_backup(path):
        raise RuntimeProblem(f"{path} is not a Brainhub backup. Name a file that `brainhub backup` wrote.")
    with path.open("rb") as file:
        if _checksum(file) != file.read():
            raise RuntimeProblem(damaged)
        try:
            with ZipFile(file) as archive:
                yield archive, _manifest(archive, path)
        except (BadZipFile, zlib.error) as error:
            raise RuntimeProblem(damaged) from error


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(MARK_OFFSET + len(MARK))[MARK_OFFSET:] == MARK.encode()


def _manifest(archive: ZipFile, path: Path) -> Manifest:
    try:
        fields = json.loads(archive.read(MANIFEST))
        if fields["format"] > FORMAT or _numbers(fields["release"]) > _numbers(version("brainhub")):
            raise RuntimeProblem(
                f"{path} comes from a newer release of Brainhub ({fields['release']}). Restore it with that release."
            )
        manifest = Manifest.model_validate(fields)
    except (KeyError, TypeError, ValueError):
        # Without its cause, which may quote the secret key.
        raise RuntimeProblem(f"{path} is damaged: its manifest cannot be read.") from None
    entries = set(archive.namelist())
    for name in (*entries, *manifest.files):
        if "\0" in name or {"", ".", ".."} & set(re.split(r"[/\\]", name)):
            raise RuntimeProblem(f"{path} is refused: its entry {name!r} would leave its folder.")
    if absent := {*manifest.files.values(), *(table.entry for table in manifest.tables)} - entries:
        raise RuntimeProblem(f"{path} is damaged: it lacks its entry {min(absent)}.")
    return manifest


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _checksum(file: IO[bytes]) -> bytes:
    """Of all but the file's last bytes, at which it leaves the file's position."""
    digest, end = hashlib.sha256(), file.seek(0, os.SEEK_END) - CHECKSUM_LENGTH
    file.seek(0)
    for start in range(0, end, CHUNK):
        digest.update(file.read(min(CHUNK, end - start)))
    return digest.hexdigest().encode()


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
