"""Lays a document out for `documents/_reader.html`, with a quotation marked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

BLOCKS_A_SCREEN = 1000
NUMBERED = re.compile(r"\d+\. |[☐☑] ")


@dataclass(frozen=True, slots=True)
class Segment:
    """A block's text, in the parts before, inside and after the quotation."""

    kind: str
    level: int
    page: int | None
    start: int
    before: str
    marked: str = ""
    after: str = ""
    opens_quote: bool = False

    @property
    def text(self) -> str:
        return self.before + self.marked + self.after

    @property
    def has_marker(self) -> bool:
        """Whether a list item begins with its own number or box, and so needs no bullet."""
        return bool(NUMBERED.match(self.text))


def reader_page(
    *, text: str, blocks: Sequence[Mapping[str, Any]], span: tuple[int, int] | None = None, number: str | None = None
) -> Page:
    """One screenful of segments: that of the given number, or else the one where the span begins."""
    start, end = span or (0, 0)
    first = next((index for index, block in enumerate(blocks) if block["end"] > start), 0)
    page = Paginator(range(len(blocks)), BLOCKS_A_SCREEN).get_page(number or first // BLOCKS_A_SCREEN + 1)
    segments = [_segment(text, blocks[index], start, end, index == first) for index in page]
    return Page(segments, page.number, page.paginator)


def _segment(text: str, block: Mapping[str, Any], start: int, end: int, is_first: bool) -> Segment:
    low, high = block["start"], block["end"]
    start = min(max(start, low), high)
    end = min(max(end, start), high)
    return Segment(
        kind=block["kind"],
        level=min(block["level"], 4),
        page=block["page"],
        start=low,
        before=text[low:start],
        marked=text[start:end],
        after=text[end:high],
        opens_quote=is_first,
    )
