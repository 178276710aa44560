"""CSV, TSV and Excel files as people really save them: the rows as typed, and the columns that a reader wants."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from brainhub.formats.sheets_rows import MAX_BYTES, Row, Sheet, SheetError, is_workbook, read_sheets

__all__ = ["MAX_BYTES", "Row", "Sheet", "SheetError", "Table", "is_workbook", "read_sheets", "read_tables", "table_of"]

HEADER_WITHIN = 20  # Rows that hold something. A title and notes may stand above the header.

Columns = Mapping[str, Collection[str]]  # What the reader calls a column, and the other headers that it may have.


@dataclass(frozen=True, slots=True)
class Table:
    sheet: str  # Empty for CSV.
    header: tuple[str, ...]  # As typed, with the columns that nobody asked for.
    columns: Mapping[str, tuple[int, ...]]  # Several where headers are numbered: "Question 1", "Question 2".
    rows: tuple[Row, ...]

    def values(self, row: Row, column: str) -> list[str]:
        """The filled cells of a row in the columns of that name."""
        return [cell for index in self.columns.get(column, ()) if (cell := row.cell(index))]

    def value(self, row: Row, column: str) -> str:
        return next(iter(self.values(row, column)), "")

    def overflows(self, row: Row) -> bool:
        """Whether a line of CSV runs past its header, as it does when a separator within a cell was not quoted."""
        return not self.sheet and len(row.cells) > len(self.header)


def read_tables(data: bytes, columns: Columns, *, required: Collection[str]) -> list[Table]:
    """The table of each sheet that has the required columns. Raises `SheetError` if none has."""
    sheets = read_sheets(data)
    if tables := [table for sheet in sheets if (table := table_of(sheet, columns, required=required))]:
        return tables
    nearest = max(sheets[0].rows[:HEADER_WITHIN], key=lambda row: len(_places(row, columns)))
    missing = [name for name in required if name not in _places(nearest, columns)]
    raise SheetError("missing_columns", columns=", ".join(missing))


def table_of(sheet: Sheet, columns: Columns, *, required: Collection[str]) -> Table | None:
    """What stands under the first row that names the required columns."""
    for index, header in enumerate(sheet.rows[:HEADER_WITHIN]):
        places = _places(header, columns)
        if all(name in places for name in required):
            # Exports that were joined together repeat their header.
            rows = tuple(row for row in sheet.rows[index + 1 :] if row.cells != header.cells)
            return Table(sheet.name, header.cells, places, rows)
    return None


def _places(row: Row, columns: Columns) -> dict[str, tuple[int, ...]]:
    keys = [_key(cell) for cell in row.cells]
    places = {}
    for name, others in columns.items():
        # The earliest synonym wins, so that a column "Question" is preferred to a column "Title" beside it.
        for wanted in map(_key, (name, *others)):
            if found := tuple(index for index, key in enumerate(keys) if key in (wanted, f"{wanted}s")):
                places[name] = found
                break
    return places


def _key(header: str) -> str:
    """A header without its case, spacing, numbering and remarks: "Question 2 (optional)*" is "question"."""
    plain = unicodedata.normalize("NFKC", header[:200]).casefold()
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\W\d_]", "", plain)
