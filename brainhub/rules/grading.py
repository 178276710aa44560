"""Judges rules by degree as well as strictly, for many cases at once."""

import operator
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from heapq import heapify, heappop, heappush

import numpy as np

from brainhub.language.text import normalize
from brainhub.rules.facts import Fact, Given, Key, key_of
from brainhub.rules.ordering import RuleSet
from brainhub.rules.syntax import And, AtLeast, Check, Compare, Condition, Holds, In, Not, Or, Value, checks

TRUE, UNKNOWN, FALSE = 1, 0, -1
NEAR = 0.05  # A number that just misses its bound has the grade ½, and about a third of that this share further off.
CELLS_AT_ONCE = 2_000_000
# What a gate needs is a number of its parts, or one of these.
_NOT, _GIVEN_ELSE = -1, -2
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

Case = Mapping[str, Given]


@dataclass(frozen=True, slots=True)
class Graded:
    """A row for each node and a column for each case."""

    truth: np.ndarray  # TRUE, UNKNOWN or FALSE, as `evaluate` would say.
    grade: np.ndarray  # From 0 to 1. AND is the mean of its parts, OR the best, and AT LEAST the mean of the best.


class _Column:
    """One name's values in the cases that have any. Each distinct value is judged once."""

    def __init__(self, given: Sequence[Given]) -> None:
        # With its type, because False equals 0 in Python and yet is no number.
        typed = [(type(each), tuple(each) if isinstance(each, list | set) else each) for each in given]
        facts = {each: fact.sure for each in dict.fromkeys(typed) if (fact := Fact.of(each[1]))}
        places = {each: place for place, each in enumerate(facts)}
        codes = np.array([places.get(each, -1) for each in typed])
        self.rows = np.flatnonzero(codes >= 0)
        self._codes, self._values = codes[self.rows], list(facts.values())
        self._holders: dict[Key | None, list[int]] = {}
        for place, values in enumerate(self._values):
            for key in values:
                self._holders.setdefault(key, []).append(place)

    @cached_property
    def _affirmed(self) -> np.ndarray:
        return np.array([any(values) for values in self._values], dtype=bool)

    @cached_property
    def _numbers(self) -> np.ndarray:
        """The least number, the greatest, and whether there is a word."""
        ends = [(each.numbers or [Decimal("NaN")], len(each.numbers) < len(each)) for each in self._values]
        return np.array([(numbers[0], numbers[-1], words) for numbers, words in ends], dtype=float).reshape(-1, 3).T

    def judge(self, check: Check) -> tuple[np.ndarray, np.ndarray]:
        if isinstance(check, Compare) and check.operator in _ORDERS:
            least, greatest, words = self._numbers
            number, bound = least if "<" in check.operator else greatest, float(check.value)
            met = _ORDERS[check.operator](number, bound)
            truth = np.where(met, TRUE, np.where(words, UNKNOWN, FALSE))
            with np.errstate(all="ignore"):
                near = np.nan_to_num(0.5 * np.exp(-np.abs(number - bound) / (NEAR * (abs(bound) or 1))))
            return truth[self._codes], np.where(truth == FALSE, near, (truth + 1) / 2)[self._codes]
        met = self._affirmed
        if not isinstance(check, Holds):
            keys = [key_of(value) for value in (check.values if isinstance(check, In) else (check.value,))]
            met = ~met if isinstance(check, Compare) and keys[0] is False else np.zeros_like(met)
            met[[place for key in keys for place in self._holders.get(key, ())]] = True
        met = met[self._codes] ^ (isinstance(check, Compare) and check.operator == "!=")
        return np.where(met, TRUE, FALSE), met


