"""What the sieve takes and gives: one domain's claims as arrays, and what follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np

Memo = Mapping[str, Any]  # JSON that only the sieve reads. It is stored, and handed back to `judge`.


@dataclass(frozen=True)
class Ballots:
    """Questions, sources and values are numbered from 0. A source names a value for a question at most once."""

    question: np.ndarray  # These four have an entry for each claim.
    source: np.ndarray
    value: np.ndarray
    fresh: np.ndarray  # Not yet looked at, so it may still be found implausible.

    sources: Sequence[str]  # Their ids, which stay the same from one settling to the next.
    values: Sequence[str]  # Their keys. The same value has the same number in every question.
    numbers: np.ndarray  # For each value, its size in the base unit, or NaN.
    dimensions: Sequence[str]  # For each value, what it measures. Empty for a bare number or a word.

    classes: Sequence[str]  # For each question, what it asks of its subject. Empty where that is not known.
    several: np.ndarray  # For each question, whether more than one value can be true.
    judgement: np.ndarray  # For each question, whether it is a matter of opinion, which moves no authority.
    verified: Mapping[int, frozenset[int]] = field(default_factory=dict)  # The true values; perhaps none, or unclaimed.


@dataclass(frozen=True, slots=True)
class Prior:
    """What is known of a source from outside these ballots: from other domains, and from claims that it replaced."""

    start: float | None = None  # The authority that an admin, or its kind, gave it.
    right: float = 0  # Verified.
    wrong: float = 0
    agreed: float = 0  # Learned from agreement.
    disagreed: float = 0
    hearsay: bool = False  # An end user. Anyone can be any number of those.


@dataclass(frozen=True, slots=True)
class Profile:
    """A source's standing in the domain."""

    authority: float  # How often it is to be expected right.
    spread: float  # The standard deviation of that.
    agreed: float = 0  # What these ballots' unverified questions add to its record, for other domains to start from.
    disagreed: float = 0
    proven: bool = False  # By a good verified record or a high starting value, and not by agreement alone.
    consulted: bool = True  # False once it has been verified wrong too often.
    copies: str | None = None  # The source with which it counts as one.
    memo: Memo = field(default_factory=dict)


class Status(IntEnum):
    DOUBTED, HELD, CONTESTED = range(3)


@dataclass(frozen=True)
class Settlement:
    """Has an entry for each value claimed or verified for a question, ordered by question and then likeliest first."""

    question: np.ndarray
    value: np.ndarray
    probability: np.ndarray
    held: np.ndarray

    status: np.ndarray  # For each question.
    firm: np.ndarray  # For each question: verified, or held surely and on the word of proven sources.
    weight: np.ndarray  # For each claim, how much it counted: 0 for not at all.
    implausible: np.ndarray  # For each claim: fresh, and so unlike its class that it was not counted.
    profiles: Sequence[Profile]
    memo: Memo
