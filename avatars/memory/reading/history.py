"""Lays what was said on one topic along the time at which it was said."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeVar

from avatars.memory.reading.claims import Claim

_T = TypeVar("_T")


@dataclass
class Spell(Generic[_T]):
    """A stretch of time in which one claim held."""

    claim: Claim
    since: datetime
    until: datetime | None = None
    tellings: list[_T] = field(default_factory=list)


def spells(told: Iterable[tuple[datetime, Claim, _T]]) -> list[Spell[_T]]:
    """A repeat joins the spell that is open, a change closes it, and a further claim runs beside it."""
    every: list[Spell[_T]] = []
    running: list[Spell[_T]] = []
    for at, claim, telling in sorted(told, key=lambda each: each[0]):
        for spell in running:
            if claim.replaces(spell.claim):
                spell.until = at
        running = [spell for spell in running if spell.until is None]
        same = next((spell for spell in running if claim.repeats(spell.claim)), None)
        if same is None:
            same = Spell(claim, at)
            every.append(same)
            running.append(same)
        same.tellings.append(telling)
    return every
