"""Turns the measures of a match into probabilities.

The weights are rounded from logistic fits over repertoires of 1 to 213 skills with 1 to 20 examples each.
docs/benchmarks/brain.md names the data and gives the results.
"""

from math import exp, log, sqrt

_MOST_LABELS = 200  # The fit saw no more, so more count as this many.


def fit_confidence(
    *,
    score: float,
    rival_score: float,
    centrality: float,
    closeness: float,
    spelling: float,
    examples: int,
    labels: int,
) -> float:
    """How likely it is that a request belongs to a label.

    `centrality` is its closeness to the mean of the label's examples; `closeness` and `spelling` are to the nearest.
    """
    scarcity, breadth = 1 / examples, log(min(labels, _MOST_LABELS))
    # The same wording with another meaning marks a neighbouring request: "cancel my order", "cancel my subscription".
    look_alike = spelling * (1 - ramp(closeness, 0.85, 1))
    odds = (
        -6.75
        + (11.6 + 1.1 * breadth) * sqrt(max(score, 0))
        - 12 * max(rival_score, 0)
        + 2.1 * centrality
        + scarcity * (3.45 - 0.6 * breadth - (10 - 1.3 * breadth) * look_alike)
        # The more a mind knows, the less likely it is that a request is for something that it does not know.
        + 0.025 * breadth**2 * (1 - scarcity)
    )
    # A lone example, loosely matched, may be enough to answer by, but never to be sure.
    return min(_logistic(odds), 1 - 0.4 * scarcity * (1 - ramp(closeness, 0.6, 0.85)))


def rival_confidence(*, meaning: float, spelling: float, closeness: float, sizes: tuple[int, int]) -> float:
    """How likely it is that two sets of examples stand for one request.

    `meaning` and `spelling` compare their means; `closeness` is that of their closest pair.
    """
    # The means of small sets are noisy, so they are less alike even when the request is the same.
    scarcity = (1 / min(sizes[0], 20) + 1 / min(sizes[1], 20)) / 2
    as_wholes = _logistic(
        -33.3
        + 33.3 * sqrt(scarcity)
        - 4.2 * scarcity**2
        + (29.2 - 21.9 * sqrt(scarcity)) * meaning
        + (7 - 9.6 * scarcity**2) * spelling
    )
    return max(as_wholes, ramp(closeness, 0.81, 0.97))


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high` on, and a straight line between."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(-odds))
