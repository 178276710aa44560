"""Rules that contradict one another, can never fire, or disagree with the cases. Touches no database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from itertools import chain, islice

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from avatars.expertise.bone.grounds import resting_on_names
from avatars.expertise.bone.matching import Cases, Matches, check_of, key_concluded, union, unpacked
from avatars.expertise.bone.witnesses import witnesses_of
from avatars.expertise.skeleton import Skeleton
from avatars.expertise.vocabulary import MENTIONS, RED_FLAG, Kind, Role, Sample, Term, Value, Vocabulary, fold
from brainhub.language.text import normalize
from brainhub.rules import Conclusion, show
from brainhub.rules.facts import Key, key_of
from brainhub.rules.syntax import checks, values_of
from brainhub.rules.tokens import FORBIDDING

REMARKS_OF_A_KIND = 50
CASES_NAMED = 5
MAX_WITNESSES = 20_000
NEIGHBOURS_COMPARED = 2_000


class Fault(StrEnum):
    NO_OUTCOME = "no_outcome"
    CONTRADICTION = "contradiction"
    FORBIDS_NOTHING = "forbids_nothing"
    IMPOSSIBLE = "impossible"
    UNKNOWN_NAME = "unknown_name"
    DISAGREEMENT = "disagreement"
    NEVER_FIRED = "never_fired"


@dataclass(frozen=True, slots=True)
class Quoted:
    text: str
    line: int | None  # None for a rule from the brain.


@dataclass(frozen=True, slots=True)
class Remark:
    kind: Fault
    message: str
    rules: tuple[Quoted, ...]
    cases: tuple[int, ...] = ()  # The ids of the first few that show it.
    case_count: int = 0


@dataclass(frozen=True, slots=True)
class Review:
    remarks: tuple[Remark, ...]
    complete: bool  # False where there are more of some kind.


def review(skeleton: Skeleton, samples: Sequence[Sample] = (), met: Iterable[Term] = ()) -> Review:
    """`met` are terms that are known from cases beyond the samples."""
    reviewer = _Reviewer(skeleton, samples, Vocabulary(met))
    searches = (
        *(
            reviewer.missing_outcome(),
            reviewer.contradictions(),
            reviewer.idle_prohibitions(),
            reviewer.impossibilities(),
        ),
        *(reviewer.unknown_names(), reviewer.disagreements(), reviewer.never_fired()),
    )
    found = [list(islice(search, REMARKS_OF_A_KIND + 1)) for search in searches]
    kept = tuple(chain.from_iterable(each[:REMARKS_OF_A_KIND] for each in found))
    return Review(kept, complete=len(kept) == sum(map(len, found)))


class _Reviewer:
    """Beside the real cases stand made-up ones on which each rule just fires, so a clash shows without any case."""

    def __init__(self, skeleton: Skeleton, samples: Sequence[Sample], met: Vocabulary) -> None:
        self.skeleton, self.rules, self.samples, self.met = skeleton, skeleton.rules.rules, samples, met
        self.cases = [{**sample.findings, **sample.outcomes} for sample in samples]
        self.real = (1 << len(samples)) - 1
        self.witnesses: list[range] = []
        self.impossible: list[int] = []
        for index, rule in enumerate(self.rules):
            witnesses, start = witnesses_of(rule.condition, skeleton.vocabulary), len(self.cases)
            self.cases += witnesses.found if start - len(samples) < MAX_WITNESSES else []
            self.witnesses.append(range(start, len(self.cases)))
            self.impossible += [index] * witnesses.impossible
        self.matches = Matches(skeleton.rules, self.cases)
        self.explained = set(self.impossible)  # Rules whose silence has a remark already.

    def missing_outcome(self) -> Iterator[Remark]:
        """Red flags, and the rules that they rest on, need none."""
        if self.skeleton.vocabulary.outcomes:
            return
        read = {name for rule in self.rules for name in rule.reads} | {RED_FLAG}
        if ends := [index for index, rule in enumerate(self.rules) if set(rule.concludes) - read]:
            message = _(
                "No rule gives an outcome, so a consultation concludes nothing. Name one, as in "
                "“THEN conclusion = flu”, or give a name the role of outcome on the Findings page."
            )
            yield self._remark(Fault.NO_OUTCOME, message, ends[:3])

    def contradictions(self) -> Iterator[Remark]:
        drawn: dict[str, list[tuple[int, Conclusion, Key | None]]] = defaultdict(list)
        for index, conclusion in self._conclusions():
            drawn[conclusion.name].append((index, conclusion, key_concluded(conclusion)))
        for name, each in drawn.items():
            if term := self.skeleton.vocabulary.get(name):
                single = term.kind == Kind.FLAG or (term.role == Role.OUTCOME and term.kind != Kind.SET)
                yield from self._clashes(each, single=single)

    def _clashes(self, drawn: list[tuple[int, Conclusion, Key | None]], *, single: bool) -> Iterator[Remark]:
        fired, seen = self.matches.fired, set()
        concluded: dict[Key | None, Cases] = defaultdict(int)
        forbidden: dict[Key | None, Cases] = defaultdict(int)
        for index, conclusion, key in drawn:
            (forbidden if conclusion.forbids else concluded)[key] |= fired[index]
        once = twice = 0
        for cases in concluded.values() if single else ():
            once, twice = once | cases, twice | once & cases
        for index, conclusion, key in drawn:
            own = union(1 << row for row in self.witnesses[index])
            if conclusion.forbids or not (clash := fired[index] & (self.real | own) & (twice | forbidden[key])):
                continue
            for other, rival, its_key in drawn:
                opposed = its_key == key if rival.forbids else single and its_key != key
                if opposed and fired[other] & clash and (pair := frozenset((index, other))) not in seen:
                    seen.add(pair)
                    yield self._contradiction(sorted(pair), conclusion, rival, fired[other] & clash)

    def _contradiction(self, rules: list[int], one: Conclusion, other: Conclusion, both: Cases) -> Remark:
        if other.forbids:
            message = _("“%(one)s” is both concluded and forbidden on the same findings. The prohibition wins.")
        else:
            message = _("“%(one)s” and “%(other)s” are both concluded on the same findings.")
        message %= {"one": show(one), "other": show(other)}
        if not both & self.real:
            findings = ", ".join(f"{name} = {_said(value)}" for name, value in self.cases[_first(both)].items())
            message += " " + _("For example: %(findings)s.") % {"findings": findings}
        return self._remark(Fault.CONTRADICTION, message, rules, both)

    def idle_prohibitions(self) -> Iterator[Remark]:
        """Without a space, 禁用处方 is one name."""
        read = {name for rule in self.rules for name in rule.reads}
        words = tuple(word for word in FORBIDDING if not word.isascii())
        for index, conclusion in self._conclusions():
            if conclusion.name.startswith(words) and not conclusion.forbids and normalize(conclusion.name) not in read:
                message = _("“%(name)s” is read as a name, and forbids nothing. Write it with a space: %(example)s")
                message %= {"name": conclusion.name, "example": "那么禁用 处方 = 麻黄汤"}
                yield self._remark(Fault.FORBIDS_NOTHING, message, [index])

    def impossibilities(self) -> Iterator[Remark]:
        for index in self.impossible:
            yield self._remark(Fault.IMPOSSIBLE, _("No findings can meet these conditions."), [index])

    def unknown_names(self) -> Iterator[Remark]:
        known, remarks = self._known(), defaultdict(list)
        for index, rule in enumerate(self.rules):
            for use in (*checks(rule.condition), *(each for each in rule.conclusions if each.forbids)):
                term = self.skeleton.vocabulary.get(use.name)
                if term is None or not (self.samples or (term.name in known and not isinstance(use, Conclusion))):
                    continue
                if term.name not in known:
                    remarks[term.name, ""].append(index)
                elif term.kind in (Kind.CHOICE, Kind.SET) and (self.samples or term.role == Role.DERIVED):
                    for value in values_of(use):
                        if isinstance(key := key_of(value), str) and key not in known[term.name]:
                            remarks[term.name, str(value)].append(index)
        self.explained.update(chain.from_iterable(remarks.values()))
        for (name, word), rules in remarks.items():
            if word:
                message = _("No case has “%(value)s” as its “%(name)s”, and no rule concludes it.")
            else:
                message = _("No case has “%(name)s”, and no rule concludes it.")
            message %= {"name": name, "value": word}
            if near := _nearest(word or name, known[name].values() if word else known):
                message += " " + _("Did you mean “%(name)s”?") % {"name": near}
            yield self._remark(Fault.UNKNOWN_NAME, message, list(dict.fromkeys(rules))[:3])

    def _known(self) -> dict[str, dict[Key | None, str]]:
        """The names that cases have or rules conclude, each with its words."""
        stated = {pair for case in self.cases[: len(self.samples)] for pair in case.items()}
        stated |= {(term.name, term.values) for term in self.met}
        stated |= {(each.name, str(each.value or "")) for _index, each in self._conclusions() if not each.forbids}
        known: dict[str, dict[Key | None, str]] = {}
        for name, value in stated:
            words = value if isinstance(value, tuple) else (value,) if isinstance(value, str) else ()
            known.setdefault(name, {}).update((key_of(word), word) for word in words)
        return known

    def disagreements(self) -> Iterator[Remark]:
        found = []
        for index, conclusion in self._conclusions():
            judged = self.matches.fired[index] & self.real & self.matches.stating(conclusion.name)
            having = self.matches.holding(check_of(conclusion)) if judged else 0
            if against := judged & (having if conclusion.forbids else ~having):
                found.append((index, conclusion, against, judged.bit_count()))
        # The rules that are most surely wrong come first.
        for index, conclusion, against, total in sorted(found, key=lambda each: -each[2].bit_count() / (each[3] + 2)):
            message = ngettext(
                "%(count)d of the %(total)d cases in which it fires goes against “%(conclusion)s”.",
                "%(count)d of the %(total)d cases in which it fires go against “%(conclusion)s”.",
                against.bit_count(),
            ) % {"count": against.bit_count(), "total": total, "conclusion": show(conclusion)}
            yield self._remark(Fault.DISAGREEMENT, message, [index], against)

    def never_fired(self) -> Iterator[Remark]:
        """Cases hold no messages, and seldom an emergency, so rules about those are left alone."""
        about_messages = resting_on_names(self.skeleton.rules, {MENTIONS})
        message = _("No case meets all its conditions. It can still count by degree.")
        for index, rule in enumerate(self.rules if self.samples else ()):
            excused = index in self.explained or index in about_messages or RED_FLAG in rule.concludes
            if not excused and self.skeleton.origins[index] is None and not self.matches.fired[index] & self.real:
                yield self._remark(Fault.NEVER_FIRED, message, [index])

    def _conclusions(self) -> Iterator[tuple[int, Conclusion]]:
        return ((index, conclusion) for index, rule in enumerate(self.rules) for conclusion in rule.conclusions)

    def _remark(self, kind: Fault, message: str, rules: list[int], cases: Cases = 0) -> Remark:
        origins = self.skeleton.origins
        quoted = tuple(Quoted(show(self.rules[i]), self.rules[i].line if origins[i] is None else None) for i in rules)
        rows = unpacked(cases & self.real, len(self.samples)).nonzero()[0]
        return Remark(kind, message, quoted, tuple(self.samples[row].id for row in rows[:CASES_NAMED]), len(rows))


def _first(cases: Cases) -> int:
    return (cases & -cases).bit_length() - 1


def _said(value: Value) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return f"({', '.join(value)})" if isinstance(value, tuple) else str(value).removesuffix(".0")


def _nearest(word: str, among: Iterable[str]) -> str | None:
    folded = {fold(each): each for each in sorted(among)[:NEIGHBOURS_COMPARED]}
    # Half of a Chinese name of two characters is as near as a slip can come.
    close = get_close_matches(fold(word)[:100], folded, n=1, cutoff=0.7 if word.isascii() else 0.5)
    return folded[close[0]] if close else None
