"""What a source's record in other domains says of it in this one. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from brainhub.brain.scopes import lineage
from knowledge.beliefs.sieve import Prior

INHERITED = 12  # A record from above weighs as much as so many claims at most, so a domain's own soon outweighs it.


@dataclass(frozen=True, slots=True)
class Record:
    start: float | None = None
    right: float = 0
    wrong: float = 0
    agreed: float = 0
    disagreed: float = 0


def prior_for(path: str, records: Mapping[str, Record], *, start: float | None = None, hearsay: bool = False) -> Prior:
    """All its record beneath the domain, and a little of that in the rest of the nearest parent where it has one."""

    def total(top: str) -> np.ndarray:
        inside = (each for other, each in records.items() if other != path and f"{other}/".startswith(f"{top}/"))
        return sum((np.array([each.right, each.wrong, each.agreed, each.disagreed]) for each in inside), np.zeros(4))

    counts, upwards = total(path), lineage(path)[::-1]
    above = next((rest for parent in upwards[1:] if (rest := total(parent) - counts).sum() > 1e-9), np.zeros(4))
    pairs = above.reshape(2, 2)
    counts += (pairs * INHERITED / np.maximum(pairs.sum(1, keepdims=True), INHERITED)).ravel()
    starts = (records[each].start for each in upwards if each in records)
    right, wrong, agreed, disagreed = counts.tolist()
    return Prior(next((each for each in starts if each is not None), start), right, wrong, agreed, disagreed, hearsay)
