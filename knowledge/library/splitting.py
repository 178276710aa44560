"""Split a reading into passages along its structure."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _

from brainhub.language.text import sentence_spans
from knowledge.library.readers import Block, Kind, Reading
from knowledge.library.readers.lines import WIDE_CHARACTER

# Sizes are in English characters. A Chinese character says about as much as 2.7 of them.
LONGEST = 1200
WIDE_WEIGHT = LONGEST / 450
SHORT = 160  # A block this small says little without its neighbour.
JOINED = 600  # Short paragraphs and table rows gather up to this size; a list may reach LONGEST.
ROW_GAP = 10
PHRASE = re.compile(r".{1,100}[\s，、；]|.{1,100}", re.DOTALL)

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A passage to be: `text` is exactly the reading's text from `start` to `end`."""

    text: str
    start: int
    end: int
    headings: tuple[str, ...]
    page: int | None


def split(reading: Reading) -> list[Excerpt]:
    """Passages in reading order. None crosses a heading or a page."""
    text = reading.text
    return [
        Excerpt(text[start:end], start, end, _headings(group), group[0].page)
        for group in _groups(reading)
        for start, end in _divide(text, group[0].start, group[-1].end)
    ]


def size(text: str) -> float:
    return len(text) + (0 if text.isascii() else len(WIDE_CHARACTER.findall(text)) * (WIDE_WEIGHT - 1))


def _headings(group: list[Block]) -> tuple[str, ...]:
    """A passage of a spreadsheet is cited by its sheet and rows."""
    headings = group[0].headings
    if not (rows := [block.row for block in group if block.row]):
        return headings
    place = _("Row %(first)d") if len(rows) == 1 else _("Rows %(first)d–%(last)d")
    return (*headings[:-1], " · ".join([*headings[-1:], place % {"first": rows[0], "last": rows[-1]}]))


def _groups(reading: Reading) -> Iterator[list[Block]]:
    """Blocks that belong in one passage."""
    group: list[Block] = []
    total = 0.0
    for block, following in zip_longest(reading.blocks, reading.blocks[1:]):
        own = size(reading.text[block.start : block.end]) + 2  # With the gap before it.
        if group and not _joins(reading.text, group[-1], block, total, own):
            yield group
            group, total = [], 0.0
        if block.kind is not Kind.HEADING:
            group.append(block)
            total += own
        elif following is None or len(following.headings) <= len(block.headings):
            yield [block]  # Nothing lies under this heading, so no other passage would carry its words.
    if group:
        yield group


def _joins(text: str, last: Block, block: Block, total: float, own: float) -> bool:
    if block.kind is Kind.HEADING or block.page != last.page:
        return False
    if last.kind is Kind.ROW and (block.columns or (last.row and block.row and block.row - last.row > ROW_GAP)):
        return False  # Another table, or a far part of this one.
    is_introduced = text[last.end - 1] in ":："
    if is_introduced or (block.kind is Kind.ITEM and (last.kind is Kind.ITEM or total <= JOINED)):
        return total + own <= LONGEST
    if text[block.end - 1] in ":：" and total > SHORT:
        return False  # It introduces what follows.
    return total + own <= JOINED and (min(total, own) <= SHORT or block.kind is last.kind is Kind.ROW)


def _divide(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut what is too long into pieces of about the same size, at sentence ends."""
    remaining = size(text[start:end])
    if remaining <= LONGEST:
        yield from _trimmed(text, start, end)
        return
    target = remaining / math.ceil(remaining / LONGEST)
    filled = 0.0
    previous = start
    for cut in _cuts(text, start, end):
        step = size(text[previous:cut])
        is_nearer_without = filled + step / 2 > target and remaining > LONGEST
        if filled and (filled + step > LONGEST or is_nearer_without):
            yield from _trimmed(text, start, previous)
            start, remaining, filled = previous, remaining - filled, 0.0
            target = remaining / max(1, math.ceil(remaining / LONGEST))
        filled += step
        previous = cut
    yield from _trimmed(text, start, end)


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    """Where a cut may fall: after a sentence or, inside one that is too long, after a word or a comma."""
    previous = start
    for cut in sorted({start + stop for _begin, stop in sentence_spans(text[start:end])} | {end}):
        if size(text[previous:cut]) > LONGEST:
            yield from (previous + piece.end() for piece in PHRASE.finditer(text[previous:cut]))
        else:
            yield cut
        previous = cut


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if piece.strip():
        yield end - len(piece.lstrip()), start + len(piece.rstrip())
