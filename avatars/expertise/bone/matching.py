"""Judges rules as `evaluate` does, on many cases at once. A set of cases is an int, with one bit for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache, reduce
from operator import or_

import numpy as np

from avatars.expertise.vocabulary import Value
from brainhub.language.text import normalize
from brainhub.rules import Conclusion, RuleSet
from brainhub.rules.evaluation import ORDERS
from brainhub.rules.facts import Key, key_of
from brainhub.rules.syntax import And, AtLeast, Check, Compare, Condition, Holds, Not, Or, values_of

Cases = int


def packed(flags: np.ndarray) -> Cases:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def unpacked(cases: Cases, count: int) -> np.ndarray:
    octets = np.frombuffer(cases.to_bytes(count // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(octets, count=count, bitorder="little").astype(bool)


def union(sets: Iterable[Cases]) -> Cases:
    return reduce(or_, sets, 0)


def key_concluded(conclusion: Conclusion) -> Key | None:
    return True if conclusion.value is None else key_of(conclusion.value)


def check_of(conclusion: Conclusion) -> Check:
    """Holds in a case that has what the conclusion names."""
    return Holds(conclusion.name) if conclusion.value is None else Compare(conclusion.name, "=", conclusion.value)


@dataclass(slots=True)
class _Values:
    """The cases that have each value of one name. Measured numbers are an array, as nearly each is a new value."""

    by_key: dict[Key, Cases] = field(default_factory=lambda: defaultdict(int))
    numbers: np.ndarray | None = None
    words: Cases = 0  # Those with a value that is no number.

    def add(self, key: Key, cases: Cases) -> None:
        self.by_key[key] |= cases
        self.words |= 0 if isinstance(key, Decimal) else cases

    def meeting(self, check: Check) -> Cases:
        """For `!=`, the cases that fail it."""
        numbers = np.empty(0) if self.numbers is None else self.numbers
        if isinstance(check, Holds):
            return union(cases for key, cases in self.by_key.items() if key) | packed(abs(numbers) > 0)
        if isinstance(check, Compare) and (order := ORDERS.get(check.operator)):
            met = (cases for key, cases in self.by_key.items() if isinstance(key, Decimal) and order(key, check.value))
            return union(met) | packed(order(numbers, float(check.value)))
        keys = [key for key in map(key_of, values_of(check)) if key is not None]
        measured = (packed(numbers == float(key)) for key in keys if numbers.size and not isinstance(key, str))
        return union(self.by_key.get(key, 0) for key in keys) | union(measured)


class Matches:
    def __init__(self, rules: RuleSet, cases: Sequence[Mapping[str, Value]]) -> None:
        self.count, self.everyone = len(cases), (1 << len(cases)) - 1
        self._concluded = rules.concluded
        self._stated: dict[str, Cases] = defaultdict(int)
        self._sure: dict[str, _Values] = defaultdict(_Values)
        self._possible: dict[str, _Values] = defaultdict(_Values)
        self._judged: dict[Check, tuple[Cases, Cases]] = {}
        self._state(cases)
        self.fired = [0] * len(rules)
        for index in rules.order:
            true, false = self._judge(rules.rules[index].condition)
            self.fired[index] = true
            for conclusion in rules.rules[index].conclusions:
                if not conclusion.forbids and (key := key_concluded(conclusion)) is not None:
                    name, open_to_rules = normalize(conclusion.name), self.everyone & ~self.stating(conclusion.name)
                    self._sure[name].add(key, true & open_to_rules)
                    self._possible[name].add(key, ~true & ~false & open_to_rules)

    def stating(self, name: str) -> Cases:
        return self._stated[normalize(name)]

    def holding(self, condition: Condition) -> Cases:
        return self._judge(condition)[0]

    def _state(self, cases: Sequence[Mapping[str, Value]]) -> None:
        columns: dict[str, dict[int, Value]] = defaultdict(dict)
        for row, case in enumerate(cases):
            for name, value in case.items():
                columns[name][row] = value
        key_for = lru_cache(maxsize=None, typed=True)(key_of)
        for written, column in columns.items():
            name, stated = normalize(written), []
            values, rows_by_key = self._sure[name], defaultdict(list)
            for row, value in column.items():
                if isinstance(value, float):
                    values.numbers = np.full(self.count, np.nan) if values.numbers is None else values.numbers
                    values.numbers[row] = value
                    stated.append(row)
                    continue
                keys = [key for key in map(key_for, value if isinstance(value, tuple) else (value,)) if key is not None]
                stated += [row] * (bool(keys) or value == ())
                for key in keys:
                    rows_by_key[key].append(row)
            self._stated[name] |= self._cases(stated)
            for key, rows in rows_by_key.items():
                values.add(key, self._cases(rows))

    def _cases(self, rows: list[int]) -> Cases:
        flags = np.zeros(self.count, dtype=bool)
        flags[rows] = True
        return packed(flags)

    def _judge(self, condition: Condition) -> tuple[Cases, Cases]:
        """Where it is true, and where it is false. In the rest it is unknown."""
        match condition:
            case Not(part):
                return self._judge(part)[::-1]
            case And(parts):
                needed = len(parts)
            case Or(parts):
                needed = 1
            case AtLeast(count, parts):
                needed = count
            case _:
                if condition not in self._judged:
                    self._judged[condition] = self._check(condition)
                return self._judged[condition]
        trues, falses = zip(*map(self._judge, parts), strict=True)
        return self._at_least(needed, trues), self._at_least(len(parts) - needed + 1, falses)

    def _at_least(self, needed: int, sets: Sequence[Cases]) -> Cases:
        if needed == 1:
            return union(sets)
        if needed == len(sets):
            return self.everyone & ~union(~each for each in sets)
        counts = np.zeros(self.count, dtype=np.int32)
        for each in sets:
            counts += unpacked(each, self.count)
        return packed(counts >= needed)

    def _check(self, check: Check) -> tuple[Cases, Cases]:
        name = normalize(check.name)
        sure, possible = self._sure[name], self._possible[name]
        true = sure.meeting(check)
        false = (self.everyone if name in self._concluded else self._stated[name]) & ~true & ~possible.meeting(check)
        if not isinstance(check, Compare):
            return true, false
        if check.operator in ORDERS:
            return true, false & ~sure.words & ~possible.words
        if key_of(check.value) is False:
            holds, fails = self._judge(Holds(check.name))
            true, false = true | fails, holds & ~true & ~possible.by_key.get(False, 0)
        return (false, true) if check.operator == "!=" else (true, false)
