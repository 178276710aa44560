"""Judges rules strictly, in three values: True, False and None, which is unknown."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from brainhub.language.text import normalize
from brainhub.rules.facts import Fact, Given, Key, Values, key_of
from brainhub.rules.ordering import RuleSet
from brainhub.rules.syntax import And, AtLeast, Check, Compare, Conclusion, Condition, Holds, In, Not, Or, Value

Truth = bool | None

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a condition came out, and how each of its parts did."""

    condition: Condition
    truth: Truth
    parts: tuple["Outcome", ...] = ()

    def grounds(self) -> Iterator["Outcome"]:
        """The checks that made it so. For an unknown, they are what is still to be found out."""
        if not self.parts:
            yield self
        for part in self.parts:
            if isinstance(self.condition, Not) or part.truth is self.truth:
                yield from part.grounds()


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Rules are named by their index in `rules.rules`."""

    rules: RuleSet
    outcomes: Mapping[int, Outcome]
    facts: Mapping[str, Fact]
    given: frozenset[str]

    @property
    def fired(self) -> list[int]:
        """The rules whose conditions hold, in the order in which they were written."""
        return [index for index in range(len(self.rules)) if self.outcomes[index].truth]

    @property
    def conclusions(self) -> list[Conclusion]:
        return [each for each in self._drawn() if not each.forbids and normalize(each.name) not in self.given]

    @property
    def prohibitions(self) -> list[Conclusion]:
        """What the rules that fired forbid. It changes no fact: acting on it is the caller's part."""
        return [each for each in self._drawn() if each.forbids]

    def _drawn(self) -> list[Conclusion]:
        return list(dict.fromkeys(each for index in self.fired for each in self.rules.rules[index].conclusions))

    def truth(self, name: str, value: Value | None = None) -> Truth:
        return _check(Holds(name) if value is None else Compare(name, "=", value), self.facts)

    def derivation(self, name: str, value: Value | None = None) -> list[int]:
        """The rules that made a result true, false or unknown, each after those that it rests on."""
        check = Holds(name) if value is None else Compare(name, "=", value)
        return self._trace([Outcome(check, _check(check, self.facts))], set())

    def support(self, rules: Iterable[int]) -> list[int]:
        """These rules and all that they rest on, each after those that it rests on."""
        found = set(rules)
        return self._trace([ground for index in found for ground in self.outcomes[index].grounds()], found)

    def _trace(self, waiting: list[Outcome], found: set[int]) -> list[int]:
        concluding: dict[str, list[int]] = {}
        for index, rule in enumerate(self.rules):
            for name in rule.concludes:
                concluding.setdefault(name, []).append(index)
        seen: set[Condition] = set()
        while waiting:
            check = waiting.pop().condition
            if check in seen or not isinstance(check, Check):
                continue
            seen.add(check)
            name = normalize(check.name)
            if name in self.given or name not in concluding:
                continue
            fact = self.facts[name]
            values = next((each for each in (fact.sure, fact.possible) if _meets(check, each)), None)
            # What is false is so because of every rule that might have said otherwise.
            behind = [i for key in _meeting(check, values) for i in values[key]] if values else concluding[name]
            if values is None:
                concluding[name] = []
            for index in set(behind) - found:
                found.add(index)
                waiting.extend(self.outcomes[index].grounds())
        return [index for index in self.rules.order if index in found]


def evaluate(rules: RuleSet, given: Mapping[str, Given]) -> Evaluation:
    """A fact that is given stands, and rules fill in the rest. What is neither given nor concluded is unknown."""
    facts = {normalize(name): fact for name, value in given.items() if (fact := Fact.of(value))}
    stated = frozenset(facts)
    facts |= {name: Fact() for name in rules.concluded - stated}
    outcomes = {}
    for index in rules.order:
        rule = rules.rules[index]
        outcomes[index] = outcome = _judge(rule.condition, facts)
        if outcome.truth is False:
            continue
        for conclusion in rule.conclusions:
            name, key = normalize(conclusion.name), True if conclusion.value is None else key_of(conclusion.value)
            if name not in stated and key is not None and not conclusion.forbids:
                (facts[name].sure if outcome.truth else facts[name].possible).setdefault(key, []).append(index)
    return Evaluation(rules, outcomes, facts, stated)


def passes(check: Check, value: Given) -> Truth:
    """How one check comes out where its name is given this value."""
    fact = Fact.of(value)
    return _check(check, {normalize(check.name): fact}) if fact else None


def _judge(condition: Condition, facts: Mapping[str, Fact]) -> Outcome:
    match condition:
        case Not(part):
            inner = _judge(part, facts)
            return Outcome(condition, _negate(inner.truth), (inner,))
        case And(parts):
            needed = len(parts)
        case Or(parts):
            needed = 1
        case AtLeast(count, parts):
            needed = count
        case _:
            return Outcome(condition, _check(condition, facts))
    outcomes = tuple(_judge(part, facts) for part in parts)
    truths = [outcome.truth for outcome in outcomes]
    if truths.count(True) >= needed:
        return Outcome(condition, True, outcomes)
    return Outcome(condition, None if len(truths) - truths.count(False) >= needed else False, outcomes)


def _negate(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _check(check: Check, facts: Mapping[str, Fact]) -> Truth:
    fact = facts.get(normalize(check.name))
    if fact is None:
        return None
    truth = True if _meets(check, fact.sure) else None if _meets(check, fact.possible) else False
    if _is_order(check):
        # A word such as "high" is neither above 38 nor below it.
        has_words = any(len(values.numbers) < len(values) for values in (fact.sure, fact.possible))
        return None if truth is False and has_words else truth
    if isinstance(check, Compare) and key_of(check.value) is False and not truth:
        truth = _negate(_check(Holds(check.name), facts))  # `fever = no` where no rule concludes a fever.
        truth = None if truth is False and False in fact.possible else truth
    return _negate(truth) if isinstance(check, Compare) and check.operator == "!=" else truth


def _is_order(check: Check) -> bool:
    return isinstance(check, Compare) and check.operator in ORDERS


def _meets(check: Check, values: Values) -> bool:
    """Whether any of the values does, at a cost that does not grow with their number."""
    if isinstance(check, Compare) and _is_order(check):
        extremes = values.numbers[:1] + values.numbers[-1:]
        return any(ORDERS[check.operator](number, Decimal(check.value)) for number in extremes)
    return bool(_meeting(check, values))


def _meeting(check: Check, values: Values) -> list[Key]:
    """The values that pass the check. For `!=`, they are those that fail it."""
    match check:
        case Holds():
            return values.affirming
        case Compare(_, sign, bound) if sign in ORDERS:
            return [number for number in values.numbers if ORDERS[sign](number, Decimal(bound))]
    keys = map(key_of, check.values if isinstance(check, In) else (check.value,))
    return [key for key in keys if key is not None and key in values]
