"""What a replica makes of one set of findings."""

from collections.abc import Mapping
from dataclasses import dataclass

from avatars.expertise.vocabulary import Value


@dataclass(frozen=True, slots=True)
class Reason:
    """A finding that was given, and how far it speaks for the verdict, or against it if negative."""

    name: str
    value: Value
    weight: float


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: str
    value: str | tuple[str, ...] | None  # A tuple where the outcome is a set. None where nothing can be said.
    ranking: tuple[tuple[str, float], ...]  # Likeliest first. Of a set, each member's own probability.
    reasons: tuple[Reason, ...] = ()  # Weightiest first.
    forbidden: tuple[tuple[str, int], ...] = ()  # A value that is ruled out, and the index of the rule that does so.


@dataclass(frozen=True, slots=True)
class Opinion:
    verdicts: tuple[Verdict, ...]  # One for each outcome, in order.
    grades: Mapping[int, float]  # By a rule's index, how far the findings meet it. Only rules that they bear on.
    ask_next: str | None  # None once it is sure, or no question is worth asking.
    unfamiliar: bool  # The findings are unlike any case or rule.
