"""Merges answers by their evidence and authority. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from brainhub.brain.texts import agrees, substance
from brainhub.language.quantities import quantities
from knowledge.beliefs.statements import conflicts

ALIKE = 0.5  # The least share of the shorter answer's own words that two answers have in common.


@dataclass(frozen=True, slots=True)
class Vote:
    who: str
    text: str
    weight: float
    grounds: frozenset[str]  # The sources, lessons or models that it rests on.


@dataclass(frozen=True, slots=True)
class Position:
    votes: tuple[Vote, ...]  # The weightiest first.

    @property
    def independent(self) -> list[Vote]:
        """Those who rest on the same source or model count once."""
        counted: list[Vote] = []
        for vote in self.votes:
            if all(vote.grounds.isdisjoint(other.grounds) for other in counted):
                counted.append(vote)
        return counted

    @property
    def weight(self) -> float:
        return sum(vote.weight for vote in self.independent)

    @property
    def members(self) -> list[str]:
        return list(dict.fromkeys(vote.who for vote in self.votes))


def tally(question: str, votes: Sequence[Vote]) -> list[Position]:
    """The weightiest first."""
    groups: list[list[Vote]] = []
    for vote in sorted(votes, key=lambda vote: -vote.weight):
        if home := next((group for group in groups if say_the_same(question, group[0].text, vote.text)), None):
            home.append(vote)
        else:
            groups.append([vote])
    return sorted((Position(tuple(group)) for group in groups), key=lambda position: -position.weight)


def say_the_same(question: str, one: str, other: str) -> bool:
    """Goes by what each adds to the question."""
    if agrees(one, other):
        return True
    if conflicts(one, other):
        return False
    first, second = (_figures(text) - _figures(question) for text in (one, other))
    if first and second:
        return first <= second or second <= first
    own, others = (substance(text) - substance(question) for text in (one, other))
    return len(own & others) > ALIKE * min(len(own), len(others))


def _figures(text: str) -> set[tuple]:
    return {(each.value, each.unit) for each in quantities(text)}
