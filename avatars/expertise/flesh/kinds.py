"""What kind of value a finding or an outcome has, to judge by the values given for it. No Django."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from avatars.expertise.flesh.limits import MAX_NAME
from avatars.expertise.vocabulary import (
    DIAGNOSES,
    MEMBERS_APART,
    NO,
    UNKNOWN,
    YES,
    Kind,
    Role,
    Term,
    Unreadable,
    Value,
    fold,
    is_treatment,
)
from brainhub.language.quantities import read_number, unit_of

Cells = Mapping[str, int]  # How often each was given.

DIGITS = frozenset(["0", "1", "0.0", "1.0"])
# Alone, each of these may be the first of several choices: "absent" comes before "upper surface".
OPEN_ANSWERS = frozenset(["n", "none", "absent", "present", "negative", "positive", "+", "无", "無"])
ALWAYS_SETS = ("herbs", "药物", "用药")
FEW_NUMBERS = 12  # So few different ones may be the names of grades.
LONGEST_MEMBER = 40


def infer(term: Term, cells: Cells, *, settled: bool) -> Term:
    """The term in the kind that suits these cells. It is `settled` if stored cases have given it its kind.

    A kind that the expert chose never changes, and one from cases changes only so that those cases still read.
    """
    given = {cell: count for cell, count in cells.items() if fold(cell) not in UNKNOWN}
    if term.edited or not given:
        return term
    if term.role == Role.OUTCOME and term.kind in (Kind.CHOICE, Kind.SET):
        several = fold(term.name) not in DIAGNOSES and (is_treatment(term.name) or not settled)
        return _as(term, Kind.SET) if several and _are_sets(term, given) else term
    judge = _kind_of if term.blank else _widened if settled else _agreed
    term = _as(term, judge(term, given))
    if term.kind == Kind.FLAG:
        return replace(term, counted=(term.counted or not settled) and all(fold(cell) in DIGITS for cell in given))
    return replace(term, unit=term.unit or _unit(given)) if term.kind == Kind.NUMBER else term


def read_value(term: Term, given: object) -> Value | None:
    """As `Term.read`, for a value that is to be stored."""
    value = term.read(given)
    if any(len(each) > MAX_NAME for each in values_in([value])):
        raise Unreadable(term, given)
    return value


def is_number(cell: str) -> bool:
    return read_number(cell) is not None


def values_in(values: Iterable[Value | None]) -> list[str]:
    """The choices and members among values that have been read."""
    return [each for value in values if isinstance(value, str | tuple) for each in _members(value)]


def _members(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def _as(term: Term, kind: Kind) -> Term:
    unit = term.unit if kind == Kind.NUMBER else ""
    return term if kind == term.kind else replace(term, kind=kind, values=(), unit=unit, counted=False)


def _kind_of(term: Term, cells: Cells) -> Kind:
    words = {fold(cell) for cell in cells}
    if words <= DIGITS:
        return Kind.FLAG
    if _are_numbers(cells):
        return Kind.NUMBER
    if _are_answers(cells):
        return Kind.FLAG
    return Kind.SET if _are_sets(term, cells) else Kind.CHOICE


def _agreed(term: Term, cells: Cells) -> Kind:
    """The kind that the rules imply, where the cells allow it."""
    own = _kind_of(term, cells)
    match term.kind:
        case Kind.FLAG if all(fold(cell) in YES | NO for cell in cells):
            return Kind.FLAG
        case Kind.NUMBER if 2 * sum(_numbers(cells).values()) >= sum(cells.values()):
            return Kind.NUMBER
        case Kind.CHOICE | Kind.SET if own != Kind.SET:
            return term.kind
    return own


def _widened(term: Term, cells: Cells) -> Kind:
    match term.kind:
        case Kind.FLAG:
            others = {cell: count for cell, count in cells.items() if fold(cell) not in YES | NO}
            if others and term.counted and _are_numbers(cells):
                return Kind.NUMBER
            if sum(others.values()) > 1 and not _are_answers(cells):
                return _kind_of(term, cells)
        case Kind.NUMBER:
            numbers = _numbers(cells)
            recurs = any(count > 1 for cell, count in cells.items() if cell not in numbers)
            if recurs and not term.unit and len(cells) <= FEW_NUMBERS and not _are_numbers(cells):
                return Kind.CHOICE
        case Kind.CHOICE:
            together = Counter(cells) + Counter(term.values)
            if all(fold(cell) in (YES | NO) - DIGITS for cell in together) and _are_answers(together):
                return Kind.FLAG
            if _are_sets(term, cells):
                return Kind.SET
    return term.kind


def _numbers(cells: Cells) -> dict[str, int]:
    return {cell: count for cell, count in cells.items() if is_number(cell)}


def _are_numbers(cells: Cells) -> bool:
    numbers = _numbers(cells)
    if len(numbers) > FEW_NUMBERS:
        return 2 * sum(numbers.values()) > sum(cells.values())
    return _all_but_slips(cells, numbers)


def _are_answers(cells: Cells) -> bool:
    answers = {cell: count for cell, count in cells.items() if fold(cell) in YES | NO}
    words = {fold(cell) for cell in answers}
    is_graded = any(cell.startswith("++") for cell in cells)
    if is_graded or (words <= OPEN_ANSWERS and not (words & YES and words & NO)):
        return False
    return len(answers) == len(cells) or (bool(words & YES) and _all_but_slips(cells, answers))


def _all_but_slips(cells: Cells, fitting: Cells) -> bool:
    """A slip is rare and seldom made twice, unlike one more choice."""
    total = sum(cells.values())
    strays = [count for cell, count in cells.items() if cell not in fitting]
    return sum(strays) <= total / 3 and all(count <= max(1, total / 100) for count in strays)


def _are_sets(term: Term, cells: Cells) -> bool:
    if fold(term.name) in ALWAYS_SETS:
        return True
    lists = {cell: [fold(part) for part in MEMBERS_APART.split(cell) if part.strip()] for cell in cells}
    several = {cell: members for cell, members in lists.items() if len(members) > 1}
    if not several or any(len(member) > LONGEST_MEMBER for members in several.values() for member in members):
        return False
    if any(sign in cell for cell in several for sign in ";；、|"):
        return True
    # A comma also joins the parts of one name, as in "Flu, type A". Only members change their places.
    first = {members[0] for members in lists.values() if members}
    return any(member in first for members in several.values() for member in members[1:]) or (
        len(several) > 1 and any(len(members) > 2 for members in several.values())
    )


def _unit(cells: Cells) -> str:
    units: Counter[str] = Counter()
    for cell, count in cells.items():
        if unit := unit_of(cell):
            units[unit] += count
    return units.most_common(1)[0][0] if units else ""
