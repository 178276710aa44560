"""What became of an uploaded file, in the uploader's language."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from avatars.expertise.flesh.lexicon import Lexicon
from avatars.expertise.flesh.limits import PROBLEMS_KEPT
from avatars.expertise.flesh.messages import KINDS, misfit
from avatars.expertise.flesh.sheets.headers import Column, Use
from avatars.expertise.flesh.sheets.reading import BadRow, Cause, Workbook
from avatars.expertise.vocabulary import Kind, Role, Term
from brainhub.web.sheets import SHEET_ERRORS

FILE_ERRORS = SHEET_ERRORS | {
    "no_outcome": gettext_lazy(
        "No column of conclusions was found. Name one “conclusion”, or say which columns are outcomes."
    ),
    "missing_columns": gettext_lazy("The file has no column named %(columns)s."),
    "too_many_columns": gettext_lazy("The sheet has more than %(limit)d columns."),
}
CAUSES = {
    Cause.NO_OUTCOME: gettext_lazy("This row has no conclusion."),
    Cause.TOTALS: gettext_lazy("This row holds totals, not a case."),
    Cause.NOTE: gettext_lazy("This row holds only a note, and is no case."),
    Cause.OVERFLOW: gettext_lazy("This row has more cells than the header. Put quotes around a value with a comma."),
}
COLUMN_NOTES = {
    Use.UNNAMED: gettext_lazy("Column %(letter)s has no header, so it was not read."),
    Use.REPEATED: gettext_lazy("Column %(letter)s repeats “%(header)s”, so it was not read."),
    Use.IDENTIFYING: gettext_lazy("“%(header)s” identifies a person or a visit. It is neither kept nor learned from."),
    Use.FREE_TEXT: gettext_lazy("“%(header)s” holds free text or names. It is neither kept nor learned from."),
}


def empty_report(note: str) -> dict[str, Any]:
    lists: dict[str, Any] = {key: [] for key in ("findings", "outcomes", "columns", "problems", "more_problems")}
    return {"added": 0, "skipped": 0, **lists, "notes": [note]}


def report_of(book: Workbook, lexicon: Lexicon) -> dict[str, Any]:
    """`lexicon` is as it was before the file."""
    terms = {term.name: term for term in book.terms}
    more: dict[str, list[int]] = {}
    for bad in book.bad_rows[PROBLEMS_KEPT:]:
        more.setdefault(bad.sheet, []).append(bad.row)
    notes = [
        *(_("The sheet “%(name)s” has no conclusions, so it was not read.") % {"name": n} for n in book.other_sheets),
        *(note for grid in book.grids for column in grid.columns if (note := _column_note(column))),
        *(note for term in book.terms if (note := _term_note(lexicon, term))),
    ]
    return {
        "added": len(book),
        "skipped": len(book.bad_rows),
        "findings": [term.name for term in book.terms if term.role != Role.OUTCOME],
        "outcomes": [term.name for term in book.terms if term.role == Role.OUTCOME],
        "columns": [
            {"sheet": grid.sheet, "column": _letter(column.index), "header": column.header, "use": column.use.value}
            | _read_as(terms.get(column.name) if column.use in (Use.FINDING, Use.OUTCOME) else None)
            for grid in book.grids
            for column in sorted(grid.columns, key=lambda column: column.index)
        ],
        "problems": [
            {"sheet": bad.sheet, "row": bad.row, "message": _cause(bad)} for bad in book.bad_rows[:PROBLEMS_KEPT]
        ],
        "more_problems": [{"sheet": sheet, "rows": rows} for sheet, rows in more.items()],
        "notes": list(dict.fromkeys(notes)),
    }


def _read_as(term: Term | None) -> dict[str, str]:
    return {"name": term.name, "kind": term.kind.value, "unit": term.unit} if term else {}


def _cause(bad: BadRow) -> str:
    return " ".join(misfit(term, cell) for term, cell in bad.misfits[:5]) or str(CAUSES[bad.cause])


def _column_note(column: Column) -> str:
    parts = {"letter": _letter(column.index), "header": column.header, "name": column.name}
    if column.use in COLUMN_NOTES:
        return COLUMN_NOTES[column.use] % parts
    if column.renamed:
        return _("Column %(letter)s is a second “%(header)s”, and was read as “%(name)s”.") % parts
    return _("“%(header)s” holds only ticks, so its empty cells were read as no.") % parts if column.ticks else ""


def _term_note(lexicon: Lexicon, term: Term) -> str:
    if not (before := lexicon.whole.named(term.name)) or before.blank:
        return ""
    parts = {"name": term.name, "before": KINDS[before.kind], "after": KINDS[term.kind], "unit": term.unit}
    if before.kind != term.kind:
        return _("The type of “%(name)s” has changed from “%(before)s” to “%(after)s”.") % parts
    if term.kind == Kind.NUMBER and before.unit != term.unit:
        return _("“%(name)s” had no unit. Its numbers in rules and earlier cases now count as %(unit)s.") % parts
    return ""


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
