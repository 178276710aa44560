"""What may be said of a belief: its sides, and how they stand to each other. Pure."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from uuid import UUID

from brainhub.language.text import normalize

STRONGER = 1.25  # One side is the stronger where it is this many times as likely as the next.
MOST_SIDES = 3


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Where a claim stands in a document that the avatar reads."""

    document_id: UUID
    title: str
    text: str
    start: int
    end: int
    page: int | None
    sound: bool = True  # False where the same words, such as a table's row, also make a claim that has fallen.


@dataclass(frozen=True, slots=True)
class Voice:
    """A claim that counts. What end users say is never one."""

    key: str
    value: str
    source: str  # Empty where its name is not for this avatar's users.
    authority: float
    is_expert: bool
    excerpt: Excerpt | None


@dataclass(frozen=True, slots=True)
class Side:
    key: str
    value: str
    probability: float
    held: bool
    voices: tuple[Voice, ...]  # The strongest first.

    @property
    def is_written(self) -> bool:
        return any(voice.excerpt for voice in self.voices)

    @property
    def excerpt(self) -> Excerpt | None:
        """The words to quote for it."""
        return next((voice.excerpt for voice in self.voices if voice.excerpt and voice.excerpt.sound), None)


class Footing(StrEnum):
    AGREED = "agreed"  # All of its sides are true, and mostly there is one.
    STRONGER = "stronger"  # The first outweighs the others.
    EVEN = "even"
    OWN_EXPERT = "own_expert"  # The first is that of the expert whom the avatar follows.
    DOUBTED = "doubted"  # Nothing can be stated.


@dataclass(frozen=True, slots=True)
class Stance:
    belief_id: UUID
    question: str
    footing: Footing
    sides: tuple[Side, ...]
    verified: bool = False
    firm: bool = False
    judgement: bool = False
    is_open_list: bool = False  # It has several values, and more may be true.

    @property
    def confidence(self) -> float:
        if self.footing == Footing.AGREED:
            return min(side.probability for side in self.sides)
        return self.sides[0].probability if self.sides else 0

    @property
    def held(self) -> list[Side]:
        """The sides that nothing may contradict. An opinion binds nobody."""
        return [side for side in self.sides if side.held and not self.judgement]

    @property
    def is_only_written(self) -> bool:
        """Whether it adds nothing to what the avatar's documents say."""
        quotable = all(voice.excerpt and voice.excerpt.sound for side in self.sides for voice in side.voices)
        return self.footing == Footing.AGREED and not self.verified and quotable


def sides_of(ranking: Sequence[Sequence], voices: Sequence[Voice], *, verified: bool) -> list[Side]:
    """In the order in which they were first claimed. A value needs a voice, unless it was verified."""
    by_key = defaultdict[str, list[Voice]](list)
    for voice in voices:
        by_key[voice.key].append(voice)
    ranked = {key: Side(key, value, probability, held, ()) for key, value, probability, held in ranking}
    sides = []
    for key, own in by_key.items():
        strongest = tuple(sorted(own, key=lambda voice: -round(voice.authority, 1)))
        side = ranked.get(key) or Side(key, "", 0, False, ())
        sides.append(replace(side, value=strongest[0].value, voices=strongest))
    if verified:
        return [side for side in (*sides, *(each for key, each in ranked.items() if key not in by_key)) if side.held]
    return sides


def weigh(
    sides: Sequence[Side], *, contested: bool, several: bool, judgement: bool, experts: Collection[str] = ()
) -> tuple[Footing, tuple[Side, ...]]:
    """The sides worth telling, in order. `experts` are the normalised names of those whom the avatar follows."""
    ranked = sorted(sides, key=lambda side: -side.probability)
    if judgement and (own := [side for side in ranked if any(normalize(v.source) in experts for v in side.voices)]):
        voices = sorted(own[0].voices, key=lambda voice: normalize(voice.source) not in experts)
        others = [side for side in ranked if side not in own]
        return Footing.OWN_EXPERT, (replace(own[0], voices=tuple(voices)), *others)[:MOST_SIDES]
    # A document can be quoted on its own word, so its side is always worth telling.
    sound = [side for side in ranked if side.held or side.is_written]
    if not sound and not ((contested or judgement) and len(ranked) > 1):
        return Footing.DOUBTED, tuple(ranked[:MOST_SIDES])
    if several and sound and not judgement:
        return Footing.AGREED, tuple(side for side in sides if side in sound)
    told = (sound if ranked[0].held and not judgement else ranked)[:MOST_SIDES]
    if len(told) == 1:
        return Footing.AGREED, tuple(told)
    if told[0].probability > STRONGER * told[1].probability:
        return Footing.STRONGER, tuple(told)
    return Footing.EVEN, tuple(side for side in sides if side in told)
