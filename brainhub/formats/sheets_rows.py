"""A file's sheets as numbered rows of text. What kind of file it is follows from its bytes, never from its name."""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from brainhub.formats.decoding import NotText, clean, decode

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 300 * 2**20
MAX_ROWS = 1_048_576  # As in Excel.
MAX_CELLS = 20_000_000  # Of the rectangle around a sheet's values, which is read into memory whole.

SEPARATORS = "\t,;|，；"
SAMPLE_CHARACTERS = 64 * 1024
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.I)
FILLED_CELL = re.compile(rb'<(?:\w{1,8}:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>]{0,200}(?<!/)><(?!/)')


class SheetError(ValueError):
    """Why a file cannot be read, as a code and its parameters. Whoever shows it words it.

    Codes: `empty`, `not_a_sheet`, `password`, `too_large` (megabytes), `too_many_rows` (limit), `too_many_cells`
    (limit), `open_quote` (row), `missing_columns` (columns).
    """

    def __init__(self, code: str, **params: str | int) -> None:
        super().__init__(code, params)
        self.code, self.params = code, params


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: tuple[str, ...]  # Trimmed, and without the empty ones at the end.

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str  # Empty for CSV.
    rows: tuple[Row, ...]  # Those that hold something.


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_OFFICE))


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that hold something. Raises `SheetError` if there is none."""
    if len(data) > MAX_BYTES:
        raise SheetError("too_large", megabytes=MAX_BYTES // 2**20)
    sheets = _workbook(data) if is_workbook(data) else [Sheet("", numbered_rows(_delimited(data)))]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise SheetError("empty")
    return filled


def numbered_rows(records: Iterable[Sequence[str]]) -> tuple[Row, ...]:
    rows: list[Row] = []
    for number, record in enumerate(records, 1):
        cells = [sys.intern(cell.strip()) for cell in record]  # Most cells repeat another.
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > MAX_ROWS:
            raise SheetError("too_many_rows", limit=MAX_ROWS)
    return tuple(rows)


def _delimited(data: bytes) -> Iterator[list[str]]:
    try:
        text = decode(data)
    except NotText:
        raise SheetError("not_a_sheet") from None
    if stated := SEPARATOR_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(SEPARATORS, key=lambda each: _regularity(text[:SAMPLE_CHARACTERS], each))
    # An open quote swallows all that follows. A last line of our own shows whether that has happened.
    number, previous = 0, None
    try:
        for record in _records(text + "\n\x1f", separator):
            if previous is not None:
                yield previous
            number, previous = number + 1, record
    except csv.Error:
        raise SheetError("open_quote", row=number + 1) from None
    if previous != ["\x1f"]:
        raise SheetError("open_quote", row=number)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _regularity(sample: str, separator: str) -> tuple[int, int, bool]:
    """How many rows a separator cuts to one width. Of equals, one that leaves no stray quotes or spaces wins."""
    records = list(islice(_records(sample, separator), 200))
    widths = Counter(len(record) for record in records if len(record) > 1)
    # Prose is full of commas too, but only the separator cuts a header of short labels.
    labels = (len(r) for r in records[:20] if len(r) > 1 and all(len(cell) <= 30 for cell in r))
    agreeing = max(widths.values(), default=0) + widths[next(labels, 0)]
    if separator in "，；":
        agreeing //= 2
    return agreeing, -sum(cell.count('"') for record in records for cell in record), f"{separator} " not in sample


def _workbook(data: bytes) -> list[Sheet]:
    with workbook_errors(data), CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        return [
            Sheet(clean(each.name), numbered_rows(_cells(book.get_sheet_by_name(each.name))))
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]


@contextmanager
def workbook_errors(data: bytes) -> Iterator[None]:
    """Refuses a workbook that is too large, and turns what goes wrong in reading it into `SheetError`."""
    try:
        if data.startswith(ZIP):
            _check_size(data)
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        locked = isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        raise SheetError("password" if locked else "not_a_sheet") from error


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise SheetError("too_large", megabytes=MAX_UNPACKED_BYTES // 2**20)
        for name in archive.namelist():
            if "worksheets/" in name:
                width = height = 0
                for cell in FILLED_CELL.finditer(archive.read(name)):
                    width, height = max(width, column_number(cell[1])), max(height, int(cell[2]))
                if width * height > MAX_CELLS:
                    raise SheetError("too_many_cells", limit=MAX_CELLS)


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _cells(sheet: CalamineSheet) -> list[list[str]]:
    grid = [[as_typed(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    merge_down(grid, sheet)
    return grid


def merge_down(grid: list[list[str]], sheet: CalamineSheet) -> None:
    """A cell that is merged downwards speaks for each of its rows."""
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = grid[top][left]


def as_typed(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel keeps 15 digits, and stores whole numbers as floats too.
    if isinstance(value, datetime | time):
        return str(value.replace(microsecond=0)).removesuffix(":00")
    return clean(str(value))
