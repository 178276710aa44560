"""How far a rule that fires is believed, from its own record on the cases and that of its fellows."""

from math import lgamma

import numpy as np

from avatars.expertise.learning.model import link

UNTRIED = 0.95
WHOLE_THEORY = 8  # Rules.
SLIPS = 0.02  # How often even a sound rule meets a case that disagrees.
# The share of sound rules in a careless, a middling and a careful theory, and how common each theory is.
SOUND, THEORIES = np.array([0.02, 0.6, 0.98]), np.array([0.1, 0.15, 0.75])


def trust_of(
    fired: np.ndarray, right: np.ndarray, judges: np.ndarray, expected: np.ndarray, merit: float
) -> np.ndarray:
    """Each has a row for each rule: where it fired, where its label was right, and the panel's view for the judges."""
    hits, misses = (fired & right).sum(1), (fired & ~right).sum(1)
    sound = hits * np.log(1 - SLIPS) + misses * np.log(SLIPS)
    # An unsound rule is right at some rate near that of its label in general.
    rates = (right.sum(1) + 1) / (right.shape[1] + 2)
    unsound = np.array(
        [_beta(4 * r + h, 4 - 4 * r + m) - _beta(4 * r, 4 - 4 * r) for r, h, m in zip(rates, hits, misses, strict=True)]
    )
    odds = np.exp((sound - unsound).clip(-50, 50))[:, None] * SOUND
    # A rule or two for rare exceptions need not follow the cases by degree, as a whole theory should.
    merit *= min(1, len(hits) / WHOLE_THEORY)
    theory = link(np.log(THEORIES) + merit * SOUND + np.log(odds + 1 - SOUND).sum(0), several=False)
    trust = (odds / (odds + 1 - SOUND)) @ theory
    # A rule with exceptions gives way where the panel foresees them.
    agreed = right[:, judges]
    lead = np.log(np.where(agreed, 1 - SLIPS, SLIPS) / (1e-3 + np.where(agreed, expected, 1 - expected)))
    trust *= np.where(misses > 0, link((lead * fired[:, judges]).sum(1), several=True), 1)
    return (1 - SLIPS) * np.where((misses == 0) & ~right.any(1), np.maximum(trust, UNTRIED * theory[1:].sum()), trust)


def _beta(first: float, second: float) -> float:
    return lgamma(first) + lgamma(second) - lgamma(first + second)
