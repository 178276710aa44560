"""Excel, OpenDocument and CSV sheets: tables under their titles, or questions with their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence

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
    for rows in _sections(sheet.rows):
        start = _table_start(rows)
        yield from _notes(rows[:start])
        header, body = _header(sheet, rows[start:])
        left = min((next(index for index, cell in enumerate(row.cells) if cell) for row in rows[start:]), default=0)
        body = [row for row in body if not header or row.cells != rows[start].cells]  # Joined exports repeat it.
        yield from table_parts(header[left:], (row.cells[left:] for row in body), numbers=(row.number for row in body))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _sections(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Another table begins after an empty row, with labels where figures stand above and below, or under a title."""
    start = 0
    last_wide = None
    for index, row in enumerate(rows[:-1]):
        if _filled(row) < 2:
            continue
        if last_wide is not None and row.number - rows[last_wide].number > index - last_wide:
            above, below = rows[last_wide], rows[index + 1]
            heads_figures = any(cell and is_figure(below.cell(at)) for at, cell in enumerate(row.cells))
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
    spans = {left: width for (number, left), width in sheet.spans.items() if number == rows[0].number}
    is_split = any(rows[1].cell(left + 1) for left in spans)
    if not (is_split and len(rows) > 2 and are_labels(rows[1].cells)):
        return top, rows[1:]
    for left, width in sorted(spans.items()):
        top[left : left + width] = [rows[0].cell(left)] * width
    return stacked(top, rows[1].cells), rows[2:]
