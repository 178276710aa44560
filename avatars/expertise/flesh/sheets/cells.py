"""What a cell means where only the rest of its column can tell."""

import re
from collections.abc import Collection, Iterable

from avatars.expertise.flesh.kinds import Cells, is_number
from avatars.expertise.vocabulary import NO, UNKNOWN, YES, fold
from brainhub.language.quantities import unit_of

TICKS = frozenset(["✓", "✔", "√", "☑", "✅", "x", "●", "•", "*"])
MINUS = frozenset(["-", "−", "—", "–"])
GUARDED = re.compile(r"'(?=\s*[=+\-@＝＋－＠])")  # Exports put it before what would run as a formula.
DECIMAL_COMMA = re.compile(r"[-+]?(?:\d+,(?:\d{1,2}|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3})+,\d+)(?![\d,.])")
WITH_COMMA = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?![\d,.])")
DECIMAL_POINT = re.compile(r"[-+]?(?:\d+\.(?:\d{1,2}|\d{4,})|0\.\d+)(?![\d,.])")
WITH_POINTS = re.compile(r"[-+]?\d{1,3}(?:\.\d{3})+(?![\d,.])")
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
ERROR = re.compile(r"#(?:div/0!|value!|ref!|name\?|num!|null!)")
IDENTIFYING = re.compile(
    r"\S+@\S+\.\S+|\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}.*|\d{1,2}[-/.]\d{1,2}[-/.]\d{4}.*|\+?\d[\d ()-]{9,}[\dXx]"
    rf"|(?:\d{{1,2}}[ -]{MONTH}[ -]|{MONTH} \d{{1,2}}, )\d{{2,4}}",
    re.IGNORECASE,
)
ENOUGH = 20  # Cells, to tell that a column's values do not recur.
PROSE_BYTES = 45  # A Chinese character takes three, and says about as much as three letters.


def unguarded(cell: str) -> str:
    return cell[1:] if GUARDED.match(cell) else cell


def _word(cell: str) -> str:
    return fold(cell).removesuffix("\ufe0f")


def only_ticks(cells: Collection[str]) -> bool:
    words = {_word(cell) for cell in cells} - UNKNOWN
    return len(words) > 0 and words <= TICKS and not ("x" in words and len(words) > 1)


def as_written(cells: Collection[str]) -> dict[str, str]:
    """Each cell without an export's guard, or a full stop that the same value lacks elsewhere."""
    words = {fold(cell) for cell in cells} | YES | NO
    return {cell: unguarded(cell[:-1] if cell[-1] in ".。" and fold(cell[:-1]) in words else cell) for cell in cells}


def has_decimal_commas(cells: Iterable[str]) -> bool:
    """Whether some numbers show that a comma is the decimal mark, and none that a point is."""
    marks = {mark for cell in cells for mark in (DECIMAL_COMMA, DECIMAL_POINT) if mark.match(cell) and is_number(cell)}
    return marks == {DECIMAL_COMMA}


def plain(cells: Collection[str], unit: str, *, ticks: bool, commas: bool) -> dict[str, str]:
    """Each cell as it would be written if it stood alone. `unit` is the header's, and `commas` the sheet's habit."""
    if ticks:
        return {"": "no"} | {cell: "yes" if _word(cell) in TICKS else "no" if cell in MINUS else "" for cell in cells}
    texts = {cell: "" if ERROR.fullmatch(cell.lower()) else text for cell, text in as_written(cells).items()}
    words = {_word(text) for text in texts.values()}
    if words & (TICKS - {"x"} | {"+"}) and words <= YES | NO | UNKNOWN | MINUS | {"x"}:
        signs = dict.fromkeys(YES, "yes") | dict.fromkeys(NO | MINUS | {"x"}, "no")
        return {cell: signs.get(_word(text), text) for cell, text in texts.items()}
    if "+" in words or "++" in words:
        return {cell: "negative" if _word(text) in MINUS else text for cell, text in texts.items()}
    # Beside "1,5", "1,250" is no thousand, and "1.250" is.
    if commas or has_decimal_commas(texts.values()):
        texts = {cell: _with_point(text) for cell, text in texts.items()}
    if unit:
        return {
            cell: f"{text} {unit}" if is_number(text) and not unit_of(text) else text for cell, text in texts.items()
        }
    return texts


def _with_point(text: str) -> str:
    number = (WITH_COMMA.match(text) or WITH_POINTS.match(text)) if is_number(text) else None
    return number[0].replace(".", "").replace(",", ".") + text[number.end() :] if number else text


def identify(cells: Cells) -> bool:
    """Whether most are dates, telephone numbers or addresses for e-mail."""
    return 2 * sum(count for cell, count in cells.items() if IDENTIFYING.fullmatch(cell[:100])) > sum(cells.values())


def never_recur(cells: Cells) -> bool:
    """Whether these are sentences or names, from which nothing can be learned."""
    total = sum(cells.values())
    if total < 2 or len(cells) < 0.9 * total:
        return False
    return total >= ENOUGH or sum(len(cell.encode()) for cell in cells) > PROSE_BYTES * len(cells)
