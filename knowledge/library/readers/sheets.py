"""Excel, OpenDocument and CSV sheets: tables under their titles, or questions with their answers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from django.utils.translation import gettext as _

from brainhub.formats.sheets import HEADER_WITHIN, Row, Sheet, SheetError, Table, table_of
from brainhub.formats.sheets_shown import ShownSheet, read_shown
from brainhub.web.sheets import SHEET_ERRORS
from knowledge.library.readers.grids import are_labels, is_figure, stacked
from knowledge.library.readers.reading import Kind, Part, Unreadable, warning
from knowledge.library.readers.tables import table_parts

QUESTIONS_AND_ANSWERS = {
    "question": [
        "faq",
        "customer question",
        "q",
        "问题",
        "問題",
        "标准问题",
        "标准问",
        "常见问题",
        "常見問題",
        "提问",
        "问",
    ],
    "answer": ["response", "reply", "a", "答案", "回答", "标准答案", "回复", "回覆", "答复", "解答", "答"],
}
NO_FIGURE = re.compile(
    r"[-–—/?]+|none|nil|n/?a|tb[acd]|free|unknown|unlimited|varies|无|暂无|免费|待定|未知|不限", re.I
)
UNIT = re.compile(r"[(\[（]?([^\d\s()\[\]（）?–—-]{1,8})[)\]）]?")
NAMED = 10  # Cells or rows in one warning.


def parts(data: bytes, _password: str) -> Iterator[Part]:
    try:
        sheets = read_shown(data)
    except SheetError as error:
        raise Unreadable(error.code, SHEET_ERRORS[error.code] % error.params) from error
    for sheet in sheets:
        if sheet.is_hidden:
            yield warning(_("The sheet “%(sheet)s” is hidden, so it was left out.") % {"sheet": sheet.name})
        if sheet.unsaved:
            message = _(
                "Formulas in the sheet “%(sheet)s” have no saved value: %(cells)s. "
                "Open the file in a spreadsheet program, save it, and add it again."
            )
            yield warning(message % {"sheet": sheet.name, "cells": _some(sheet.unsaved)})
        if sheet.rows:
            yield Part(Kind.HEADING, sheet.name, level=1)
            yield from _answers(sheet, table) if (table := _questions(sheet)) else _tables(sheet)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMED]) + (" …" if len(names) > NAMED else "")


def _notes(rows: Sequence[Row]) -> Iterator[Part]:
    for row in rows:
        yield Part(Kind.PARAGRAPH, " ".join(filter(None, row.cells)))


def _questions(sheet: ShownSheet) -> Table | None:
    table = table_of(Sheet(sheet.name, sheet.rows), QUESTIONS_AND_ANSWERS, required=("question", "answer"))
    if not table or any(len(places) > 1 for places in table.columns.values()):
        return None
    asked = [table.value(row, "question") for row in table.rows]
    is_answered = any(table.value(row, "answer") for row in table.rows)
    return table if is_answered and sum(map(is_figure, asked)) * 2 < len(asked) else None


def _answers(sheet: ShownSheet, table: Table) -> Iterator[Part]:
    yield from _notes(sheet.rows[: [row.cells for row in sheet.rows[:HEADER_WITHIN]].index(table.header)])
    used = {index for places in table.columns.values() for index in places}
    unanswered, previous = [], ""
    for row in table.rows:
        question, answer = " ".join(table.value(row, "question").split()), table.value(row, "answer")
        if not answer:
            unanswered.append(str(row.number))
            continue
        if question and question != previous:
            yield Part(Kind.HEADING, previous := question, level=2)
        yield from (Part(Kind.PARAGRAPH, paragraph) for paragraph in answer.split("\n\n"))
        if any(others := ["" if index in used else cell for index, cell in enumerate(row.cells)]):
            kept = [index for index, cell in enumerate(others) if cell]
            header = Row(0, table.header)
            yield from table_parts([header.cell(index) for index in kept], [[others[index] for index in kept]])
    if unanswered:
        yield warning(_("Rows with no answer were left out: %(rows)s.") % {"rows": _some(unanswered)})


def _tables(sheet: ShownSheet) -> Iterator[Part]:
    # A table that was copied out of a chat has a code fence around it.
    for rows in _sections([row for row in sheet.rows if len(row.cells) > 1 or not row.cells[0].startswith("```")]):
        start = _table_start(rows)
        start -= 0 < start < len(rows) and bool(_groups(sheet, rows[start - 1], rows[start]))
        yield from _notes(rows[:start])
        header, body = _header(sheet, rows[start:])
        header, body = _with_units(header, body)
        left = min((next(index for index, cell in enumerate(row.cells) if cell) for row in rows[start:]), default=0)
        body = [row for row in body if not header or row.cells != rows[start].cells]  # Joined exports repeat it.
        yield from table_parts(header[left:], (row.cells[left:] for row in body), numbers=(row.number for row in body))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _heads(cell: str, below: str) -> bool:
    return bool(cell) and is_figure(below) and not NO_FIGURE.fullmatch(cell)


def _sections(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Another table begins after an empty row, with labels where figures stand above and below, or under a title."""
    start = 0
    last_wide = None
    for index, row in enumerate(rows[:-1]):
        if _filled(row) < 2:
            continue
        if last_wide is not None and row.number - rows[last_wide].number > index - last_wide:
            above, below = rows[last_wide], rows[index + 1]
            heads_figures = any(_heads(cell, below.cell(at)) for at, cell in enumerate(row.cells))
            is_other_shape = len(above.cells) != len(row.cells) == len(below.cells) and index - last_wide > 1
            is_unlike = heads_figures and not any(char.isdigit() for cell in row.cells for char in cell)
            is_new = (is_unlike and len(row.cells) >= len(below.cells)) or is_other_shape
            is_header = is_new and below.number == row.number + 1 and are_labels(row.cells)
            if is_header and not set(row.cells) & set(above.cells + below.cells) - {""}:
                yield rows[start : last_wide + 1]
                start = last_wide + 1
        last_wide = index
    yield rows[start:]