class Circuit:
    """Rules as numbered nodes: first the checks of what is given, then gates, each after its parts."""

    def __init__(self, rules: RuleSet) -> None:
        drawn = [each for rule in rules for each in rule.conclusions if not each.forbids]
        tested = [check for rule in rules for check in checks(rule.condition)]
        self.checks = list(dict.fromkeys([*tested, *(_stating(each.name, each.value) for each in drawn)]))
        self.names = [normalize(check.name) for check in self.checks]
        self._leaves = {check: node for node, check in enumerate(self.checks)}
        self._gates: list[tuple[int, tuple[int, ...]]] = []
        self._made: dict[tuple[int, tuple[int, ...]], int] = {}
        self._resolved: dict[Check, int] = {}
        self._concluding: dict[str, dict[Key, list[int]]] = {name: {} for name in rules.concluded}
        self.rules = np.zeros(len(rules), dtype=np.intp)  # The node of each rule's condition.
        for index in rules.order:
            rule = rules.rules[index]
            self.rules[index] = node = self._node(rule.condition)
            for each in rule.conclusions:
                key = True if each.value is None else key_of(each.value)
                if not each.forbids and key is not None:
                    self._concluding[normalize(each.name)].setdefault(key, []).append(node)
        self.conclusions = {each: self._node(_stating(each.name, each.value)) for each in drawn}

    def __len__(self) -> int:
        return len(self.checks) + len(self._gates)

    def read(self, cases: Sequence[Case]) -> Graded:
        """The checks alone. One that is unknown has the grade ½."""
        truth = np.zeros((len(self.checks), len(cases)), dtype=np.int8)
        grade = np.full(truth.shape, 0.5, dtype=np.float32)
        for name in set().union(*cases):
            if nodes := self.checks_of.get(normalize(name)):
                column = _Column([case.get(name) for case in cases])
                for node in nodes:
                    truth[node, column.rows], grade[node, column.rows] = column.judge(self.checks[node])
        return Graded(truth, grade)

    def run(self, read: Graded, usual: np.ndarray | None = None) -> Graded:
        """Every node. `usual` is the grade of each check where it is unknown."""
        leaves, width = read.truth.shape
        truth, grade = np.empty((len(self), width), np.int8), np.empty((len(self), width), np.float32)
        truth[:leaves] = read.truth
        grade[:leaves] = read.grade if usual is None else np.where(read.truth == UNKNOWN, usual[:, None], read.grade)
        for needed, nodes, parts in self._layers:
            truths, grades = truth[parts], grade[parts]
            if needed == _NOT:
                truth[nodes], grade[nodes] = -truths[0], 1 - grades[0]
            elif needed == _GIVEN_ELSE:
                given = truths[0] != UNKNOWN
                truth[nodes], grade[nodes] = np.where(given, *truths), np.where(given, *grades)
            elif needed > len(parts):
                truth[nodes], grade[nodes] = FALSE, 0
            elif needed == 0:
                truth[nodes], grade[nodes] = TRUE, 1
            elif needed == 1:
                truth[nodes], grade[nodes] = truths.max(0), grades.max(0)
            elif needed == len(parts):
                truth[nodes], grade[nodes] = truths.min(0), grades.mean(0)
            else:
                truth[nodes], grade[nodes] = np.sort(truths, 0)[-needed], np.sort(grades, 0)[-needed:].mean(0)
        return Graded(truth, grade)

    def batches(self, cases: Sequence[Case], usual: np.ndarray | None = None) -> Iterator[Graded]:
        """Every node, for as many cases at a time as fit in little memory."""
        step = max(1, CELLS_AT_ONCE // max(1, len(self)))
        return (self.run(self.read(cases[first : first + step]), usual) for first in range(0, len(cases), step))

    def trace(self, weights: Mapping[int, float], graded: Graded, *, undecided: bool) -> dict[str, float]:
        """Shares the nodes' weights among the names beneath them, for the first case.

        With `undecided`, among those that would decide them. Otherwise among those known, negative if against."""
        truth, grade = graded.truth[:, 0], graded.grade[:, 0]
        flow, shares = dict(weights), dict[str, float]()
        waiting = [-node for node in flow]
        heapify(waiting)
        while waiting:
            node = -heappop(waiting)
            weight = flow[node]
            if node < len(self.checks):
                if (truth[node] == UNKNOWN) == undecided:
                    share = weight if undecided else weight * int(truth[node])
                    shares[self.names[node]] = shares.get(self.names[node], 0) + share
                continue
            needed, parts = self._gates[node - len(self.checks)]
            if undecided:
                pulls = {part: (0.05 + float(grade[part])) ** 2 for part in parts if truth[part] == UNKNOWN}
            elif needed == _GIVEN_ELSE:
                pulls = {parts[0] if truth[parts[0]] != UNKNOWN else parts[1]: 1}
            else:
                pulls = dict.fromkeys(sorted(parts, key=lambda part: -grade[part])[: abs(needed)], 1)
            total = sum(pulls.values()) * (-1 if needed == _NOT and not undecided else 1)
            for part, pull in pulls.items():
                if part not in flow:
                    heappush(waiting, -part)
                flow[part] = flow.get(part, 0) + weight * pull / total
        return shares

    def touched(self, read: Graded) -> np.ndarray:
        """For each rule, whether anything that is known of the first case bears on it."""
        touched = np.zeros(len(self), dtype=bool)
        touched[: len(self.checks)] = read.truth[:, 0] != UNKNOWN
        for _, nodes, parts in self._layers:
            touched[nodes] = touched[parts].any(0)
        return touched[self.rules]

    @cached_property
    def checks_of(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, name in enumerate(self.names):
            nodes.setdefault(name, []).append(node)
        return nodes

    @cached_property
    def _layers(self) -> list[tuple[int, np.ndarray, np.ndarray]]:
        """Gates of one depth and shape, which one array operation can judge."""
        depths = [0] * len(self.checks)
        alike: dict[tuple[int, int, int], list[int]] = {}
        for node, (needed, parts) in enumerate(self._gates, len(self.checks)):
            depths.append(1 + max((depths[part] for part in parts), default=0))
            alike.setdefault((depths[node], needed, len(parts)), []).append(node)
        return [
            (needed, np.array(nodes), np.array([self._gates[node - len(self.checks)][1] for node in nodes], np.intp).T)
            for (_, needed, _), nodes in sorted(alike.items())
        ]

    def _gate(self, needed: int, parts: Collection[int]) -> int:
        if needed == len(parts) == 1:
            return next(iter(parts))
        gate = (needed, tuple(parts))
        if gate not in self._made:
            self._made[gate] = len(self)
            self._gates.append(gate)
        return self._made[gate]

    def _node(self, condition: Condition) -> int:
        match condition:
            case Not(part):
                return self._gate(_NOT, [self._node(part)])
            case And(parts):
                needed = len(parts)
            case Or(parts):
                needed = 1
            case AtLeast(count, parts):
                needed = count
            case _:
                return self._check(condition)
        return self._gate(needed, [self._node(part) for part in parts])

    def _check(self, check: Check) -> int:
        if check not in self._resolved:
            leaf = self._leaves[check]
            values = self._concluding.get(self.names[leaf])
            self._resolved[check] = (
                leaf if values is None else self._gate(_GIVEN_ELSE, [leaf, self._infer(check, values)])
            )
        return self._resolved[check]

    def _infer(self, check: Check, values: dict[Key, list[int]]) -> int:
        """The check, as the rules that conclude its name would have it."""

        def any_of(keys: Collection[Key | None]) -> int:
            return self._gate(1, [node for key in keys if key is not None for node in values.get(key, ())])

        match check:
            case Holds():
                return any_of([key for key in values if key])
            case In(_, listed):
                return any_of([key_of(value) for value in listed])
            case Compare(_, sign, bound) if sign in _ORDERS:
                met = any_of([key for key in values if isinstance(key, Decimal) and _ORDERS[sign](key, Decimal(bound))])
                if words := [key for key in values if not isinstance(key, Decimal)]:
                    # A word such as "high" is neither above 38 nor below it. The check's own leaf is unknown here.
                    return self._gate(1, [met, self._gate(2, [any_of(words), self._leaves[check]])])
                return met
        equal = any_of([key_of(check.value)])
        if key_of(check.value) is False:
            equal = self._gate(1, [equal, self._gate(_NOT, [any_of([key for key in values if key])])])
        return self._gate(_NOT, [equal]) if check.operator == "!=" else equal


def _stating(name: str, value: Value | None) -> Check:
    return Holds(name) if value is None else Compare(name, "=", value)


def grade(rules: RuleSet, cases: Sequence[Case]) -> Graded:
    """A row for each rule and a column for each case."""
    circuit = Circuit(rules)
    truths, grades = [np.empty((len(rules), 0), np.int8)], [np.empty((len(rules), 0), np.float32)]
    for batch in circuit.batches(cases):
        truths.append(batch.truth[circuit.rules])
        grades.append(batch.grade[circuit.rules])
    return Graded(np.hstack(truths), np.hstack(grades))
