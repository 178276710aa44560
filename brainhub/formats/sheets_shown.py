"""A workbook's sheets as they are shown, for quoting. `sheets_rows` gives bare values, for calculating."""

import io
import re
from dataclasses import dataclass, field

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from brainhub.formats.cell_formats import BUILT_IN, as_shown
from brainhub.formats.decoding import clean
from brainhub.formats.packages import Package, attribute, find_all, integer
from brainhub.formats.sheets_rows import (
    ZIP,
    Row,
    as_typed,
    column_number,
    is_workbook,
    merge_down,
    numbered_rows,
    read_sheets,
    workbook_errors,
)

# A pattern and not a parser, so that a million empty cells with a style are passed over at once.
CELL = re.compile(
    rb"<(?:\w+:)?c\s([^<>]*+)(?<!/)>\s*+"
    rb"(<(?:\w+:)?f\b[^<>]*+>(?:[^<]*+</(?:\w+:)?f>)?)?\s*+(?:<(?:\w+:)?v>([^<]*+))?"
)
PLACE = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,7})""")
STYLE = re.compile(rb"""\bs=["'](\d{1,7})""")
TYPE = re.compile(rb"""\bt=["'](\w+)""")


@dataclass(frozen=True, slots=True)
class ShownSheet:
    name: str  # Empty for CSV.
    rows: tuple[Row, ...] = ()
    is_hidden: bool = False
    unsaved: tuple[str, ...] = ()  # Cells, such as "D2", whose formula has no saved value.
    spans: dict[tuple[int, int], int] = field(default_factory=dict)  # Widths of merged cells, by row number and index.


def read_shown(data: bytes) -> list[ShownSheet]:
    """Every sheet, in order. Raises `SheetError`, or what a `Package` raises."""
    if not is_workbook(data):
        return [ShownSheet(sheet.name, sheet.rows) for sheet in read_sheets(data)]
    with workbook_errors(data), CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        markup = _Markup(data)
        return [
            _sheet(book.get_sheet_by_name(each.name), markup)
            if each.visible == SheetVisibleEnum.Visible
            else ShownSheet(clean(each.name), is_hidden=True)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]


class _Markup:
    """What an .xlsx file says of its cells beside their values. Other workbooks say nothing here."""

    def __init__(self, data: bytes) -> None:
        self.formats: list[str] = []
        self._members: dict[str, str] = {}
        if not data.startswith(ZIP):
            return
        self._package = package = Package(data)
        if not (main := package.main()).endswith(".xml"):
            return
        links = package.links(main, "worksheet")
        for sheet in find_all(package.xml(main), "sheets/sheet"):
            self._members[attribute(sheet, "name")] = links.get(attribute(sheet, "id"), "")
        styles = package.linked(main, "styles")
        codes = BUILT_IN | {
            integer(attribute(each, "numFmtId")): attribute(each, "formatCode")
            for each in find_all(styles, "numFmts/numFmt")
        }
        self.formats = [codes.get(integer(attribute(xf, "numFmtId")), "") for xf in find_all(styles, "cellXfs/xf")]

    def of(self, sheet: str) -> bytes:
        return self._package.read(member) if (member := self._members.get(sheet)) else b""


def _sheet(sheet: CalamineSheet, markup: _Markup) -> ShownSheet:
    values = sheet.to_python(skip_empty_area=False)
    grid = [[as_typed(value) for value in row] for row in values]
    unsaved = []
    for cell in CELL.finditer(markup.of(sheet.name)):
        attributes, formula, saved = cell.groups()
        if not (place := PLACE.search(attributes)):
            continue
        row, column = int(place[2]) - 1, column_number(place[1]) - 1
        kind = found[1] if (found := TYPE.search(attributes)) else b"n"
        style = int(found[1]) if (found := STYLE.search(attributes)) else 0
        if formula and not saved and kind not in (b"str", b"inlineStr"):
            unsaved.append((place[1] + place[2]).decode())
        elif not (saved and 0 <= row < len(grid) and column < len(grid[row])):
            continue
        elif kind == b"e":
            grid[row][column] = saved.decode(errors="replace")
        elif style < len(markup.formats) and (code := markup.formats[style]):
            grid[row][column] = as_shown(values[row][column], code) or grid[row][column]
    merge_down(grid, sheet)
    merged = sheet.merged_cell_ranges or ()
    spans = {(top + 1, left): right - left + 1 for (top, left), (_bottom, right) in merged if right > left}
    return ShownSheet(clean(sheet.name), numbered_rows(grid), unsaved=tuple(unsaved), spans=spans)
