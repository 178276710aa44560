"""From a file to its cases, the terms that they bring, and the rows that could not be read."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from avatars.expertise.flesh.kinds import is_number, read_value, values_in
from avatars.expertise.flesh.lexicon import Lexicon
from avatars.expertise.flesh.limits import MAX_NAME, MAX_ROWS, MAX_TERMS, MAX_VALUES
from avatars.expertise.flesh.sheets.cells import (
    as_written,
    has_decimal_commas,
    never_recur,
    only_ticks,
    plain,
    unguarded,
)
from avatars.expertise.flesh.sheets.headers import Column, Use, columns_of, header_of, with_units
from avatars.expertise.vocabulary import UNKNOWN, Kind, Term, Unreadable, Value, Vocabulary, fold, is_treatment
from brainhub.formats.decoding import decode
from brainhub.formats.sheets import Row, Sheet, SheetError, read_sheets

LONGEST_STRAY = 12  # Bytes. A lone cell that is longer is a note.
TOTALS = re.compile(r"(?:(?:grand |sub ?)?totals?|sum|count|average|mean|合计|合計|总计|總計|小计|总数|平均值?)\W*")


class Cause(StrEnum):
    NO_OUTCOME = "no_outcome"
    TOTALS = "totals"
    NOTE = "note"
    OVERFLOW = "overflow"
    MISFIT = "misfit"


@dataclass(frozen=True, slots=True)
class BadRow:
    sheet: str
    row: int
    cause: Cause
    misfits: tuple[tuple[Term, str], ...] = ()


@dataclass(frozen=True, slots=True)
class CaseRow:
    sheet: str
    row: int
    findings: dict[str, Value]
    outcomes: dict[str, Value]
    author: str
    reference: str


@dataclass
class Grid:
    """The table on one sheet."""

    sheet: str
    columns: list[Column]
    rows: list[Row]
    values: dict[int, dict[str, Value]] = field(default_factory=dict)  # By column, for each cell that says something.

    @cached_property
    def commas(self) -> bool:
        return has_decimal_commas(cell for column in self.of(Use.FINDING) for cell in column.cells)

    def of(self, *uses: Use) -> list[Column]:
        return [column for column in self.columns if column.use in uses]


@dataclass(frozen=True)
class Workbook:
    grids: list[Grid]
    terms: list[Term]
    bad_rows: list[BadRow]
    other_sheets: list[str]  # Those with no column of outcomes.

    def __len__(self) -> int:
        return sum(len(grid.rows) for grid in self.grids)

    def cases(self) -> Iterator[CaseRow]:
        for grid in self.grids:
            findings, outcomes = (
                [(column.index, column.name, grid.values[column.index]) for column in grid.of(use)]
                for use in (Use.FINDING, Use.OUTCOME)
            )
            labels = [grid.of(Use.AUTHOR), grid.of(Use.REFERENCE)]
            for row in grid.rows:
                author, reference = (_label(row.cell(each[0].index)) if each else "" for each in labels)
                yield CaseRow(grid.sheet, row.number, _pick(row, findings), _pick(row, outcomes), author, reference)


def _pick(row: Row, columns: list[tuple[int, str, dict[str, Value]]]) -> dict[str, Value]:
    return {name: value for index, name, values in columns if (value := values.get(row.cell(index))) is not None}


def _label(cell: str) -> str:
    return "" if cell.lower() in UNKNOWN else " ".join(unguarded(cell).split())[:MAX_NAME]


def read_workbook(data: bytes, lexicon: Lexicon, outcomes: Collection[str] = ()) -> Workbook:
    """`outcomes` are headers that the uploader says are such.

    Raises SheetError, with its own codes or `no_outcome`, `missing_columns` or `too_many_columns`.
    """
    sheets = read_sheets(data)
    if any(len(row.cells) > MAX_TERMS for sheet in sheets for row in sheet.rows):
        raise SheetError("too_many_columns", limit=MAX_TERMS)
    bad: list[BadRow] = []
    found: dict[str, Grid | None] = {}
    so_far = lexicon
    for sheet in sheets:
        grid = found[sheet.name] = _grid(sheet, data, so_far, outcomes, bad)
        # One sheet's "diagnosis" is the next one's "conclusion".
        if grid and not so_far.first_outcome() and not is_treatment(name := grid.of(Use.OUTCOME)[0].name):
            so_far = replace(lexicon, whole=Vocabulary([Term.outcome(name), *lexicon.whole]))
    grids = [grid for grid in found.values() if grid]
    headers = {fold(text) for grid in grids for column in grid.of(Use.OUTCOME) for text in (column.header, column.name)}
    if missing := [name for name in outcomes if fold(name) not in headers]:
        raise SheetError("missing_columns", columns=", ".join(missing))
    if not grids:
        raise SheetError("no_outcome")
    if sum(len(grid.rows) for grid in grids) > MAX_ROWS:
        raise SheetError("too_many_rows", limit=MAX_ROWS)

    # Columns of one name are judged together, on whatever sheet they stand.
    together: dict[str, list[tuple[Grid, Column]]] = {}
    for grid in grids:
        for column in grid.of(Use.FINDING, Use.OUTCOME):
            together.setdefault(fold(column.name), []).append((grid, column))
    misfits: dict[str, dict[int, dict[str, Term]]] = {grid.sheet: {} for grid in grids}
    terms = [term for columns in together.values() if (term := _read_columns(columns, lexicon, misfits))]
    for grid in grids:
        _drop_misfits(grid, misfits[grid.sheet], bad)
    order = {name: place for place, name in enumerate(found)}
    bad.sort(key=lambda each: (order[each.sheet], each.row))
    terms = [_with_values_kept(term, together[fold(term.name)]) for term in terms]
    return Workbook(grids, terms, bad, [name for name, grid in found.items() if not grid])


def _grid(sheet: Sheet, data: bytes, lexicon: Lexicon, named: Collection[str], bad: list[BadRow]) -> Grid | None:
    if not (found := header_of(sheet.rows, lexicon, named)):
        return None
    header, outcomes = sheet.rows[found[0]], found[1]
    body = [row for row in sheet.rows[found[0] + 1 :] if row.cells != header.cells]
    if body and (measured := with_units(header, body[0], outcomes)):
        header, body = measured, body[1:]
    concluded = Counter(row.cell(index) for row in body for index in outcomes)
    said = {cell for cell in concluded if fold(unguarded(cell)) not in UNKNOWN}
    width = MAX_TERMS if sheet.name or _ends_unnamed(header, body, data) else len(header.cells)

    def fault(row: Row) -> Cause | None:
        cells = [cell for index in outcomes if (cell := row.cell(index)) in said]
        if len(row.cells) > width:
            return Cause.OVERFLOW
        if cells and any(concluded[cell] > 1 for cell in cells):
            return None
        if TOTALS.fullmatch(fold(next(filter(None, row.cells)))) and (
            all(map(is_number, cells)) or cells == [row.cells[0]]
        ):
            return Cause.TOTALS
        if len(row.cells) == 1 and (cells or len(row.cells[0].encode()) > LONGEST_STRAY):
            return Cause.NOTE
        return None if cells else Cause.NO_OUTCOME

    rows = []
    for row in body:
        if cause := fault(row):
            bad.append(BadRow(sheet.name, row.number, cause))
        else:
            rows.append(row)
    return Grid(sheet.name, columns_of(header, outcomes, rows, lexicon), rows)


def _ends_unnamed(header: Row, body: Sequence[Row], data: bytes) -> bool:
    """Whether a header of CSV ends in an empty cell. If not, a longer row has a stray separator in it."""
    if all(len(row.cells) <= len(header.cells) for row in body):
        return False
    return re.search(rf'{re.escape(header.cells[-1])}"? *[,;\t|][,;\t|" ]*$', decode(data), re.M) is not None


def _read_columns(
    columns: list[tuple[Grid, Column]], lexicon: Lexicon, misfits: dict[str, dict[int, dict[str, Term]]]
) -> Term | None:
    """Reads each different cell once. None if there is nothing to learn from these columns."""
    name, outcome = columns[0][1].name, any(column.use == Use.OUTCOME for _, column in columns)
    known = lexicon.whole.named(name)
    may_tick = not outcome and (not known or known.blank or known.kind == Kind.FLAG)
    texts, cells = [], Counter[str]()
    for grid, column in columns:
        column.ticks = may_tick and only_ticks(column.cells)
        texts.append(
            as_written(column.cells)
            if outcome
            else plain(column.cells, column.unit, ticks=column.ticks, commas=grid.commas)
        )
        for cell, count in column.cells.items():
            cells[texts[-1][cell]] += count

    term = lexicon.term_for(name, cells, outcome=outcome)
    if term.blank and not cells and columns[0][1].unit:
        term = replace(term, kind=Kind.NUMBER, unit=columns[0][1].unit)
    if not outcome and not known and _is_free_text(term, cells):
        for _, column in columns:
            column.use = Use.FREE_TEXT
        return None
    # The commonest spelling of a value becomes its own.
    has_values = term.kind in (Kind.CHOICE, Kind.SET)
    speller = term.with_values(values_in(_read(term, text)[0] for text, _ in cells.most_common() if has_values))
    for (grid, column), written in zip(columns, texts, strict=True):
        column.name, column.use = term.name, Use.OUTCOME if outcome else Use.FINDING
        grid.values[column.index] = {}
        for cell, text in written.items():
            value, fits = _read(speller, text)
            if not fits:
                misfits[grid.sheet].setdefault(column.index, {})[cell] = term
            elif value is not None:
                grid.values[column.index][cell] = value
    return term


def _read(term: Term, text: str) -> tuple[Value | None, bool]:
    try:
        return read_value(term, text), True
    except Unreadable:
        return None, False


def _is_free_text(term: Term, cells: Counter[str]) -> bool:
    if term.kind not in (Kind.CHOICE, Kind.SET):
        return False
    values: Counter[str] = Counter()
    for text, count in cells.items():
        for value in values_in([term.read(text)]):
            values[fold(value)] += count
    return len(values) > MAX_VALUES or never_recur(values)


def _drop_misfits(grid: Grid, misfits: dict[int, dict[str, Term]], bad: list[BadRow]) -> None:
    kept = []
    for row in grid.rows:
        if wrong := [(terms[cell], cell) for index, terms in misfits.items() if (cell := row.cell(index)) in terms]:
            bad.append(BadRow(grid.sheet, row.number, Cause.MISFIT, tuple(wrong)))
            for column in grid.columns:
                column.cells[row.cell(column.index)] -= 1
        else:
            kept.append(row)
    grid.rows = kept


def _with_values_kept(term: Term, columns: list[tuple[Grid, Column]]) -> Term:
    """A bad row adds no value."""
    kept = (value for grid, each in columns for cell, value in grid.values[each.index].items() if each.cells[cell] > 0)
    return term.with_values(values_in(kept))
