"""Tables as Word, PowerPoint and web pages draw them: with merged cells, and perhaps with no header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from knowledge.library.readers.reading import Kind, Part
from knowledge.library.readers.tables import pair_parts, table_parts

MAX_COLUMNS = 1000
LONGEST_LABEL = 120
FIGURE = re.compile(r"[-+(]?[$€£¥￥]?\s?\d[\d\s.,:/%)-]*(?:\s[^\W\d]{1,3}|[$€£元])?")
YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    across: int = 1
    down: int = 1
    is_header: bool = False  # As the author marked it.


def is_figure(cell: str) -> bool:
    return len(cell) < 40 and bool(FIGURE.fullmatch(cell))


def are_labels(cells: Sequence[str]) -> bool:
    """Whether a row could be a header. Figures can be only as a series: years, months or sizes."""
    filled = [cell for cell in cells if cell]
    figures = [cell for cell in filled if is_figure(cell)]
    is_series = 2 <= len(figures) == len(set(figures)) and (
        all(YEAR.match(cell) for cell in figures) or (len(figures) > 2 and not cells[0])
    )
    is_form = len(filled) == 2 and filled[0].endswith((":", "："))
    is_brief = sum(len(cell) > LONGEST_LABEL for cell in filled) * 3 < len(filled)
    return is_brief and not is_form and (is_series or len(figures) * 4 < len(filled))


def stacked(*tiers: Sequence[str]) -> list[str]:
    """One header from several rows of them: "Price" over "small" is "Price small"."""
    columns = ([tier[index] for tier in tiers if index < len(tier)] for index in range(max(map(len, tiers), default=0)))
    return [" ".join(dict.fromkeys(filter(None, column))) for column in columns]


def grid_parts(rows: Sequence[Sequence[Cell]], *, page: int | None = None) -> Iterator[Part]:
    rows = list(rows)
    while len(rows) > 1 and len(rows[0]) == 1 and rows[0][0].across > 1:
        yield Part(Kind.PARAGRAPH, rows.pop(0)[0].text, page=page)  # A title across the table.
    tiers = _header_rows(rows)
    if not tiers and all(len(row) == 2 and not is_figure(row[0].text) and row[0].down == 1 for row in rows):
        yield from pair_parts(([cell.text for cell in row] for row in rows), page=page)
        return
    laid = _laid_out(rows, tiers)
    header = stacked(*islice(laid, tiers))
    yield from table_parts(header, (row for row in laid if row != header), page=page)


def _header_rows(rows: Sequence[Sequence[Cell]]) -> int:
    if len(rows) < 2 or not rows[0]:
        return 0
    unmarked = (index for index, row in enumerate(rows) if not all(cell.is_header or not cell.text for cell in row))
    if marked := next(unmarked, 1):
        return min(marked, 4)
    if any(cell.is_header for cell in rows[0]) or not are_labels([cell.text for cell in rows[0]]):
        return 0
    has_groups = len(rows) > 2 and any(cell.across > 1 for cell in rows[0]) and len(rows[1]) > 1
    is_split = any(cell.down > 1 for cell in rows[0]) or len(rows[1]) > len(rows[0])
    return 2 if has_groups and is_split and are_labels([cell.text for cell in rows[1]]) else 1


def _laid_out(rows: Sequence[Sequence[Cell]], tiers: int) -> Iterator[list[str]]:
    """A cell merged downwards speaks in each of its rows. One merged across speaks once, unless it is a header."""
    hanging: dict[int, tuple[str, int]] = {}  # By column: the text, and the last row that it covers.
    for number, row in enumerate(rows):
        placed = {column: text for column, (text, last) in hanging.items() if last >= number}
        column = 0
        for cell in row:
            while column in placed:
                column += 1
            across = max(1, min(cell.across, MAX_COLUMNS - column))
            for text in chain([cell.text], [cell.text if number < tiers else ""] * (across - 1)):
                placed[column] = text
                if cell.down > 1:
                    hanging[column] = (text, number + cell.down - 1)
                column += 1
        yield [placed.get(index, "") for index in range(max(placed, default=-1) + 1)]
