"""The file: a zip of `avatar.json` and the files that it names."""

import json
import math
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.utils.translation import gettext as _

from knowledge.library.readers import MAX_FILE_BYTES

FORMAT, VERSION = "brainhub-avatar", 1
MANIFEST, PICTURE = "avatar.json", "picture.webp"
MAX_DOCUMENTS = 20_000
MAX_MEGABYTES = 2048  # Unpacked.
MAX_MANIFEST_MEGABYTES = 100
MAX_DEPTH = 20

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, RuntimeError, OSError)


def limits_check(package: zipfile.ZipFile) -> None:
    """By the sizes that the entries declare, past which `zipfile` unpacks nothing."""
    entries = package.infolist()
    if (
        len(entries) > MAX_DOCUMENTS + 2
        or sum(entry.file_size for entry in entries) > MAX_MEGABYTES * 2**20
        or any(
            entry.file_size > (MAX_MANIFEST_MEGABYTES * 2**20 if entry.filename == MANIFEST else MAX_FILE_BYTES)
            for entry in entries
        )
    ):
        message = _(
            "An avatar's file holds up to %(count)d documents of %(each)d MB each, %(rest)d MB of skills and cases,"
            " and %(size)d MB in all."
        )
        sizes = {"each": MAX_FILE_BYTES // 2**20, "rest": MAX_MANIFEST_MEGABYTES, "size": MAX_MEGABYTES}
        raise ValidationError(message % {"count": MAX_DOCUMENTS, **sizes})


class Member(File):
    """Unpacked as it is read."""

    def __init__(self, package: zipfile.ZipFile, name: str) -> None:
        super().__init__(None, name)
        with _damage_refused():
            self.package, self.entry = package, package.getinfo(name)
        self.size = self.entry.file_size

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        with _damage_refused(), self.package.open(self.entry) as content:
            while chunk := content.read(chunk_size or self.DEFAULT_CHUNK_SIZE):
                yield chunk

    def whole(self) -> bytes:
        return b"".join(self.chunks())


@contextmanager
def opened(file: IO[bytes] | File) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The zip and its manifest, once both are known to be of a version that can be read."""
    with _damage_refused():
        package = zipfile.ZipFile(file)
    with package:
        limits_check(package)
        # Python unpacks the other methods with no bound on memory.
        plain = {entry.compress_type for entry in package.infolist()} <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
        if not plain or MANIFEST not in package.namelist():
            raise _foreign()
        with _damage_refused():
            manifest = json.loads(Member(package, MANIFEST).whole())
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise _foreign()
        if type(version := manifest.get("version")) is int and version > VERSION:
            message = _("This file comes from a newer Brainhub: its format is %(found)d, and this one reads %(known)d.")
            raise ValidationError(message % {"found": version, "known": VERSION})
        with _damage_refused():
            if type(version) is not int or version < 1:
                raise ValueError(version)
            _require_storable(manifest, MAX_DEPTH)
        yield package, manifest


def _require_storable(value: Any, depth: int) -> None:
    """PostgreSQL stores no NUL, lone surrogate or NaN, so no export holds one."""
    if not depth or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError
    if isinstance(value, str) and b"\0" in value.encode():
        raise ValueError
    if isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_storable(each, depth - 1)


def _foreign() -> ValidationError:
    return ValidationError(_("This is not an avatar's file. Choose one that was made with “Export”."))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ValidationError(
            _("This file is damaged, cut off or no avatar's file. Export the avatar again.")
        ) from error
