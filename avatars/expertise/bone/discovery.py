"""Rules that the cases support and the skeleton lacks: subgroup discovery by beam search. No Django."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import comb

import numpy as np
import scipy

from avatars.expertise.bone.grounds import resting_on_names
from avatars.expertise.bone.matching import Cases, Matches, check_of, key_concluded, packed, union, unpacked
from avatars.expertise.skeleton import Skeleton
from avatars.expertise.vocabulary import Kind, Role, Sample, Term, Value
from brainhub.rules import Conclusion, Rule, RuleError, parse, show
from brainhub.rules.facts import Key
from brainhub.rules.syntax import And, Compare, Condition, Holds, Not

SIGNIFICANCE = 0.05  # The chance that cases of pure noise bring any proposal at all.
MIN_SUPPORT = 4
MIN_PRECISION = 0.6
MIN_NEW = 0.5  # The share of its cases that no rule and no better proposal explains.
MAX_CONDITIONS = 3
BEAM = 8
CUTS = 15  # Thresholds tried for a number.
MAX_TESTS, MAX_TARGETS, MAX_PROPOSALS = 1_000, 40, 20


@dataclass(frozen=True, slots=True)
class Proposal:
    rule: str
    matched: int  # The cases that meet its conditions.
    support: int  # Those of them that have its conclusion.
    precision: float
    lift: float  # Its precision, over the share of all cases that have its conclusion.
    p_value: float  # By Fisher's exact test, multiplied by the number of rules that could have been proposed.


@dataclass(frozen=True, slots=True)
class _Test:
    condition: Condition
    name: str
    cases: Cases


def proposals_for(skeleton: Skeleton, samples: Sequence[Sample], dismissed: Collection[str] = ()) -> list[Proposal]:
    """Surest first. A dismissed rule still explains its cases, so that no near copy takes its place."""
    cases = [{**sample.findings, **sample.outcomes} for sample in samples]
    matches, outcomes = Matches(skeleton.rules, cases), skeleton.vocabulary.outcomes
    tests, targets = _tests(skeleton, cases, matches), _targets(outcomes, cases)
    if not tests:
        return []
    table = np.array([unpacked(test.cases, len(cases)) for test in tests], dtype=np.float32)
    covered: dict[tuple[str, Key | None], Cases] = defaultdict(int)
    for rule, fired in zip(skeleton.rules, matches.fired, strict=True):
        for conclusion in rule.conclusions:
            covered[conclusion.name, key_concluded(conclusion)] |= fired
    found, names = [], [term.name for term in outcomes]
    for target in targets:
        judged, having = matches.stating(target.name), matches.holding(check_of(target))
        explained = covered[target.name, key_concluded(target)]
        usable = np.array([test.name not in names[names.index(target.name) :] for test in tests])
        search = _Search(table, usable, unpacked(judged & ~explained, len(cases)), unpacked(having, len(cases)))
        for chance, chosen in sorted(search.significant(rivals=len(targets))):
            matched = judged & ~union(~tests[each].cases for each in chosen)
            support, new = (matched & having).bit_count(), (matched & having & ~explained).bit_count()
            precision = support / matched.bit_count()
            lift = precision * judged.bit_count() / (having & judged).bit_count()
            if new >= max(MIN_SUPPORT, MIN_NEW * support) and precision >= MIN_PRECISION and lift > 1:
                explained |= matched
                parts = tuple(tests[each].condition for each in chosen)
                text = show(Rule(And(parts) if parts[1:] else parts[0], (target,)))
                found.append(Proposal(text, matched.bit_count(), support, precision, lift, chance))
    wanted = (each for each in found if each.rule not in dismissed and _can_be_written(each.rule))
    return sorted(wanted, key=lambda each: (each.p_value, -each.support, each.rule))[:MAX_PROPOSALS]


class _Search:
    """For one conclusion, among the cases that no rule gives it or forbids it."""

    def __init__(self, table: np.ndarray, usable: np.ndarray, among: np.ndarray, having: np.ndarray) -> None:
        self.table, self.usable, self.among, self.having = table, usable, among, having & among

    def significant(self, *, rivals: int) -> Iterator[tuple[float, tuple[int, ...]]]:
        """Bonferroni's correction counts every rule of that length, as the beam might have come upon any of them."""
        beam: list[tuple[int, ...]] = [()]
        tests = int(self.usable.sum())
        for length in range(1, MAX_CONDITIONS + 1):
            for chosen in (beam := self._extend(beam)):
                chance = self._chance(chosen, ()) * comb(tests, length) * rivals * MAX_CONDITIONS
                # Each condition must earn its place, or any true rule would come with a tail of noise.
                shorter = (chosen[:place] + chosen[place + 1 :] for place in range(length))
                if chance <= SIGNIFICANCE and all(self._chance(chosen, one) * tests <= SIGNIFICANCE for one in shorter):
                    yield chance, chosen

    def _extend(self, beam: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        total, positive = int(self.among.sum()), int(self.having.sum())
        if not beam or not 0 < positive < total:
            return []
        groups = np.array([self._group(chosen) for chosen in beam])
        sizes, hits = (each.astype(np.float32) @ self.table.T for each in (groups, groups & self.having))
        scores = (hits - sizes * positive / total) / np.sqrt(np.maximum(sizes * (total - sizes), 1))
        scores[(hits < MIN_SUPPORT) | ~self.usable | (sizes == groups.sum(axis=1, keepdims=True))] = 0
        best: dict[Cases, tuple[int, ...]] = {}
        for place in np.argsort(-scores, axis=None, kind="stable")[: BEAM * BEAM]:
            row, test = divmod(int(place), scores.shape[1])
            if scores[row, test] > 0 and len(best) < BEAM:
                chosen = tuple(sorted((*beam[row], test)))
                best.setdefault(packed(self._group(chosen)), chosen)
        return list(best.values())

    def _group(self, chosen: tuple[int, ...]) -> np.ndarray:
        return self.among & self.table[list(chosen)].all(axis=0)

    def _chance(self, chosen: tuple[int, ...], within: tuple[int, ...]) -> float:
        """That as many cases drawn blindly from the wider group would have the conclusion as often."""
        group, wider = self._group(chosen), self._group(within)
        hits, positive = (group & self.having).sum(), (wider & self.having).sum()
        return float(scipy.stats.hypergeom.sf(hits - 1, wider.sum(), positive, group.sum()))


def _tests(skeleton: Skeleton, cases: Sequence[dict[str, Value]], matches: Matches) -> list[_Test]:
    """Chosen without a look at the outcomes. Of those that pick the same cases one is kept, a derived one if any."""
    rules, vocabulary = skeleton.rules, skeleton.vocabulary
    # What follows from an outcome would give the answer away, and close a circle.
    after = resting_on_names(rules, (term.name for term in vocabulary.outcomes))
    late = {conclusion.name for index in after for conclusion in rules.rules[index].conclusions}
    stated = defaultdict(list)
    for case in cases:
        for name, value in case.items():
            stated[name].append(value)
    tests: dict[Cases, _Test] = {}
    for term in sorted(vocabulary, key=lambda term: term.role != Role.DERIVED):
        for condition in () if term.name in late and term.role != Role.OUTCOME else _ways(term, stated[term.name]):
            if MIN_SUPPORT <= (held := matches.holding(condition)).bit_count() < len(cases):
                tests.setdefault(held, _Test(condition, term.name, held))
    evenest = set(sorted(tests, key=lambda held: abs(2 * held.bit_count() - len(cases)))[:MAX_TESTS])
    return [test for held, test in tests.items() if held in evenest]


def _ways(term: Term, stated: list[Value]) -> Iterator[Condition]:
    if term.kind == Kind.FLAG:
        yield from (Holds(term.name), Not(Holds(term.name)))
    elif term.kind != Kind.NUMBER:
        words = term.values if term.role == Role.DERIVED else _frequent(stated)
        yield from (Compare(term.name, "=", str(word)) for word in words)
    elif stated:
        cuts = np.unique(np.quantile(np.array(stated, dtype=float), np.linspace(0, 1, CUTS + 2)[1:], method="higher"))
        for cut in cuts:
            bound = Decimal(f"{cut:.4g}" if abs(cut) < 1000 else f"{cut:.0f}")
            yield from (Compare(term.name, ">=", bound), Compare(term.name, "<", bound))


def _targets(outcomes: Sequence[Term], cases: Sequence[dict[str, Value]]) -> list[Conclusion]:
    targets = []
    for term in outcomes:
        values = [] if term.kind == Kind.NUMBER else _frequent([case[term.name] for case in cases if term.name in case])
        words = (("no", "yes")[value] if isinstance(value, bool) else str(value) for value in values)
        targets += [Conclusion(term.name, word) for word in words][: max(1, MAX_TARGETS // len(outcomes))]
    return targets[:MAX_TARGETS]


def _frequent(stated: list[Value]) -> list[Value]:
    counts = Counter(each for value in stated for each in (value if isinstance(value, tuple) else (value,)))
    return [value for value, count in counts.most_common() if count >= MIN_SUPPORT]


def _can_be_written(text: str) -> bool:
    """A cell can hold more than a rule may."""
    try:
        parse(text)
    except RuleError:
        return False
    return True
