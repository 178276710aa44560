"""Which rules rest on which, whatever the findings."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from avatars.expertise.bone.matching import key_concluded
from brainhub.language.text import normalize
from brainhub.rules import RuleSet
from brainhub.rules.facts import Key, key_of
from brainhub.rules.syntax import checks, values_of


def with_grounds(rules: RuleSet, starts: Iterable[int]) -> Iterator[int]:
    """These rules and all that they rest on, nearest first. A test for one word rests on no rule for another."""
    concluding: dict[tuple[str, Key | None], list[int]] = defaultdict(list)
    for index, rule in enumerate(rules):
        for conclusion in rule.conclusions:
            for key in () if conclusion.forbids else (None, key_concluded(conclusion)):
                concluding[normalize(conclusion.name), key].append(index)
    waiting, seen = deque(starts), set()
    while waiting:
        if (index := waiting.popleft()) in seen:
            continue
        seen.add(index)
        yield index
        for check in checks(rules.rules[index].condition):
            for word in [key if isinstance(key, str) else None for key in map(key_of, values_of(check))] or [None]:
                waiting.extend(concluding.pop((normalize(check.name), word), ()))


def resting_on_names(rules: RuleSet, names: Iterable[str]) -> set[int]:
    """The rules that test one of these names, or something that was concluded from one."""
    reached, found = set(map(normalize, names)), set()
    for index in rules.order:
        if not reached.isdisjoint(rules.rules[index].reads):
            found.add(index)
            reached.update(rules.rules[index].concludes)
    return found
