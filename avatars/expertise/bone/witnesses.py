"""The fewest findings on which a condition holds. Where there are none, its rule can never fire."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import chain, combinations, islice, pairwise, product

from avatars.expertise.vocabulary import Kind, Role, Value, Vocabulary
from brainhub.rules.evaluation import passes
from brainhub.rules.facts import key_of
from brainhub.rules.syntax import And, AtLeast, Check, Compare, Condition, Not, Or, values_of

WAYS_TRIED = 16
WITNESSES_KEPT = 3
CANDIDATES_TRIED = 200
OTHER = "…"  # A value that no rule names.

Demand = tuple[Check, bool]  # A check, and how it must come out.


@dataclass(frozen=True, slots=True)
class Witnesses:
    found: list[dict[str, Value]]
    impossible: bool  # False too for a condition that is too large to search.


class _TooLarge(Exception):
    pass


def witnesses_of(condition: Condition, vocabulary: Vocabulary) -> Witnesses:
    ways, searched = _ways(condition, True)
    found = []
    for way in ways:
        demands = defaultdict(list)
        for check, truth in dict.fromkeys(way):
            demands[check.name].append((check, truth))
        try:
            values = {name: _value(tuple(each), *_shape(name, vocabulary)) for name, each in demands.items()}
        except _TooLarge:
            searched = False
            continue
        if None not in values.values():
            found.append({name: value for name, value in values.items() if value is not None})
        if len(found) == WITNESSES_KEPT:
            break
    return Witnesses(found, impossible=searched and not found)


def _ways(condition: Condition, truth: bool) -> tuple[list[tuple[Demand, ...]], bool]:
    """The ways in which a condition can come out so, and whether these are all."""
    match condition:
        case Not(part):
            return _ways(part, not truth)
        case And(parts):
            needed = len(parts)
        case Or(parts):
            needed = 1
        case AtLeast(count, parts):
            needed = count
        case _:
            return [((condition, truth),)], True
    inner, complete = zip(*(_ways(part, truth) for part in parts), strict=True)
    chosen = combinations(inner, needed if truth else len(parts) - needed + 1)
    ways = list(islice((tuple(chain(*way)) for each in chosen for way in product(*each)), WAYS_TRIED + 1))
    return ways[:WAYS_TRIED], all(complete) and len(ways) <= WAYS_TRIED


def _shape(name: str, vocabulary: Vocabulary) -> tuple[Kind, bool]:
    """A name's kind, and whether it can hold several values at once, as what rules derive can."""
    if (term := vocabulary.get(name)) is None:
        return Kind.SET, True
    return term.kind, term.kind == Kind.SET or (term.role == Role.DERIVED and term.kind != Kind.FLAG)


@lru_cache(maxsize=4096)
def _value(demands: tuple[Demand, ...], kind: Kind, several: bool) -> Value | None:
    def meets(value: Value, wanted: list[Demand] | tuple[Demand, ...]) -> bool:
        return all(passes(check, value) is truth for check, truth in wanted)

    candidates = list(islice(_candidates(demands, kind, several), CANDIDATES_TRIED + 1))
    if len(candidates) > CANDIDATES_TRIED or len(demands) > CANDIDATES_TRIED:
        raise _TooLarge
    if (single := next((each for each in candidates if meets(each, demands)), None)) is not None or not several:
        return single
    excluding = [(check, truth) for check, truth in demands if truth == _is_unequal(check)]
    allowed = [each for each in candidates if meets(each, excluding)]
    picks = (next((each for each in allowed if meets(each, [one])), None) for one in demands if one not in excluding)
    together = tuple(dict.fromkeys(str(each) for each in picks if each is not None))
    return together if meets(together, demands) else None


def _is_unequal(check: Check) -> bool:
    return isinstance(check, Compare) and check.operator == "!="


def _candidates(demands: tuple[Demand, ...], kind: Kind, several: bool) -> Iterator[bool | float | str]:
    """One value from each stretch that the checks can tell apart."""
    if kind == Kind.FLAG:
        yield from (True, False)
        return
    named = [value for check, _ in demands for value in values_of(check)]
    if kind != Kind.NUMBER or several:
        yield from (value for value in named if isinstance(value, str))
        yield OTHER
    bounds = sorted({float(key) for key in map(key_of, named) if isinstance(key, Decimal | bool)}) or [0.0]
    yield from (*bounds, *((low + high) / 2 for low, high in pairwise(bounds)), bounds[-1] + 1, bounds[0] - 1, 0.0)
