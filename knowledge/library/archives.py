"""Opens a zip as the files that are in it."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.utils.translation import gettext as _

from brainhub.formats.decoding import NotText, clean, decode
from knowledge.library.readers import EXTENSIONS, MAX_FILE_BYTES

MAX_MEMBERS = 2000
MAX_UNPACKED_BYTES = 500 * 2**20

# Word, Excel, PowerPoint, EPUB and OpenDocument files are zips too, and each holds one of these.
_PACKAGE_MARKS = frozenset({"[Content_Types].xml", "META-INF/container.xml", "mimetype"})
_LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini"})
_WIDE_WORD = re.compile(r"[\u3040-\ud7af]{2}")
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


def is_archive(file: File) -> bool:
    extension = PurePosixPath(file.name or "").suffix.lower()
    if extension in EXTENSIONS and extension != ".zip":
        return False
    try:
        with zipfile.ZipFile(file) as archive:
            return _PACKAGE_MARKS.isdisjoint(archive.namelist())
    except _DAMAGE:
        return extension == ".zip"


@contextmanager
def unpacked(file: File, *, password: str = "") -> Iterator[dict[str, File]]:
    """The files by their paths. Each is unpacked as it is read, and never past the size that it declares."""
    with _damage_refused(file.name or ""):
        archive = zipfile.ZipFile(file)
    with archive:
        archive.setpassword(password.encode())
        entries = zip(_paths(archive.infolist()), archive.infolist(), strict=True)
        members = {path: entry for path, entry in entries if _is_wanted(path)}
        _check(members, password)
        yield {path: _Member(archive, entry, path) for path, entry in members.items()}


class _Member(File):
    def __init__(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str) -> None:
        super().__init__(None, path)
        self.archive, self.entry, self.path, self.size = archive, entry, path, entry.file_size

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        with _damage_refused(self.path), self.archive.open(self.entry) as content:
            while chunk := content.read(chunk_size or self.DEFAULT_CHUNK_SIZE):
                yield chunk


@contextmanager
def _damage_refused(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        message = _("“%(name)s” is damaged or cut off. Make the zip again, and add that.")
        raise ValidationError(message % {"name": clean(name)}) from error
    except RuntimeError as error:
        raise ValidationError(_("This password does not open the zip.")) from error


def _check(members: dict[str, zipfile.ZipInfo], password: str) -> None:
    if not members:
        raise ValidationError(_("This zip holds no files."))
    if len(members) > MAX_MEMBERS or sum(entry.file_size for entry in members.values()) > MAX_UNPACKED_BYTES:
        message = _("A zip may hold at most %(count)d files and %(size)d MB. Split it into smaller ones.")
        raise ValidationError(message % {"count": MAX_MEMBERS, "size": MAX_UNPACKED_BYTES // 2**20})
    for path, entry in members.items():
        if entry.file_size > MAX_FILE_BYTES:
            message = _("“%(name)s” is larger than %(size)d MB. Split it into smaller files.")
            raise ValidationError(message % {"name": path, "size": MAX_FILE_BYTES // 2**20})
        # Python unpacks the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValidationError(_("This zip is packed or locked in an unusual way. Make an ordinary zip of it."))
        if entry.flag_bits & _ENCRYPTED and not password:
            raise ValidationError(_("This zip needs a password. Add it again with its password."))


def _is_wanted(path: str) -> bool:
    parts = path.lower().split("/")
    return bool(parts[-1]) and not any(part in _LITTER or part.startswith((".", "~$")) for part in parts)


def _paths(entries: Sequence[zipfile.ZipInfo]) -> Iterator[str]:
    """A zip names no encoding but UTF-8, so that of its other names is told from all of them together."""
    unmarked = {each: each.orig_filename.encode("cp437") for each in entries if not each.flag_bits & _NAMED_IN_UTF8}
    encoding = _encoding(b"\n".join(unmarked.values()))
    for entry in entries:
        name = unmarked[entry].decode(encoding) if entry in unmarked else entry.orig_filename
        yield "/".join(
            part for part in clean(name).replace("\\", "/").lstrip("/").split("/") if part not in {".", ".."}
        )


def _encoding(names: bytes) -> str:
    try:
        detected = decode(names)
    except NotText:
        detected = ""
    for encoding in ("utf-8", "gb18030", "cp950", "cp932", "cp949"):
        with suppress(UnicodeDecodeError):
            # Two accented Western letters can pass for one wide character, but hardly four for two.
            if names.decode(encoding) == detected and _WIDE_WORD.search(detected):
                return encoding
    for encoding in ("utf-8", "gb2312"):  # A name or two may be too little to detect anything.
        with suppress(UnicodeDecodeError):
            names.decode(encoding)
            return encoding
    return "cp850"
