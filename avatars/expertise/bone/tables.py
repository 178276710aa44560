"""Decision tables: a column for each finding and conclusion, and a row for each rule."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from avatars.expertise.bone.cells import ANY, TICKS, BadCell, Column
from avatars.expertise.vocabulary import DIAGNOSES, NO, Kind, Role, Term, Vocabulary, fold, is_treatment
from brainhub.brain.growth.wording import rule_message
from brainhub.formats.sheets import HEADER_WITHIN, Row, Sheet, SheetError, read_sheets
from brainhub.rules import Conclusion, Rule, RuleError, parse, show
from brainhub.rules.syntax import And, Condition
from brainhub.rules.tokens import MAX_RULES, MAX_WORD
from brainhub.web.sheets import SHEET_ERRORS

_IF = {"if", "when", "condition", "conditions", "如果", "条件"}
_THEN = {"then", "action", "actions", "conclusion", "conclusions", "那么", "则", "结论"}
_RED_FLAGS = ("red flag", "危险信号", "危險信號")
_ASIDES = {
    *("#", "id", "no", "no.", "rule", "rule id", "rule no", "rule no.", "note", "notes", "comment", "comments"),
    *("source", "remark", "remarks", "序号", "编号", "规则", "规则编号", "备注", "说明", "出处"),
}
_HEADER = re.compile(r"(?:(if\b|如果)|(then\b|那么))?[\s:：]*(.*?)\s*(?:[(\[（]([^()\[\]（）]*)[)\]）])?", re.I)


@dataclass(frozen=True, slots=True)
class Problem:
    sheet: str  # Empty for CSV.
    row: int
    message: str


@dataclass(frozen=True, slots=True)
class Decisions:
    lines: tuple[str, ...]  # One rule each.
    problems: tuple[Problem, ...]


def read_decisions(data: bytes, vocabulary: Vocabulary) -> Decisions:
    """Raises a ValidationError under `file` if it cannot be read at all."""
    try:
        sheets = read_sheets(data)
        if sum(len(sheet.rows) - 1 for sheet in sheets) > MAX_RULES:
            raise SheetError("too_many_rows", limit=MAX_RULES)
    except SheetError as error:
        raise ValidationError({"file": SHEET_ERRORS[error.code] % error.params}) from None
    lines, problems = [], []
    for sheet in sheets:
        header, concluding_from = _header(sheet, vocabulary)
        rows = [row for row in sheet.rows if row.number > header.number and row.cells != header.cells]
        columns = _columns(header, rows, vocabulary, concluding_from)
        if not rows or len({column.concludes for column in columns}) < 2:
            advice = _("A table needs a header with a finding and a conclusion, and rows beneath it.")
            problems.append(Problem(sheet.name, header.number, advice))
            continue
        for row in rows:
            try:
                lines.append(_line(row, header, columns))
            except BadCell as fault:
                problems.append(Problem(sheet.name, row.number, str(fault)))
    return Decisions(tuple(lines), tuple(problems))


def _header(sheet: Sheet, vocabulary: Vocabulary) -> tuple[Row, int | None]:
    """Also the column where conclusions begin, if a row above the header says IF and THEN."""
    rows = [row for row in sheet.rows[:HEADER_WITHIN] if sum(map(bool, row.cells)) > 1] or [sheet.rows[0]]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        words = [fold(cell) for cell in row.cells]
        if following and _IF & {*words} and _THEN & {*words} and {*words} <= {"", *_IF, *_THEN}:
            return following, min(index for index, word in enumerate(words) if word in _THEN)
        if len(row.cells) >= width or any(_heading(cell, vocabulary)[2] for cell in row.cells):
            return row, None
    return rows[0], None


def _heading(cell: str, vocabulary: Vocabulary) -> tuple[str, str, bool | None]:
    """A column's name, its unit, and whether it concludes, where its header tells."""
    name, unit, parts = " ".join(cell.split()), "", None
    if len(name) <= MAX_WORD and not vocabulary.get(name) and (parts := _HEADER.fullmatch(name)):
        name, unit = parts[3] or ("conclusion" if parts[2] else name), parts[4] or ""
    if parts and (parts[1] or parts[2]):
        return name, unit, bool(parts[2])
    term = vocabulary.get(name)
    concludes = term.role == Role.OUTCOME if term else is_treatment(name) or fold(name) in (*DIAGNOSES, *_RED_FLAGS)
    return name, unit, concludes or None


def _columns(header: Row, rows: Sequence[Row], vocabulary: Vocabulary, concluding_from: int | None) -> list[Column]:
    named = {
        index: _heading(cell, vocabulary)
        for index, cell in enumerate(header.cells)
        if cell and (fold(cell) not in _ASIDES or vocabulary.get(cell))
    }
    if concluding_from is not None:
        concluding = {index for index in named if index >= concluding_from}
    else:
        concluding = {index for index, heading in named.items() if heading[2]} or set(list(named)[-1:])
        if concluding and min(concluding) > min(named):
            # Conditions stand on the left, so what follows a conclusion is another unless it is known as a finding.
            unknown = {
                index for index, (name, _unit, says) in named.items() if says is None and not vocabulary.get(name)
            }
            concluding |= {index for index in unknown if index > min(concluding)}
    columns = []
    for index, (name, unit, _concludes) in named.items():
        term = vocabulary.get(name) or _guess(name, {fold(row.cell(index)) for row in rows} - ANY)
        columns.append(Column(index, term, index in concluding, term.unit or unit))
    return columns


def _guess(name: str, cells: set[str]) -> Term:
    if is_treatment(name) or fold(name) in DIAGNOSES:
        return Term.outcome(name, Kind.SET if fold(name) in ("herbs", "药物", "用药") else Kind.CHOICE)
    return Term(name, Kind.FLAG if cells <= TICKS | NO else Kind.CHOICE)


def _line(row: Row, header: Row, columns: Sequence[Column]) -> str:
    if stray := next((cell for index, cell in enumerate(row.cells) if cell and not header.cell(index)), None):
        advice = _("“%(cell)s” stands under no header. In CSV, a cell with a comma needs quotation marks.")
        raise BadCell(advice % {"cell": Truncator(stray).chars(40)})
    conditions: list[Condition] = []
    conclusions: list[Conclusion] = []
    for column in columns:
        if column.says_nothing(cell := row.cell(column.index)):
            continue
        try:
            if len(cell) > MAX_WORD:
                raise BadCell(rule_message(RuleError("long_word", 1, 1, limit=MAX_WORD)))
            if column.concludes:
                conclusions += column.conclusions(cell)
            else:
                conditions += column.conditions(cell)
        except BadCell as fault:
            place = {"cell": Truncator(cell).chars(40), "name": column.term.name, "fault": fault}
            raise BadCell(_("“%(cell)s” under “%(name)s”: %(fault)s") % place) from None
    if not conditions or not conclusions:
        raise BadCell(_("This row has no conclusion.") if conditions else _("This row has no condition."))
    text = show(Rule(And(tuple(conditions)) if conditions[1:] else conditions[0], tuple(conclusions)))
    try:
        parse(text)
    except RuleError as error:
        raise BadCell(rule_message(error)) from None
    used = {column.index for column in columns}
    aside = "; ".join(cell for index, cell in enumerate(row.cells) if cell and index not in used)
    return f"{text}  # {' '.join(''.join(c if c.isprintable() else ' ' for c in aside).split())}" if aside else text
