"""What ratings add up to. A figure that is undefined is None, never zero."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, harmonic_mean
from uuid import UUID

import numpy as np

CRITERIA = ("novelty", "usefulness", "feasibility")
MARKS = range(1, 6)
PASS_MARK = 3
Z = NormalDist().inv_cdf(0.975)

Marks = Sequence[int]  # One rater's, in the order of CRITERIA.


@dataclass(frozen=True, slots=True)
class Score:
    rated: int  # Ideas.
    ratings: int
    passed: int
    share: float | None
    interval: tuple[float, float] | None
    kappa: float | None
    diversity: float | None
    score: float | None


def score_of(ideas: Sequence[Sequence[Marks]], vectors: Sequence[np.ndarray]) -> Score:
    """Each idea counts once, by its mean marks: three raters of one idea are not three ideas."""
    passed = sum(passes(np.mean(ratings, axis=0).tolist()) for ratings in ideas)
    share = passed / len(ideas) if ideas else None
    verdicts = [[passes(marks) for marks in ratings] for ratings in ideas]
    kappa = fleiss_kappa([(each.count(True), each.count(False)) for each in verdicts])
    spread = diversity(vectors)
    return Score(
        rated=len(ideas),
        ratings=sum(map(len, ideas)),
        passed=passed,
        share=share,
        interval=wilson(passed, len(ideas)),
        kappa=kappa,
        diversity=spread,
        score=harmonic(share, kappa, spread),
    )


def passes(marks: Iterable[float]) -> bool:
    return min(marks) >= PASS_MARK


def wilson(successes: int, trials: int) -> tuple[float, float] | None:
    """The 95% interval of a share."""
    if not trials:
        return None
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    reach = Z * math.sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return 0.0 if successes == 0 else centre - reach, 1.0 if successes == trials else centre + reach


def fleiss_kappa(counts: Sequence[Sequence[int]]) -> float | None:
    """From each item's count of raters in each category. Items weigh the same, however many rated them."""
    table = np.array([row for row in counts if sum(row) > 1], dtype=float)
    if not len(table):
        return None
    raters = table.sum(axis=1, keepdims=True)
    observed = (table * (table - 1) / (raters * (raters - 1))).sum(axis=1).mean()
    by_chance = ((table / raters).mean(axis=0) ** 2).sum()
    # Where every verdict is the same, agreement cannot be told from chance.
    return None if by_chance == 1 else float((observed - by_chance) / (1 - by_chance))


def diversity(vectors: Sequence[np.ndarray]) -> float | None:
    """The mean cosine distance between two ideas, up to 1."""
    exact = [vector.astype(float) for vector in vectors]
    units = [vector / norm for vector in exact if (norm := np.linalg.norm(vector))]
    if (count := len(units)) < 2:
        return None
    total = np.sum(units, axis=0)
    return float(np.clip(1 - (total @ total - count) / (count * (count - 1)), 0, 1))


def harmonic(*figures: float | None) -> float | None:
    """Undefined if any figure is. Agreement below chance counts as none."""
    known = [max(figure, 0.0) for figure in figures if figure is not None]
    return float(harmonic_mean(known)) if len(known) == len(figures) else None


def potential(pairs: Sequence[tuple[UUID, UUID, float]], activity: Mapping[UUID, float]) -> float | None:
    """Collision times both domains' activity, summed over the pairs."""
    return sum(score * activity.get(a, 0) * activity.get(b, 0) for a, b, score in pairs) if pairs else None
