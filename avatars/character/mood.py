"""Mood is worked out from what happened between an avatar and one user. Nothing is stored for it. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

STIRS = {"thanks": 0.3, "praise": 0.3, "abuse": -0.4, "failure": -0.15, "rejection": -0.3}
SHOWS = 0.5
REMEMBERED = timedelta(days=4)


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    age: timedelta


@dataclass(frozen=True, slots=True)
class Mood:
    level: float = 0  # From -1 to 1.

    @property
    def name(self) -> str:
        return "cheerful" if self.level >= SHOWS else "subdued" if self.level <= -SHOWS else "even"


def half_life(rumination: float) -> timedelta:
    """From ten minutes, through two hours in the middle, to a day."""
    return timedelta(hours=2) * 12 ** (2 * rumination - 1)


def mood_after(events: Iterable[Event], *, neuroticism: float, rumination: float) -> Mood:
    level = 0.0
    for event in events:
        stir = STIRS[event.kind]
        level += stir * (2 * neuroticism if stir < 0 else 1) * 0.5 ** (event.age / half_life(rumination))
    return Mood(max(-1, min(1, level)))
