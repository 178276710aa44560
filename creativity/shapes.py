"""The plain values that the engine's parts hand to each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

Encode = Callable[[Sequence[str]], np.ndarray]

WEIGHTS = {"structural": 0.4, "functional": 0.3, "abstract": 0.3}
USUAL_ENTROPY = 0.5


class Kind(StrEnum):
    """Read as "subject KIND object"."""

    CAUSES = "causes"
    PREVENTS = "prevents"
    PART_OF = "part_of"
    USED_FOR = "used_for"
    NEEDS = "needs"
    SIGNALS = "signals"
    CONTROLS = "controls"
    CARRIES = "carries"
    IS_A = "is_a"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Words that the tenant has, and where."""

    text: str
    title: str = ""
    origin: str = "document"  # Or "insight", "rules", "belief" or "correction".
    origin_id: str = ""
    start: int = 0  # Where `text` lies in its document.
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Relation:
    subject: str  # A concept's name, as is `object`.
    kind: Kind
    object: str
    excerpt: Excerpt


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    purpose: str = ""  # What it is for, in the source's words.
    level: int = 1  # Of abstraction: from 1, one particular thing, to 5, a principle.
    examples: tuple[Excerpt, ...] = ()


@dataclass(frozen=True, slots=True)
class Map:
    name: str
    concepts: tuple[Concept, ...] = ()  # The most important first.
    relations: tuple[Relation, ...] = ()


@dataclass(frozen=True, slots=True)
class Pairing:
    a: str
    b: str
    score: float


@dataclass(frozen=True, slots=True)
class Alignment:
    """Two maps laid on each other, one concept to one. Each overlap runs from 0 to 1."""

    pairs: tuple[Pairing, ...]
    structural: float
    functional: float
    abstract: float

    @property
    def collision(self) -> float:
        return sum(weight * getattr(self, part) for part, weight in WEIGHTS.items())


@dataclass(frozen=True, slots=True)
class Conjecture:
    """What the source has and the target lacks."""

    text: str  # A sentence or two, in the problem's language.
    claim: str  # The bare proposal in the target's terms, by which it is compared with what is known.
    mechanism: Relation  # The source's.
    pairs: tuple[Pairing, ...]  # The part of the mapping that it rests on: `a` in the target, `b` in the source.
    target_excerpts: tuple[Excerpt, ...]
    source_excerpts: tuple[Excerpt, ...]
    level: int  # Of the abstraction that the two share.
    relevance: float  # To the problem, from 0 to 1.


def band(entropy: float) -> tuple[float, float]:
    """The collisions that are neither too far nor too near: 0.3 to 0.7 at the usual entropy."""
    reach = 0.2 + 0.3 * (entropy - USUAL_ENTROPY)
    return round(0.5 - reach, 3), round(0.5 + reach, 3)