def _table_start(rows: Sequence[Row]) -> int:
    """Titles and notes above a table are narrower than it is."""
    widths = Counter(_filled(row) for row in rows[:200] if _filled(row) > 1)
    if not widths:
        return len(rows) if len(rows) == 1 else 0
    usual = max(widths, key=lambda width: (widths[width], width))
    reach = min(len(row.cells) for row in rows[:200] if _filled(row) == usual)
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        is_wide = _filled(row) >= usual or (_filled(row) >= max(2, usual / 2) and len(row.cells) >= reach - 1)
        following = rows[index + 1] if index + 1 < len(rows) else row
        is_note = _filled(row) < usual and not are_labels(row.cells) and are_labels(following.cells)
        is_apart = _filled(row) < usual and following.number > row.number + 1 and are_labels(following.cells)
        if is_wide and not (is_note or is_apart):
            return index
    return 0


def _header(sheet: ShownSheet, rows: Sequence[Row]) -> tuple[Sequence[str], Sequence[Row]]:
    is_one_column = all(_filled(row) == 1 for row in rows)
    if len(rows) < 2 or is_one_column or not are_labels(rows[0].cells):
        return (), rows
    top = list(rows[0].cells)
    if len(rows) < 3 or not (groups := _groups(sheet, rows[0], rows[1])):
        return top, rows[1:]
    for left, width in sorted(groups.items()):
        top[left : left + width] = [rows[0].cell(left)] * width
    return stacked(top, rows[1].cells), rows[2:]


def _groups(sheet: ShownSheet, upper: Row, lower: Row) -> dict[int, int]:
    """Where a header stands over several others: the first column of each such group, and its width."""
    is_title = len(upper.cells) == 1
    if is_title or lower.number != upper.number + 1 or not (are_labels(upper.cells) and are_labels(lower.cells)):
        return {}
    starts = [index for index, cell in enumerate(upper.cells) if cell]
    merged = {left: width for left in starts if (width := sheet.spans.get((upper.number, left)))}
    # CSV loses merging, but labels that repeat show that they belong to groups.
    if not merged and len(set(filter(None, lower.cells))) < _filled(lower) > _filled(upper) + 1:
        merged = {left: right - left for left, right in pairwise([*starts, len(lower.cells)]) if right - left > 1}
    return merged if any(lower.cell(left + 1) for left in merged) else {}


def _with_units(header: Sequence[str], body: Sequence[Row]) -> tuple[Sequence[str], Sequence[Row]]:
    """A row of units under the header becomes a part of it: "Weight (kg)"."""
    if not header or len(body) < 2 or (body[0].cells[0] and not is_figure(body[1].cells[0])):
        return header, body
    units = [UNIT.fullmatch(cell) for cell in body[0].cells]
    for index, (cell, unit) in enumerate(zip(body[0].cells, units, strict=True)):
        if cell and not (unit and _heads(cell, body[1].cell(index))):
            return header, body
    return [f"{name or ''} ({unit[1]})" if unit else name or "" for name, unit in zip_longest(header, units)], body[1:]
