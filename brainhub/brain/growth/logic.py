"""What the rules of the brain can test in a request, and what they can do to its answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from brainhub.brain.manner import FEATURES, word_count
from brainhub.brain.shelves import Lesson
from brainhub.language.stemming import stem
from brainhub.language.text import HAN, language_of, normalize
from brainhub.rules import Evaluation, Rule, RuleError, RuleSet, evaluate, parse
from brainhub.rules.facts import Given
from brainhub.rules.syntax import Compare, In, checks

FACTS = (*FEATURES, "words", "turn", "language", "mentions", "status")
ACTIONS = ("style", "note", "reply")
CONSULTING = "consulting"  # In the body of a rule that tests a consultation's findings, and not the request.

_UNIT = re.compile(rf"[{HAN}]|[^\W{HAN}]+")


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    value: str
    rule: int  # Its index in the rule set.


@dataclass(frozen=True, slots=True)
class Logic:
    """The rules of several texts as one set, so that one text can build on the conclusions of another."""

    rules: RuleSet
    owners: tuple[int, ...]  # The text that each rule came from.
    phrases: frozenset[str]  # All that `mentions` is tested for.

    def run(self, text: str, *, features: Collection[str], turn: int, status: str) -> Evaluation:
        facts: dict[str, Given] = {
            # A flag that rules conclude is theirs to raise where the request itself does not.
            **{flag: flag in features for flag in FEATURES if flag in features or flag not in self.rules.concluded},
            "words": word_count(text),
            "turn": turn,
            "language": language_of(text),
            "status": status,
            "mentions": mentioned(self.phrases, text),
        }
        return evaluate(self.rules, facts)


def is_consulting(lesson: Lesson) -> bool:
    return CONSULTING in lesson.body


def mentioned(phrases: Collection[str], text: str) -> list[str]:
    units = _units(text)
    return [phrase for phrase in phrases if _units(phrase).strip() and _units(phrase) in units]


@lru_cache(maxsize=256)
def logic_of(texts: tuple[str, ...]) -> Logic:
    """Where texts that are sound alone form a circle together, the later one is left out."""
    parsed = dict(enumerate(parse(text).rules for text in texts))
    try:
        rules = RuleSet(rule for each in parsed.values() for rule in each)
    except RuleError:
        rules = RuleSet([])
        for owner, each in list(parsed.items()):
            try:
                rules = RuleSet([*rules, *each])
            except RuleError:
                del parsed[owner]
    return Logic(rules, tuple(owner for owner, each in parsed.items() for _ in each), phrases_of(rules.rules))


def actions_of(evaluation: Evaluation) -> list[Action]:
    """Every note, and the first style and the first reply that were concluded."""
    actions: dict[tuple[str, str], Action] = {}
    for index in evaluation.fired:
        for conclusion in evaluation.rules.rules[index].conclusions:
            name, value = normalize(conclusion.name), str(conclusion.value)
            if name in ACTIONS and conclusion.value is not None:
                actions.setdefault((name, value if name == "note" else ""), Action(name, value, index))
    return list(actions.values())


def phrases_of(rules: Sequence[Rule]) -> frozenset[str]:
    tested = [check for rule in rules for check in checks(rule.condition) if normalize(check.name) == "mentions"]
    single = {str(check.value) for check in tested if isinstance(check, Compare)}
    return frozenset(single | {str(value) for check in tested if isinstance(check, In) for value in check.values})


def _units(text: str) -> str:
    """Whole stems and single Chinese characters, so that `refund` is in "refunds" and `art` is not in "part"."""
    return f" {' '.join(map(stem, _UNIT.findall(normalize(text))))} "
