"""Reads claims from a sheet. A row that cannot be read is reported, and the others are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from brainhub.formats.sheets import Row, SheetError, Table, read_sheets, table_of
from brainhub.language.quantities import split_unit
from brainhub.web.sheets import SHEET_ERRORS
from knowledge.beliefs.importing.dates import days_come_first, is_ambiguous, read_moment
from knowledge.beliefs.importing.statements import MAX_EVIDENCE, MAX_SOURCE, Statement, qualified
from knowledge.beliefs.services.claims import MAX_QUESTION, MAX_VALUE

PROBLEMS_KEPT = 200
REQUIRED = ("source", "question", "value")
COLUMNS = {
    "source": [
        *("source name", "source id", "publisher", "provider", "feed", "author", "expert", "worker", "worker id"),
        *("annotator", "rater", "said by", "who", "from", "来源", "來源", "信息来源", "数据来源", "来源名称"),
        *("信源", "出处", "出處", "发布者", "发布方", "提供者", "作者", "专家", "标注者"),
    ],
    "question": [
        *("question text", "question id", "q", "attribute", "property", "task", "task id", "item", "topic", "key"),
        *("问题", "問題", "题目", "題目", "属性", "屬性", "指标", "事项", "项目", "任务"),
    ],
    "value": [
        *("answer", "claimed value", "claim", "label", "response", "result", "a"),
        *("值", "数值", "數值", "取值", "属性值", "答案", "回答", "说法", "结果", "标签"),
    ],
    "as of": [
        *("as of date", "as at", "date", "effective date", "valid from", "timestamp", "datetime", "time", "updated"),
        *("last updated", "published", "日期", "截至", "截至日期", "生效日期", "发布日期", "更新日期", "时间", "時間"),
        *("更新时间", "发布时间"),
    ],
    "evidence": ["quote", "citation", "reference", "url", "note", "comment", "证据", "證據", "依据", "原文", "备注"],
    "unit": ["uom", "单位", "單位"],
    "product": ["product name", "model", "entity", "subject", "产品", "產品", "产品名称", "商品", "型号", "对象"],
    "version": ["edition", "release", "版本", "版本号"],
    "population": ["applies to", "age group", "人群", "适用人群", "适用对象", "群体"],
}
FORMULA_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!)|NaN|nan")


@dataclass
class Reading:
    statements: list[Statement] = field(default_factory=list)
    problems: list[dict[str, Any]] = field(default_factory=list)  # The first few.
    skipped: int = 0
    notes: list[str] = field(default_factory=list)  # What had to be assumed.

    def skip(self, sheet: str, row: Row, message: str) -> None:
        self.skipped += 1
        if len(self.problems) < PROBLEMS_KEPT:
            self.problems.append({"sheet": sheet, "row": row.number, "message": message})


def read_claims(data: bytes, filename: str) -> Reading:
    """Raises ValidationError if the file cannot be read, or has no sheet with the columns."""
    try:
        sheets = read_sheets(data)
    except SheetError as error:
        raise ValidationError(SHEET_ERRORS[error.code] % error.params, code=error.code) from error
    tables, reading = [table_of(sheet, COLUMNS, required=REQUIRED) for sheet in sheets], Reading()
    advice = _("Name the columns “Source”, “Question” and “Value”.")
    if not any(tables):
        missing = [name for name in REQUIRED if not table_of(sheets[0], COLUMNS, required=[name])] or REQUIRED
        cause = _("These columns were not found: %(columns)s.") % {"columns": ", ".join(missing)}
        raise ValidationError(f"{cause} {advice}", code="missing_columns")
    for sheet, table in zip(sheets, tables, strict=True):
        if table:
            _Reader(table, filename).read_into(reading)
        else:
            reading.skip(sheet.name, sheet.rows[0], _("This sheet was left out.") + f" {advice}")
    return reading


class _Reader:
    def __init__(self, table: Table, filename: str) -> None:
        self.table = table
        self.optional = [name for name in table.columns if name not in REQUIRED]
        self.unit = split_unit(table.header[table.columns["value"][0]])[1]
        self.place = " · ".join(filter(None, (filename, table.sheet)))
        self.row_label = _("Row %(row)s")
        dates = {table.value(row, "as of") for row in table.rows} if "as of" in table.columns else set()
        day_first = days_come_first(dates)
        self.moments = {text: read_moment(text, day_first=day_first is not False) for text in dates if text}
        self.guessed = min(filter(is_ambiguous, dates), default=None) if day_first is None else None

    def read_into(self, reading: Reading) -> None:
        if self.guessed:
            note = _("Dates such as “%(text)s” were read with the day first. Write them like 2024-03-31 to be sure.")
            reading.notes.append(note % {"text": self.guessed})
        for row in self.table.rows:
            statement = self._statement(row)
            if problem := next(self._problems(row, statement), None):
                reading.skip(self.table.sheet, row, problem)
            else:
                reading.statements.append(statement)

    def _statement(self, row: Row) -> Statement:
        table = self.table
        question, values = table.value(row, "question"), table.values(row, "value")
        cells = {name: table.value(row, name) for name in self.optional}
        if cells and question:
            question = qualified(
                question, **{name: cells.get(name, "") for name in ("product", "version", "population")}
            )
        if unit := cells.get("unit") or self.unit:
            values = [
                f"{value} {unit}" if value[-1].isdigit() and not value.endswith(unit) else value for value in values
            ]
        evidence = cells.get("evidence", "")[:MAX_EVIDENCE] or f"{self.place} · {self.row_label % {'row': row.number}}"
        return Statement(
            table.value(row, "source"), question, values, self.moments.get(cells.get("as of", "")), evidence
        )

    def _problems(self, row: Row, statement: Statement) -> Iterator[str]:
        if self.table.overflows(row):
            yield _("This row has more cells than the header. Put quotes around text with commas.")
        if not statement.source:
            yield _("This row names no source.")
        if not statement.question:
            yield _("This row has no question.")
        if not statement.values:
            yield _("This row has no value.")
        if len(statement.source) > MAX_SOURCE:
            yield _("The source's name has more than %(count)d characters.") % {"count": MAX_SOURCE}
        if len(statement.question) > MAX_QUESTION:
            yield _("The question has more than %(count)d characters.") % {"count": MAX_QUESTION}
        for value in statement.values:
            if len(value) > MAX_VALUE:
                yield _("The value has more than %(count)d characters.") % {"count": MAX_VALUE}
            if FORMULA_ERROR.fullmatch(value):
                yield _("“%(value)s” is the error of a formula, and no value.") % {"value": value}
        if self.moments and not statement.as_of and (date := self.table.value(row, "as of")):
            yield _("“%(text)s” cannot be read as a date. Write it like 2024-03-31.") % {"text": date[:60]}
