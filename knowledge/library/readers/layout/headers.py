"""Which row of a printed table is its header, and which table only goes on from the one before."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.library.readers.layout.aligned import FIGURE
from knowledge.library.readers.layout.page import Table
from knowledge.library.readers.reading import Kind, Part
from knowledge.library.readers.tables import table_parts

YEAR = re.compile(r"(?:19|20)\d\d年?")


@dataclass(slots=True)
class Headers:
    """Turns a document's tables into rows, remembering the last header for a table that goes on."""

    header: Sequence[str] = ()
    columns: Sequence[tuple[float, float]] = ()
    page: int | None = None
    has_rows: bool = False  # A header may be boxed by itself, above its rows.

    def parts(self, table: Table, page: int | None, *, follows_table: bool) -> Iterator[Part]:
        rows = list(table.rows)
        while len(rows) > 2 and len(rows[0]) > 1 and sum(map(bool, rows[0])) == 1 and all(rows[1]):
            yield Part(Kind.PARAGRAPH, "".join(rows.pop(0)), page=page)  # A title within the table's frame.
        places = self._places(table) if follows_table else None
        if places and not table.has_bold_top and (page != self.page or not self.has_rows or not _is_header(rows)):
            rows = [[dict(zip(places, row, strict=True)).get(i, "") for i in range(len(self.columns))] for row in rows]
            is_new = list(rows[0]) == list(self.header) or _heads_figures(rows)
        else:
            self.header, self.columns = (), table.columns
            is_new = table.has_bold_top or _is_header(rows)
        is_repeated = list(rows[0]) == list(self.header)
        if is_new:
            self.header = rows.pop(0)
        self.page, self.has_rows = page, bool(rows)
        if rows or not is_repeated:
            yield from table_parts(self.header, rows, page=page)

    def _places(self, table: Table) -> list[int] | None:
        """Which of the last table's columns each of this one's stands under, if each has its own."""
        if len(table.columns) == len(self.columns) and abs(table.columns[0][0] - self.columns[0][0]) < 40:
            return list(range(len(self.columns)))
        under = [
            [i for i, (a, b) in enumerate(self.columns) if a < right and left < b] for left, right in table.columns
        ]
        places = [found[0] for found in under if len(found) == 1]
        return places if len(set(places)) == len(under) else None


def _is_header(rows: Sequence[Sequence[str]]) -> bool:
    first = rows[0]
    has_values = any(FIGURE.fullmatch(cell) and not YEAR.fullmatch(cell) for cell in first)
    is_label = first[0].endswith((":", "：")) or (len(first) == 2 and bool(re.search(r"\d|[.。]$", first[1])))
    return not has_values and not is_label


def _heads_figures(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has only words, over a column of figures."""
    if len(rows) < 2 or not all(rows[0]) or any(re.search(r"\d", cell) for cell in rows[0]):
        return False
    return any(all(map(FIGURE.fullmatch, column)) for column in zip(*rows[1:], strict=True))
