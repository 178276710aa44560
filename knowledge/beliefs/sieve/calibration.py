"""How far to distrust a crowd whose members err together."""

import numpy as np

from knowledge.beliefs.sieve.model import Lore
from knowledge.beliefs.sieve.survey import ENOUGH
from knowledge.beliefs.sieve.tally import Tally

# Mistakes that most sources share pass for truths, so the claims show that there is herding far better than how much.
TRACE = 0.005  # The correlation at which herding is half believed.
CORRELATION = 0.05
LAPSE = 0.48
LAPSE_WORTH = 15  # In verified questions.
MAX_LAPSE = 0.5


def herding_of(tally: Tally, belief: np.ndarray, expected: np.ndarray, voice: np.ndarray) -> float:
    """From 0 to 1: whether sources are right and wrong together more than their `expected` accuracies explain."""
    table = tally.table
    question = table.question[table.candidate]
    surprise = voice * ((belief >= table.highest(belief)[table.question] - 1e-9)[table.candidate] - expected)
    share = np.maximum(tally.share, 1e-9)  # Copies are one voice, so their agreement is no correlation.
    together, apart, turnout, squares = (
        np.bincount(question, each, table.questions)
        for each in (surprise, surprise**2 / share, voice, voice**2 / share)
    )
    pairs = (turnout**2 - squares).sum()
    if np.count_nonzero(turnout > 2.5) < ENOUGH or apart.sum() < 1e-9:
        return 0.0
    correlation = ((together**2 - apart).sum() / pairs) / (apart.sum() / squares.sum())
    beyond_chance = max(correlation - np.sqrt(2 / pairs), 0)
    return float(beyond_chance / (beyond_chance + TRACE))


def lapse_of(tally: Tally, probability: np.ndarray, herding: float) -> float:
    """How often a crowd is misled as a whole. That is likelier among many wrong values; verified questions tell."""
    table, rivals = tally.table, tally.lore.rivals
    checked = table.verified & (_exposure(tally) > 0)
    confidence = table.highest(probability)
    right = table.total(table.true & (probability >= confidence[table.question] - 1e-9)) > 0
    excess = (confidence - right)[checked].sum() + LAPSE_WORTH * herding * LAPSE * (rivals / (rivals + 1)) ** 2
    room = (confidence[checked] - 1 / (rivals + 1)).clip(0).sum() + LAPSE_WORTH
    return float(np.clip(excess / room, 0, MAX_LAPSE * herding))


def lapsed(tally: Tally, probability: np.ndarray, lore: Lore) -> np.ndarray:
    """Spreads the chance of a lapse evenly over the values that a question may have."""
    table = tally.table
    lapse, even = lore.lapse * _exposure(tally), 1 / (table.total(tally.live) + tally.unnamed)
    return probability + lapse[table.question] * (even[table.question] * tally.live - probability)


def _exposure(tally: Tally) -> np.ndarray:
    """For each question, how much it rests on a crowd rather than on a few sources or on proven ones."""
    return np.interp(tally.turnout, [2, 5], [0, 1]) * (np.isinf(tally.limit) & ~tally.table.ballots.several)
