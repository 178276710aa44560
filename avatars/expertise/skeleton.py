"""An avatar's own rules and those that it holds from the brain, as one set over one vocabulary. No Django."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from avatars.expertise.binding import bind, implied
from avatars.expertise.vocabulary import Vocabulary
from brainhub.rules import RuleError, RuleSet, parse


@dataclass(frozen=True)
class Skeleton:
    vocabulary: Vocabulary  # With the terms that the rules imply.
    rules: RuleSet  # In the vocabulary's spelling. The avatar's own come first.
    origins: tuple[int | None, ...]  # For each rule, which shared text it came from. None for the avatar's own.


def skeleton_of(vocabulary: Vocabulary, text: str, shared: Sequence[str] = ()) -> Skeleton:
    """Raises RuleError for a fault in `text`. A shared rule is left out if it is there already, or closes a circle."""
    own = parse(text)
    texts = {index: parse(other) for index, other in enumerate(shared)}
    with suppress(RuleError):
        return _join(vocabulary, own, texts)
    skeleton = _join(vocabulary, own, {})
    kept: dict[int, RuleSet] = {}
    for index, other in texts.items():
        with suppress(RuleError):
            skeleton = _join(vocabulary, own, {**kept, index: other})
            kept[index] = other
    return skeleton


def _join(vocabulary: Vocabulary, own: RuleSet, shared: Mapping[int, RuleSet]) -> Skeleton:
    known = set(own) if shared else set()
    added = {rule: index for index, rules in shared.items() for rule in rules if rule not in known}
    rules = RuleSet([*own, *added]) if added else own
    vocabulary = implied(vocabulary, rules)
    return Skeleton(vocabulary, bind(rules, vocabulary), (*[None] * len(own), *added.values()))
