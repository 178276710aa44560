"""What every reader gives: plain text, and the blocks that it is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from brainhub.formats.decoding import clean

MAX_CHARACTERS = 10_000_000
MAX_WARNINGS = 50


class Unreadable(Exception):
    """A file cannot be read. The message tells an admin what to do about it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    ROW = "row"
    CODE = "code"
    WARNING = "warning"  # Never a block: it goes to the reading's warnings.


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of a document as a reader finds it."""

    kind: Kind
    text: str
    level: int = 0  # Of a heading or a list item, from 1.
    page: int | None = None
    tight: bool = False  # Follows the part before it on the next line, with no gap.
    cells: tuple[str, ...] = ()  # Of a table row.
    columns: tuple[str, ...] = ()  # A table's headers, on its first row only.
    row: int | None = None  # As a spreadsheet numbers it.


@dataclass(frozen=True, slots=True)
class Block:
    """A part, placed in the document's text."""

    kind: Kind
    start: int
    end: int
    headings: tuple[str, ...] = ()  # Those above it, outermost first.
    page: int | None = None
    level: int = 0
    cells: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    row: int | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...] = ()  # What was left out or could not be read.


def warning(message: str) -> Part:
    """What a reader yields to tell the admin that something was left out."""
    return Part(Kind.WARNING, message)


def assemble(parts: Iterable[Part]) -> Reading:
    """Lay parts end to end, and give each its offsets and the headings above it."""
    pieces: list[str] = []
    blocks: list[Block] = []
    outline: list[tuple[int, str]] = []
    headings: tuple[str, ...] = ()
    warnings: dict[str, None] = {}
    length = 0
    for part in parts:
        text = clean(part.text)
        text = text.rstrip().lstrip("\n") if part.kind is Kind.CODE else text.strip()
        if not text:
            continue
        if part.kind is Kind.WARNING:
            warnings[text] = None
            continue
        gap = "" if not blocks else "\n" if part.tight else "\n\n"
        start = length + len(gap)
        length = start + len(text)
        check_length(length)
        pieces += (gap, text)
        if part.kind is Kind.HEADING:
            outline = [entry for entry in outline if entry[0] < part.level]
            headings = tuple(title for _level, title in outline)
        blocks.append(
            Block(part.kind, start, length, headings, part.page, part.level, part.cells, part.columns, part.row)
        )
        if part.kind is Kind.HEADING:
            outline.append((part.level, text))
            headings = (*headings, text)
    if not blocks:
        message = _("This document has no text. Check that it was saved, and add it again.")
        raise Unreadable("empty", " ".join([message, *list(warnings)[:1]]))
    return Reading("".join(pieces), tuple(blocks), tuple(warnings)[:MAX_WARNINGS])


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        message = _("This document has more than %(limit)s characters. Split it into smaller ones.")
        raise Unreadable("too_large", message % {"limit": f"{MAX_CHARACTERS:,}"})


def row_text(headers: Sequence[str], cells: Sequence[str]) -> str:
    """A table row that can be understood alone: `Part: hinge; Torque: 4 Nm`."""
    pairs = zip([*headers, *[""] * (len(cells) - len(headers))], cells, strict=False)
    return "; ".join(f"{header}: {cell}" if header else cell for header, cell in pairs if cell)
