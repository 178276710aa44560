"""Finds a sheet's header, and tells what each of its columns is for."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count as numbers

from avatars.expertise.flesh.kinds import is_number
from avatars.expertise.flesh.lexicon import Lexicon
from avatars.expertise.flesh.limits import MAX_NAME
from avatars.expertise.flesh.sheets.cells import identify, unguarded
from avatars.expertise.vocabulary import DIAGNOSES, NO, UNKNOWN, YES, Role, fold, is_treatment
from brainhub.formats.sheets import HEADER_WITHIN, Row
from brainhub.language.quantities import split_unit

RESULTS = ("class", "label", "outcome", "result", "target", "disease", "类别", "分类", "标签", "结果", "結果", "疾病")
AUTHORS = (
    *("author", "doctor", "physician", "clinician", "expert", "practitioner", "recorded by", "diagnosed by"),
    *("作者", "医生", "醫生", "医师", "醫師", "专家", "專家", "主治医生", "主治医师", "接诊医生", "记录人"),
)
REFERENCES = re.compile(
    r"(?:case|record|row|serial) ?(?:id|no|nr|number|#)?|id|no|nr|#|ref|reference|index|unnamed: 0"
    r"|(?:病例|病案|病历|案例|医案)(?:编?号)?|[编序編][号號]"
)
PERSONAL = re.compile(
    r"(?:(?:patient|client|customer|full|first|last)(?:'s)? ?)?name|surname"
    r"|(?:patient|client|customer) ?(?:id|no|number)"
    r"|(?:tele)?phone number|e ?mail address|date of birth|dob|mrn"
    r"|(?:患者|病人|客户)?(?:姓名|电话|手机号|地址|住址)|联系电话|联系方式|身份证号?码?|出生日期|住院号|门诊号"
)
DATED = re.compile(r".*(?:\bdate\b|日期).*")
REMARKS = re.compile(r"notes?|remarks?|comments?|备注|備註|按语")
MARKED = re.compile(r"(.+?)\s*[(（](?:outcome|结果)[)）]", re.I)
EXPLAINED = re.compile(r"(.+?)\s*[(（][^()（）]*[)）]")


class Use(StrEnum):
    FINDING = "finding"
    OUTCOME = "outcome"
    AUTHOR = "author"
    REFERENCE = "reference"
    UNNAMED = "unnamed"
    REPEATED = "repeated"
    IDENTIFYING = "identifying"
    FREE_TEXT = "free_text"


@dataclass
class Column:
    index: int
    header: str
    use: Use
    name: str = ""  # Of its term.
    unit: str = ""
    renamed: bool = False  # Another column has its header.
    ticks: bool = False  # Its empty cells mean no.
    cells: Counter[str] = field(default_factory=Counter)


def title(cell: str) -> str:
    return " ".join(unguarded(cell[: 2 * MAX_NAME]).split()).rstrip(":：* ")[:MAX_NAME]


def header_of(rows: Sequence[Row], lexicon: Lexicon, named: Collection[str]) -> tuple[int, dict[int, str]] | None:
    """Which row is the header, and the name of the outcome in each column that holds one."""
    top = rows[:HEADER_WITHIN]
    widths = [sum(map(bool, row.cells)) for row in top]
    for index, row in enumerate(top):
        if widths[index] > 1 and 2 * widths[index] > max(widths) and (outcomes := _outcomes(row, lexicon, named)):
            # A row of group titles shares a merged "conclusion" with the header beneath it.
            below = top[index + 1 : index + 2]
            if not (below and widths[index + 1] > widths[index] and _outcomes(below[0], lexicon, named) == outcomes):
                return index, outcomes
    return None


def _outcomes(header: Row, lexicon: Lexicon, named: Collection[str]) -> dict[int, str]:
    asked = {fold(name) for name in named}
    found: dict[int, str] = {}
    plain: dict[int, str] = {}
    titles = [title(cell) for cell in header.cells]
    concludes = any(fold(cell) in DIAGNOSES for cell in titles)
    for index, cell in enumerate(titles):
        known = lexicon.whole.named(cell)
        if known and concludes and lexicon.stands_in(known) and fold(cell) not in asked:
            continue
        if marked := None if known else MARKED.fullmatch(cell):
            known = lexicon.whole.named(marked[1])
            found[index] = known.name if known else marked[1]
        elif fold(cell) in asked or (known and known.role == Role.OUTCOME):
            found[index] = known.name if known else cell
        elif not known or (known.role == Role.DERIVED and not known.edited and fold(cell) in RESULTS):
            explained = EXPLAINED.fullmatch(cell)
            bare = explained[1] if explained else cell
            plain[index] = bare if fold(bare) in DIAGNOSES or is_treatment(bare) else cell
        elif not known.edited and fold(cell) in DIAGNOSES:
            found[index] = known.name

    diagnoses = [index for index, cell in plain.items() if fold(cell) in DIAGNOSES]
    if not diagnoses and all(map(is_treatment, found.values())):
        diagnoses = [index for word in RESULTS for index, cell in plain.items() if fold(cell) == word][:1]
    first = lexicon.first_outcome()
    for index in sorted(diagnoses, key=lambda index: fold(plain[index]) != DIAGNOSES[0]):
        found[index] = first.name if first and first.name not in found.values() else plain[index]
    # One that stands before the diagnosis is what the patient was already taking.
    start = min(found, default=-1)
    found |= {index: cell for index, cell in plain.items() if index > start and is_treatment(cell)}
    return dict(sorted(found.items(), key=lambda item: (fold(item[1]) != DIAGNOSES[0], item[0])))


def with_units(header: Row, below: Row, outcomes: Collection[int]) -> Row | None:
    """The header with the units that the row beneath it gives. None if that is no row of units."""
    given = {index: cell.strip("()[]（）") for index, cell in enumerate(below.cells) if fold(cell) not in UNKNOWN}
    units = {index: unit for index, unit in given.items() if split_unit(f"name ({unit})")[1]}
    if not given.keys().isdisjoint(outcomes) or 2 * len(units) <= len(given):
        return None
    cells = (
        f"{split_unit(cell)[0]} ({units[index]})" if index in units else cell for index, cell in enumerate(header.cells)
    )
    return Row(header.number, tuple(cells))


def columns_of(header: Row, outcomes: dict[int, str], rows: Sequence[Row], lexicon: Lexicon) -> list[Column]:
    """The findings in their order, and then the outcomes in theirs."""
    counts: list[Counter[str]] = [Counter() for _ in range(max(len(row.cells) for row in (header, *rows)))]
    for row in rows:
        for count, cell in zip(counts, row.cells, strict=False):
            if cell:
                count[cell] += 1

    columns: list[Column] = []
    taken: dict[str, Column] = {}
    for index in (*outcomes, *(index for index in range(len(counts)) if index not in outcomes)):
        column = Column(index, title(header.cell(index)), Use.FINDING, cells=counts[index])
        if index in outcomes:
            column.use, column.name = Use.OUTCOME, outcomes[index]
        elif column.header or column.cells:
            _recognise(column, lexicon, {each.use for each in columns})
        else:
            continue
        if column.use in (Use.FINDING, Use.OUTCOME):
            _keep_apart(column, taken, rows, lexicon)
        columns.append(column)
    return [*columns[len(outcomes) :], *columns[: len(outcomes)]]


def _recognise(column: Column, lexicon: Lexicon, uses: set[Use]) -> None:
    word, cells = fold(column.header).rstrip("."), column.cells
    answers = bool(cells) and all(fold(cell) in YES | NO | UNKNOWN for cell in cells) and sum(cells.values()) > 1
    unique = len(cells) >= 0.9 * sum(cells.values())
    bare, unit = split_unit(column.header)
    known = lexicon.whole.named(column.header)
    if unit and not known and (not cells or any(map(is_number, cells))):
        known, column.name, column.unit = lexicon.whole.named(bare), bare, unit
    column.name = known.name if known else column.name or column.header
    if known:
        return
    if not word:
        numbered = column.index == 0 and unique and all(cell.isdecimal() for cell in cells)
        column.use = Use.REFERENCE if numbered else Use.UNNAMED
    elif word in AUTHORS and not answers:
        column.use = Use.IDENTIFYING if Use.AUTHOR in uses else Use.AUTHOR
    elif REFERENCES.fullmatch(word) and (unique or word not in ("case", "record", "row", "no", "index")):
        column.use = Use.IDENTIFYING if Use.REFERENCE in uses else Use.REFERENCE
    elif not answers and (PERSONAL.fullmatch(word) or (not column.unit and identify(cells))):
        column.use = Use.IDENTIFYING
    elif DATED.fullmatch(word) and cells and all(cell.isdecimal() and len(cell) in (5, 8) for cell in cells):
        column.use = Use.IDENTIFYING  # Days as a spreadsheet counts them, or as in 20240301.
    elif not answers and REMARKS.fullmatch(word):
        column.use = Use.FREE_TEXT


def _keep_apart(column: Column, taken: dict[str, Column], rows: Sequence[Row], lexicon: Lexicon) -> None:
    """A second column of one name is a finding of its own, unless it only repeats the first."""
    if first := taken.get(fold(column.name)):
        same = all(row.cell(column.index) in ("", row.cell(first.index)) for row in rows)
        if same or first.use == Use.OUTCOME:
            column.use = Use.REPEATED
            return
        name = next(name for name in (f"{first.name} {number}" for number in numbers(2)) if fold(name) not in taken)
        known = lexicon.whole.named(name)
        column.name, column.renamed = known.name if known else name, True
    taken[fold(column.name)] = column
