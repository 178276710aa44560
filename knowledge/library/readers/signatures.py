"""What a file is, told from its bytes."""

import io
import re
import zipfile

from brainhub.formats.decoding import BYTE_ORDER_MARKS
from knowledge.library.readers.subtitles import OPENING

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
OTHERS = (ZIP, OLD_OFFICE, b"GIF8", b"\x1f\x8b", b"{\\rtf", b"Rar!\x1a", b"7z\xbc\xaf")
PAGE = re.compile(r"(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->).)*+-->\s*)*+<(?:!doctype\s+html|html|head)[\s>]", re.I | re.S)


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\x00\t\r\n ").startswith(b"%PDF-")


def is_word(data: bytes) -> bool:
    return _holds(data, r"word/document\d*\.xml")


def is_slides(data: bytes) -> bool:
    return _holds(data, r"ppt/presentation\.xml")


def is_epub(data: bytes) -> bool:
    return _holds(data, r"meta-inf/container\.xml")


def is_workbook(data: bytes) -> bool:
    if data.startswith(OLD_OFFICE):
        return has_stream(data, "Workbook") and not has_stream(data, "WordDocument", "PowerPoint Document")
    return _holds(data, r"xl/workbook\.(xml|bin)") or (data.startswith(ZIP) and b"document.spreadsheet" in data[:100])


def is_page(data: bytes) -> bool:
    return bool(PAGE.match(_opening(data)))


def is_subtitles(data: bytes) -> bool:
    return bool(OPENING.match(_opening(data)))


def has_stream(data: bytes, *names: str) -> bool:
    """Of the container that Office used before 2007, and still uses for files with a password."""
    return data.startswith(OLD_OFFICE) and any(f"{name}\0".encode("utf-16-le") in data for name in names)


def _holds(data: bytes, member: str) -> bool:
    if not data.startswith(ZIP):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return any(re.fullmatch(member, name.replace("\\", "/"), re.I) for name in archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def _opening(data: bytes) -> str:
    """The ASCII at the start, whatever the encoding."""
    mark = next((mark for mark, _encoding in BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    return data[len(mark) : 2048].replace(b"\0", b"").decode("latin-1").lstrip()
