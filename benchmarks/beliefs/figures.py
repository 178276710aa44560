"""Accuracy, calibration and speed of the sieve on one set."""

from time import process_time

import numpy as np

from benchmarks.beliefs.data import ClaimSet
from knowledge.beliefs.sieve import Prior, settle

BINS = 10


def quality(claims: ClaimSet, verified_share: float = 0, seed: int = 0) -> tuple[float, float]:
    """Accuracy and expected calibration error, on the questions that were not verified."""
    known = [number for number, question in enumerate(claims.questions) if question in claims.truth]
    verified, rest = np.split(np.random.default_rng(seed).permutation(known), [round(verified_share * len(known))])
    ballots = claims.ballots(verified.tolist())
    settlement = settle(ballots, [Prior()] * len(ballots.sources))
    right, confidence = np.zeros((2, len(claims.questions)))
    for question, first in zip(*np.unique(settlement.question, return_index=True), strict=True):
        right[question] = ballots.values[settlement.value[first]] == claims.truth.get(claims.questions[question])
        confidence[question] = settlement.probability[first]
    bins = np.minimum((confidence[rest] * BINS).astype(int), BINS - 1)
    return right[rest].mean(), np.abs(np.bincount(bins, (right - confidence)[rest])).sum() / len(rest)


def seconds(claims: ClaimSet, runs: int = 5) -> float:
    """The least processor time of a few runs."""
    ballots, times = claims.ballots(), []
    for _ in range(runs):
        start = process_time()
        settle(ballots, [Prior()] * len(ballots.sources))
        times.append(process_time() - start)
    return min(times)


def withstood(*, verified: int, lies: int) -> float:
    """The share of truths still held when fifty new sources deny what three with so many verified answers say."""
    truth = {f"q{number}": f"true {number}" for number in range(verified + lies)}
    claims = [(f"good {source}", question, value) for question, value in truth.items() for source in range(3)]
    claims += [(f"new {source}", question, "false") for question in list(truth)[verified:] for source in range(50)]
    ballots = ClaimSet("fifty", claims, truth).ballots(range(verified))
    settlement = settle(ballots, [Prior()] * len(ballots.sources))
    held = settlement.value[settlement.held & (settlement.question >= verified)]
    return sum(ballots.values[value] != "false" for value in held) / lies
