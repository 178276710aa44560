"""Tells what kind of file this is, and reads its questions and answers."""

import re
from collections.abc import Iterator
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from avatars.profiles.lessons.importing import transcripts
from avatars.profiles.lessons.importing.entries import Entry, Pair, Place, Problem
from brainhub.formats.decoding import NotText, decode
from brainhub.formats.sheets import Sheet, SheetError, Table, is_workbook, read_sheets, table_of
from brainhub.web.sheets import SHEET_ERRORS

COLUMNS = {
    "question": [
        *("q", "query", "request", "example", "prompt", "customer question", "user question", "faq", "input"),
        *("customer", "user", "问题", "問題", "标准问题", "标准问", "常见问题", "客户问题", "提问", "问", "客户"),
    ],
    "answer": [
        *("a", "response", "reply", "replies", "solution", "completion", "output", "agent", "assistant"),
        *("答案", "回答", "回复", "回覆", "答复", "标准答案", "解答", "答", "客服"),
    ],
    "similar question": ["paraphrase", "variant", "alternative", "example", "相似问题", "相似问法", "相似问", "扩展问"],
    "name": ["skill", "intent", "名称", "技能", "意图"],
    "scope": ["范围", "适用范围"],
}
JSON_START = re.compile(r'[\s\[]*\{\s*"')


def read_entries(data: bytes) -> list[Entry]:
    """Raises ValidationError if nothing in the file looks like questions and answers."""
    text = ""
    if not is_workbook(data):
        with suppress(NotText):
            text = decode(data)
    if JSON_START.match(text):
        if (entries := transcripts.entries_of_json(text)) is None:
            raise ValidationError(_("This file is not valid JSON. It may have been cut off."))
        return entries
    turns = transcripts.turns_of_text(text)
    is_dialogue = {turn.side for turn in turns} >= {transcripts.ASKER, transcripts.EXPERT}
    try:
        sheets = read_sheets(data)
    except SheetError as error:
        if not is_dialogue:
            raise ValidationError(SHEET_ERRORS[error.code] % error.params, code=error.code) from error
        sheets = []

    found = [_under_header(sheet) for sheet in sheets]
    if all(each is None for each in found):
        if is_dialogue:
            return list(transcripts.pairs_of(turns))
        found = [_bare(sheet) for sheet in sheets]
    advice = _("No questions and answers were found. Name the columns “Question” and “Answer”.")
    if all(each is None for each in found):
        raise ValidationError(advice, code="missing_columns")
    return [
        entry
        for sheet, each in zip(sheets, found, strict=True)
        for entry in ([Problem(Place(sheet.rows[0].number, sheet.name), advice)] if each is None else each)
    ]


def _under_header(sheet: Sheet) -> list[Entry] | None:
    if table := table_of(sheet, COLUMNS, required=("question", "answer")):
        return list(_pairs(table))
    if table := table_of(sheet, transcripts.COLUMNS, required=("speaker", "text")):
        return list(transcripts.pairs_of(transcripts.turns_of_table(table)))
    return None


def _bare(sheet: Sheet) -> list[Entry] | None:
    """Two columns with no header: questions and answers, or speakers and what they said."""
    filled = [tuple(index for index, cell in enumerate(row.cells) if cell) for row in sheet.rows]
    pairs = [columns for columns in filled if len(columns) == 2]
    if len(pairs) * 2 < len(filled):
        return None
    left, right = pairs[0]
    header = ("",) * (right + 1)
    if all(transcripts.side_of(row.cell(left)) for row in sheet.rows[:4]):
        table = Table(sheet.name, header, {"speaker": (left,), "text": (right,)}, sheet.rows)
        return list(transcripts.pairs_of(transcripts.turns_of_table(table)))
    if table_of(sheet, COLUMNS, required=("question",)):
        return None  # It has a header after all, and the other column is something else.
    return list(_pairs(Table(sheet.name, header, {"question": (left,), "answer": (right,)}, sheet.rows)))


def _pairs(table: Table) -> Iterator[Entry]:
    for row in table.rows:
        place = Place(row.number, table.sheet)
        if table.overflows(row):
            yield Problem(place, _("This row has more cells than the header. Put quotes around text with commas."))
            continue
        similar = [line for cell in table.values(row, "similar question") for line in cell.split("\n")]
        questions = tuple(" ".join(question.split()) for question in (*table.values(row, "question"), *similar))
        yield Pair(place, questions, *(table.value(row, column) for column in ("answer", "name", "scope")))
