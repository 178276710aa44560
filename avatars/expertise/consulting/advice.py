"""What an avatar concludes from findings, and how it got there. Nothing here touches the database."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from django.utils.translation import gettext as _

from avatars.expertise.learning.opinion import Opinion, Verdict
from avatars.expertise.practice import Practice
from avatars.expertise.vocabulary import MENTIONS, RED_FLAG, Findings, Role, Term, Value
from brainhub.rules import Evaluation, Outcome, evaluate, show
from brainhub.rules.syntax import Check, Not

MAX_STEPS = 60
WORTH_SHOWING = 0.5  # The grade of a rule of which nothing is known.


@dataclass(frozen=True, slots=True)
class Step:
    """One rule's part in a derivation."""

    index: int
    rule: str
    line: int | None  # None for a rule from the brain.
    fired: bool
    grade: float
    met: list[str]
    unmet: list[str]
    unknown: list[str]


@dataclass(frozen=True, slots=True)
class Alarm:
    message: str
    steps: list[Step]


@dataclass(frozen=True)
class Advice:
    practice: Practice
    findings: Findings
    opinion: Opinion
    alarm: Alarm | None
    ask_next: Term | None

    @property
    def declined(self) -> bool:
        """Its findings are unlike any case or rule, or support no conclusion."""
        informed = any(value is not None for value in self.findings.values())
        concluded = informed and any(verdict.value for verdict in self.opinion.verdicts)
        return self.opinion.unfamiliar or not (self.ask_next or concluded)

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        return () if self.alarm or self.declined else self.opinion.verdicts

    @property
    def outcomes(self) -> dict[str, Value]:
        return {verdict.outcome: verdict.value for verdict in self.verdicts if verdict.value}

    @property
    def held(self) -> list[str]:
        """An outcome that needs sign-off, and all after it, which would give it away."""
        needing = {term.name for term in self.practice.vocabulary.outcomes if term.held}
        return list(dropwhile(lambda name: name not in needing, (verdict.outcome for verdict in self.verdicts)))

    @property
    def released(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.outcome not in self.held]

    @property
    def is_final(self) -> bool:
        return bool(self.verdicts) and not self.ask_next

    @cached_property
    def derivation(self) -> list[Step]:
        """The rules that fired, and for any other conclusion the rule that came closest, each after its grounds."""
        if self.alarm:
            return self.alarm.steps
        rules, grades = self.practice.skeleton.rules, self.opinion.grades
        evaluation = evaluate(rules, {**self.outcomes, **self.findings})
        closest = {}
        for index in sorted(grades, key=grades.__getitem__):
            if grades[index] > WORTH_SHOWING and RED_FLAG not in rules.rules[index].concludes:
                closest[rules.rules[index].conclusions] = index
        drawn = {rules.rules[index].conclusions for index in evaluation.fired}
        near = sorted((index for key, index in closest.items() if key not in drawn), key=lambda index: -grades[index])
        shown = set([*evaluation.fired, *near][:MAX_STEPS])
        return [_step(self.practice, evaluation, at, at, grades.get(at, 0)) for at in rules.order if at in shown]


def advise(practice: Practice, findings: Findings, *, mentions: Collection[str] = (), finish: bool = False) -> Advice:
    """With `finish`, it concludes from what it has. A finding that names an outcome settles that outcome."""
    outcomes = {term.name for term in practice.vocabulary if term.role == Role.OUTCOME}
    settled = {name: value for name, value in findings.items() if name in outcomes and value is not None}
    observed = {name: value for name, value in findings.items() if name not in outcomes}
    opinion = practice.replica.consult(observed, settled=settled)
    ask_next = None if finish or not opinion.ask_next else practice.vocabulary.get(opinion.ask_next)
    alarm = alarm_for(practice, findings, mentions)
    if not (alarm or ask_next or opinion.unfamiliar):
        # A red flag may rest on a conclusion that the cases gave.
        concluded = {verdict.outcome: verdict.value for verdict in opinion.verdicts if verdict.value}
        alarm = alarm_for(practice, {**findings, **concluded}, mentions)
    return Advice(practice, findings, opinion, alarm, None if alarm or opinion.unfamiliar else ask_next)


def alarm_for(practice: Practice, findings: Findings, mentions: Collection[str] = ()) -> Alarm | None:
    if not practice.alarms:
        return None
    evaluation = evaluate(practice.alarm_rules, {**findings, MENTIONS: list(mentions)})
    flags = [each for each in evaluation.conclusions if each.name == RED_FLAG and not each.forbids]
    if not flags:
        return None
    raised = [place for place in evaluation.fired if RED_FLAG in evaluation.rules.rules[place].concludes]
    steps = [_step(practice, evaluation, place, practice.alarms[place], 0) for place in evaluation.support(raised)]
    said = [str(flag.value) for flag in flags if isinstance(flag.value, str) and flag.value.casefold() != "yes"]
    return Alarm("\n\n".join(said) or _("This needs a person, and not me. Please get expert help at once."), steps)


def _step(practice: Practice, evaluation: Evaluation, place: int, index: int, grade: float) -> Step:
    rule, outcome = evaluation.rules.rules[place], evaluation.outcomes[place]
    checks = list(_checks(outcome))
    met, unmet, unknown = ([text for text, truth in checks if truth is wanted] for wanted in (True, False, None))
    line = rule.line if practice.skeleton.origins[index] is None else None
    fired = bool(outcome.truth)
    return Step(index, show(rule), line, fired, 1 if fired else round(grade, 3), met, unmet, unknown)


def _checks(outcome: Outcome) -> Iterator[tuple[str, bool | None]]:
    if isinstance(outcome.condition, Check | Not):
        yield show(outcome.condition), outcome.truth
    else:
        for part in outcome.parts:
            yield from _checks(part)
