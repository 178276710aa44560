"""Which concept of one map answers to which of the other."""

import numpy as np
import scipy

from creativity.alignment import cues
from creativity.alignment.overlaps import overlaps
from creativity.alignment.sides import Side, side_of
from creativity.shapes import Alignment, Encode, Map, Pairing

# In log odds; docs/benchmarks/ideas.md says how they were chosen.
WEIGHTS: dict[cues.Cue, float] = {
    cues.phrases: 4.5,
    cues.names: 2.0,
    cues.words: 2.0,
    cues.spelling: 3.5,
    cues.length: 0.5,
    cues.namesake: 4.3,
    cues.centrality: 3.5,
    cues.order: 0.75,
    cues.purposes: 0.5,
    cues.roles: 1.0,
}
RELATIONS = 2.0
NEIGHBOURS = 2.0
ROUNDS = 3
POOR = 0.35  # A pair that scores less is left out.


def align(a: Map, b: Map, encode: Encode, *, complete: bool = False) -> Alignment:
    """The best one-to-one mapping, best pair first. Unless `complete`, poor pairs are left out."""
    if not (a.concepts and b.concepts):
        return Alignment((), 0.0, 0.0, 0.0)
    left, right = side_of(a, encode), side_of(b, encode)
    fit = _fit(left, right)
    rows, columns = scipy.optimize.linear_sum_assignment(fit, maximize=True)
    meanings = (left.names[rows] * right.names[columns]).sum(axis=1)
    scores = ((meanings + np.tanh(fit[rows, columns] / 4)) / 2).clip(0, 1)
    pairs = [
        Pairing(left.concepts[row].name, right.concepts[column].name, round(float(score), 4))
        for row, column, score in zip(rows, columns, scores, strict=True)
        if complete or score >= POOR
    ]
    return Alignment(tuple(sorted(pairs, key=lambda pair: -pair.score)), *overlaps(left, right, rows, columns))


def _fit(left: Side, right: Side) -> np.ndarray:
    """Pairs are first judged alone. Then, in rounds, each gains from the likely pairs that it is related to."""
    alone = np.sum([weight * cue(left, right) for cue, weight in WEIGHTS.items()], axis=0)
    fit = alone
    for _ in range(ROUNDS):
        likely = np.sqrt(scipy.special.softmax(fit, axis=0) * scipy.special.softmax(fit, axis=1))
        # Closeness adds up over all the other concepts, so it would drown the rest in a large map.
        nearby = cues.neighbours(left, right, likely) * min(1, 4 / min(fit.shape))
        fit = alone + RELATIONS * cues.relations(left, right, likely) + NEIGHBOURS * nearby
    return fit
