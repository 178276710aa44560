"""Which reader takes a file. A new format is one module that yields parts, and one entry in `READERS`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from brainhub.formats.decoding import clean
from knowledge.library.readers import images, markdown, signatures, subtitles, text
from knowledge.library.readers.isolation import read_apart
from knowledge.library.readers.reading import Part, Reading, Unreadable, assemble, check_length

MAX_FILE_BYTES = 100 * 1024 * 1024
SMALL_BYTES = 256 * 1024  # Text up to this size is read at once, since starting a process would take longer.
SECONDS = 300
SECONDS_WITH_OCR = 1200

# These decode as text, but their markup would be quoted as if it were prose.
NEEDS_ITS_OWN_READER = frozenset({".rtf", ".svg", ".eml", ".mht", ".mhtml"})

Parts = Callable[[bytes, str], Iterable[Part]]  # From a file's content and its password.


@dataclass(frozen=True, slots=True)
class Reader:
    extensions: tuple[str, ...]
    parts: Parts
    recognises: Callable[[bytes], bool] = lambda _data: False
    is_text: bool = False  # Its work is bounded by the file's size, which is not so where files are compressed.
    seconds: float = SECONDS


def _module(name: str) -> Parts:
    """A reader that is imported on first use, so that the web process carries no PDF or XML parser."""

    def parts(data: bytes, password: str) -> Iterator[Part]:
        from brainhub.formats.packages import MAX_UNPACKED_BYTES, Damaged, TooLarge

        try:
            yield from import_module(f"{__package__}.{name}").parts(data, password)
        except Damaged as error:
            message = _("This file is damaged or cut off. Save or download it again, and add the new copy.")
            raise Unreadable("damaged", message) from error
        except TooLarge as error:
            message = _("This file unpacks to more than %(size)d MB. Split it into smaller files.")
            raise Unreadable("too_large", message % {"size": MAX_UNPACKED_BYTES // 2**20}) from error

    return parts


def _of_text(parts: Callable[[str], Iterable[Part]]) -> Parts:
    return lambda data, _password: parts(text.content(data))


def _unlabelled_parts(content: str) -> Iterable[Part]:
    return markdown.parts(content) if markdown.looks_like_markdown(content) else text.parts(content)


READERS = (
    Reader((".pdf",), _module("pdf"), signatures.is_pdf, seconds=SECONDS_WITH_OCR),
    Reader((".docx", ".docm", ".dotx"), _module("word"), signatures.is_word),
    Reader((".pptx", ".pptm", ".ppsx"), _module("slides"), signatures.is_slides),
    Reader((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), _module("sheets"), signatures.is_workbook),
    Reader((".csv", ".tsv"), _module("sheets"), is_text=True),
    Reader((".html", ".htm", ".xhtml"), _module("webpages"), signatures.is_page, is_text=True),
    Reader((".epub",), _module("epub"), signatures.is_epub),
    Reader((".srt", ".vtt"), _of_text(subtitles.parts), signatures.is_subtitles, is_text=True),
    Reader((".md", ".markdown", ".mdown", ".mkd"), _of_text(markdown.parts), is_text=True),
    Reader((".txt", ".text"), _of_text(text.parts), is_text=True),
    Reader(images.EXTENSIONS, images.parts, images.is_image, seconds=SECONDS_WITH_OCR),
)
UNLABELLED = Reader((), _of_text(_unlabelled_parts), is_text=True)
EXTENSIONS = tuple(extension for reader in READERS for extension in reader.extensions)


def read_file(name: str, data: bytes, *, password: str = "") -> Reading:
    """Read a file by what it holds or, failing that, by its name, within the limits. Raises `Unreadable`."""
    # Even listing the members of a zip is left to the other process.
    if data.startswith((signatures.ZIP, signatures.OLD_OFFICE)):
        return read_apart(name, data, password=password, seconds=SECONDS)
    reader = _reader(name, data)
    if reader.is_text and len(data) <= SMALL_BYTES:
        return assemble(reader.parts(data, password))
    return read_apart(name, data, password=password, seconds=reader.seconds)


def read_here(name: str, data: bytes, *, password: str = "") -> Reading:
    """As `read_file`, but in this process and with no limit on time or memory."""
    return assemble(_reader(name, data).parts(data, password))


def read_text(content: str) -> Reading:
    """Read text that was typed or pasted, as Markdown if it plainly is. Raises `Unreadable`."""
    check_length(len(content))
    return assemble(_unlabelled_parts(clean(content)))


def _reader(name: str, data: bytes) -> Reader:
    if not data:
        raise Unreadable("empty", _("This file is empty. Check that it was saved, and add it again."))
    if reader := next((reader for reader in READERS if reader.recognises(data)), None):
        return reader
    extension = PurePosixPath(name.strip()).suffix.lower()
    if extension != ".xls":  # An old workbook may have a Word document inside it.
        _refuse_old_office(data)
    reader = next((reader for reader in READERS if extension in reader.extensions), UNLABELLED)
    is_foreign = data.startswith(signatures.OTHERS) and (reader.is_text or not data.startswith(signatures.OTHERS[:2]))
    if is_foreign or extension in NEEDS_ITS_OWN_READER:
        message = _("This kind of file cannot be read. Save it as PDF, Word (.docx) or plain text, and add it again.")
        raise Unreadable("unsupported", message)
    return reader


def _refuse_old_office(data: bytes) -> None:
    if signatures.has_stream(data, "EncryptedPackage"):
        raise Unreadable("protected", _("This file has a password. Save a copy without one, and add that."))
    if signatures.has_stream(data, "PowerPoint Document"):
        message = _("This is an old PowerPoint file (.ppt). Save it as .pptx or PDF, and add it again.")
        raise Unreadable("unsupported", message)
    if signatures.has_stream(data, "WordDocument"):
        message = _("This is an old Word file (.doc). Save it as .docx or PDF, and add it again.")
        raise Unreadable("unsupported", message)
