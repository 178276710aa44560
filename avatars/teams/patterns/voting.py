"""Merges answers by their evidence and authority. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from brainhub.brain.texts import agrees, substance
from brainhub.language.quantities import quantities
from brainhub.language.text import sentence_spans
from knowledge.beliefs.statements import conflicts

ALIKE = 0.5  # The least share of the shorter answer's own words that two answers have in common.


@dataclass(frozen=True, slots=True)
class Vote:
    who: str
    text: str
    weight: float
    grounds: frozenset[str]  # The sources, lessons or models that it rests on.
    is_quoted: bool = False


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
        if any(misses_the_point(question, vote, beside=other) for other in votes):
            continue
        if home := next((group for group in groups if concur(question, group[0], vote)), None):
            home.append(vote)
        else:
            groups.append([vote])
    return sorted((Position(tuple(group)) for group in groups), key=lambda position: -position.weight)


def concur(question: str, one: Vote, other: Vote) -> bool:
    return say_the_same(question, _gist(question, one), _gist(question, other))


def misses_the_point(question: str, vote: Vote, *, beside: Vote) -> bool:
    """A quotation that has less of the question, and figures of another kind: a fare, where a time was asked for."""
    asked, own, other = substance(question), _gist(question, vote), _gist(question, beside)
    held = len(asked & substance(own))
    if not vote.is_quoted or held >= len(asked & substance(other) if beside.is_quoted else asked):
        return False
    kinds, others = ({each.dimension for each in quantities(text)} for text in (own, other))
    return bool(kinds and others) and kinds.isdisjoint(others)


def _gist(question: str, vote: Vote) -> str:
    """Of a quotation, the sentences that are most to the point. Their neighbours' figures are about other things."""
    sentences, asked = [vote.text[start:end] for start, end in sentence_spans(vote.text)], substance(question)
    held = [len(asked & substance(each)) for each in sentences]
    gist = " ".join(each for each, count in zip(sentences, held, strict=True) if count == max(held))
    return gist if vote.is_quoted and _figures(gist) - _figures(question) else vote.text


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
