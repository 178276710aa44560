"""What kind of domain the claims show it to be."""

from collections import Counter

import numpy as np

from knowledge.beliefs.sieve.ballots import Ballots
from knowledge.beliefs.sieve.table import Table, ranks
from knowledge.beliefs.sieve.tally import neighbours

MAX_LABELS = 12
LABELS_COVER = 0.98  # Of the claims.
MAX_CLASSES = 32
ENOUGH = 12  # Questions, before anything is said of a domain or a class.


def labels_of(ballots: Ballots, counted: np.ndarray) -> list[str]:
    """The few values from which all questions take their answers, if there are such."""
    claims = counted & ~(ballots.several | ballots.judgement)[ballots.question]
    question, value = ballots.question[claims], ballots.value[claims]
    uses = np.bincount(value, minlength=len(ballots.values))
    if np.sort(uses)[-MAX_LABELS:].sum() <= LABELS_COVER * len(value):
        return []
    common = np.lexsort((ranks(ballots.values), -uses))[:MAX_LABELS]
    common = common[np.cumsum(uses[common]) - uses[common] < LABELS_COVER * len(value)]
    rivals = np.zeros((len(common), len(ballots.classes)), dtype=bool)
    for row, label in zip(rivals, common, strict=True):
        row[question[value == label]] = True
    disputed = rivals[:, rivals.sum(axis=0) > 1]
    # Labels are each other's rivals in question after question, and take a crowd to learn.
    crowded = np.count_nonzero(np.bincount(question) >= 3)
    if min(disputed.shape[1], crowded) < ENOUGH or np.median(disputed.sum(axis=1)) < ENOUGH / 2:
        return []
    return sorted(ballots.values[each] for each in common)


def classes_of(ballots: Ballots) -> list[str]:
    sizes = Counter(ballots.classes)
    large = sorted((-size, name) for name, size in sizes.items() if name and ENOUGH <= size < len(ballots.classes))
    return sorted(name for _, name in large[:MAX_CLASSES])


def gaps_of(table: Table, counted: np.ndarray, classes: list[str]) -> dict[str, float]:
    """By class, the median distance between neighbouring rival numbers."""
    among = np.bincount(table.candidate, counted[table.source], table.size) > 0
    first, _, distance = neighbours(table, among & ~table.closed[table.question], 1)
    if len(first) < ENOUGH:
        return {}
    names = classes or list(set(table.ballots.classes))
    if not classes and len(names) > 1:
        return {}
    places = {name: place for place, name in enumerate(names)}
    place = np.array([places.get(name, -1) for name in table.ballots.classes])[table.question[first]]
    distances = {name: distance[(place == places[name]) & (distance > 0)] for name in names}
    return {name: float(np.median(each)) for name, each in distances.items() if len(each) >= ENOUGH}
