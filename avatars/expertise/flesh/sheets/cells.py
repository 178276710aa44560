"""What a cell means where only the rest of its column can tell."""

import re
from collections.abc import Collection

from avatars.expertise.flesh.kinds import Cells
from avatars.expertise.vocabulary import NO, UNKNOWN, YES, fold
from brainhub.language.quantities import read_number, unit_of

TICKS = frozenset(["✓", "✔", "√", "☑", "✅", "x", "●", "•", "*"])
MINUS = frozenset(["-", "−", "—", "–"])
GUARDED = re.compile(r"'(?=\s*[=+\-@＝＋－＠])")  # Exports put it before what would run as a formula.
DECIMAL_COMMA = re.compile(r"[-+]?(?:\d+,(?:\d{1,2}|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3})+,\d+)(?![\d,.])")
WITH_COMMA = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?![\d,.])")
ERROR = re.compile(r"#(?:div/0!|value!|ref!|name\?|num!|null!)")
IDENTIFYING = re.compile(
    r"\S+@\S+\.\S+|\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}.*|\d{1,2}[-/.]\d{1,2}[-/.]\d{4}.*|\+?\d[\d ()-]{9,}[\dXx]"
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


def plain(cells: Collection[str], unit: str, *, ticks: bool) -> dict[str, str]:
    """Each cell as it would be written if it stood alone. `unit` is the header's."""
    if ticks:
        return {"": "no"} | {cell: "yes" if _word(cell) in TICKS else "no" if cell in MINUS else "" for cell in cells}
    texts = {cell: "" if ERROR.fullmatch(cell.lower()) else unguarded(cell) for cell in cells}
    words = {_word(text) for text in texts.values()}
    if words & (TICKS - {"x"} | {"+"}) and words <= YES | NO | UNKNOWN | MINUS | {"x"}:
        signs = dict.fromkeys(YES, "yes") | dict.fromkeys(NO | MINUS | {"x"}, "no")
        return {cell: signs.get(_word(text), text) for cell, text in texts.items()}
    if "+" in words or "++" in words:
        return {cell: "negative" if _word(text) in MINUS else text for cell, text in texts.items()}
    # Beside "1,5", "1,250" is no thousand.
    if any(DECIMAL_COMMA.match(text) and is_number(text) for text in texts.values()):
        texts = {cell: _with_point(text) for cell, text in texts.items()}
    if unit:
        return {
            cell: f"{text} {unit}" if is_number(text) and not unit_of(text) else text for cell, text in texts.items()
        }
    return texts


def _with_point(text: str) -> str:
    number = WITH_COMMA.match(text)
    return number[0].replace(".", "").replace(",", ".") + text[number.end() :] if number else text


def is_number(text: str) -> bool:
    return read_number(text, unit_of(text)) is not None


def identify(cells: Cells) -> bool:
    """Whether most are dates, telephone numbers or addresses for e-mail."""
    return 2 * sum(count for cell, count in cells.items() if IDENTIFYING.fullmatch(cell[:100])) > sum(cells.values())


def never_recur(cells: Cells) -> bool:
    """Whether these are sentences or names, from which nothing can be learned."""
    total = sum(cells.values())
    if total < 2 or len(cells) < 0.9 * total:
        return False
    return total >= ENOUGH or sum(len(cell.encode()) for cell in cells) > PROSE_BYTES * len(cells)
