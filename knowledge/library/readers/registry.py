"""Which reader takes a file. A new format is one module that yields parts, and one entry in `READERS`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from brainhub.formats.decoding import NotText, clean, decode
from knowledge.library.readers import markdown, pdf, text
from knowledge.library.readers.reading import Part, Reading, Unreadable, assemble, check_length

MAX_FILE_BYTES = 100 * 1024 * 1024

# These decode as text, but their markup or their columns would be quoted as if they were prose.
NEEDS_ITS_OWN_READER = frozenset({".html", ".htm", ".xhtml", ".rtf", ".csv", ".tsv", ".srt", ".vtt", ".svg", ".eml"})
OTHER_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")


@dataclass(frozen=True, slots=True)
class Reader:
    extensions: tuple[str, ...]
    parts: Callable[[bytes, str], Iterable[Part]]  # From a file's content and its password.
    recognises: Callable[[bytes], bool] = lambda _data: False


def _decode(data: bytes) -> str:
    check_length(len(data) // 4)  # No encoding takes more than four bytes a character.
    try:
        content = decode(data)
    except NotText as error:
        message = _("This file does not hold text. Save it as PDF, or as text in UTF-8, and add it again.")
        raise Unreadable("not_text", message) from error
    check_length(len(content))
    return content


def _unlabelled_parts(content: str) -> Iterable[Part]:
    return markdown.parts(content) if markdown.looks_like_markdown(content) else text.parts(content)


READERS = (
    Reader((".pdf",), pdf.parts, recognises=pdf.is_pdf),
    Reader((".md", ".markdown", ".mdown", ".mkd"), lambda data, _password: markdown.parts(_decode(data))),
    Reader((".txt", ".text"), lambda data, _password: text.parts(_decode(data))),
)
EXTENSIONS = tuple(extension for reader in READERS for extension in reader.extensions)


def read_file(name: str, data: bytes, *, password: str = "") -> Reading:
    """Read a file by what it holds or, failing that, by its name. Raises `Unreadable`."""
    if not data:
        raise Unreadable("empty", _("This file is empty. Check that it was saved, and add it again."))
    extension = PurePosixPath(name.strip()).suffix.lower()
    by_content = (reader for reader in READERS if reader.recognises(data))
    by_name = (reader for reader in READERS if extension in reader.extensions)
    if reader := next(by_content, None) or next(by_name, None):
        return assemble(reader.parts(data, password))
    if extension in NEEDS_ITS_OWN_READER or data.startswith(OTHER_SIGNATURES):
        message = _("This kind of file cannot be read. Save it as PDF, Markdown or plain text, and add it again.")
        raise Unreadable("unsupported", message)
    return assemble(_unlabelled_parts(_decode(data)))


def read_text(content: str) -> Reading:
    """Read text that was typed or pasted, as Markdown if it plainly is. Raises `Unreadable`."""
    check_length(len(content))
    return assemble(_unlabelled_parts(clean(content)))
