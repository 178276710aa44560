"""An avatar's own rules and those that it holds from the brain, as one set over one vocabulary. No Django."""

from collections.abc import Sequence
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
    skeleton = _join(vocabulary, own, (None,) * len(own))
    for index, other in enumerate(shared):
        if new := [rule for rule in parse(other) if rule not in own.rules]:
            try:
                together = RuleSet([*skeleton.rules, *new])
                skeleton = _join(skeleton.vocabulary, together, (*skeleton.origins, *[index] * len(new)))
            except RuleError:
                continue
    return skeleton


def _join(vocabulary: Vocabulary, rules: RuleSet, origins: tuple[int | None, ...]) -> Skeleton:
    vocabulary = implied(vocabulary, rules)
    return Skeleton(vocabulary, bind(rules, vocabulary), origins)
