"""Tells claims that are so unlike their class that someone should look at them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from knowledge.beliefs.sieve.ballots import Ballots

FEWEST = 8  # Questions that a norm rests on.
MOSTLY = 0.75
ABOVE, BELOW = 8, 50  # How many times larger or smaller than the usual a number must be, at the least.
UNIFORM = 4  # Questions of no class share a norm only if their usual numbers are within this factor.
EXCEPTIONS, EXCEPTIONS_SHARE = 3, 0.02  # More questions than both, and it is the norm that is wrong.
CORROBORATED = 3  # Sources.


def norms_of(ballots: Ballots, counted: np.ndarray) -> dict[str, dict[str, Any]]:
    """By class: the dimension of its numbers, whether it has nothing else, and the bounds of the plausible."""
    numeric, norms = np.isfinite(ballots.numbers), {}
    if not numeric.any():
        return {}
    names, dimensions = np.unique(np.array(ballots.dimensions, dtype=str), return_inverse=True)
    classless = not any(ballots.classes)
    for name, claims in _by_class(ballots, counted & ~ballots.judgement[ballots.question], FEWEST):
        value, question = ballots.value[claims], ballots.question[claims]
        dimension = np.bincount(dimensions[value[numeric[value]]], minlength=1).argmax()
        usual = numeric[value] & (dimensions[value] == dimension)
        if not (name or classless) or usual.mean() < MOSTLY:
            continue
        numbers = ballots.numbers[value]
        low, high = np.quantile(numbers[usual], [0.1, 0.9], method="nearest").tolist()
        if not name and not 0 < high <= UNIFORM * low:
            continue
        least, most = _bounds(low, high)
        beyond = usual & ((numbers > most) | _too_small(numbers, least))
        questions = len(np.unique(question[usual & ~beyond]))
        if questions >= FEWEST:
            allowed, seen = max(EXCEPTIONS, EXCEPTIONS_SHARE * questions), ~ballots.fresh[claims]
            norm: dict[str, Any] = {"dimension": str(names[dimension])}
            norm["only"] = len(np.unique(question[~usual])) <= allowed and not (seen & ~numeric[value]).any()
            if len(np.unique(question[beyond])) <= allowed and np.isfinite([least, most]).all():
                norm["bounds"] = [least, most]
            norms[name] = norm
    return norms


def implausible(ballots: Ballots, counted: np.ndarray, norms: Mapping[str, Mapping[str, Any]]) -> np.ndarray:
    """For each claim. One that is verified, or that several sources make, is left to the sieve."""
    odd = np.zeros(len(ballots.question), dtype=bool)
    if not norms:
        return odd
    dimensions, exempt = np.array(ballots.dimensions, dtype=str), ballots.judgement.copy()
    exempt[list(ballots.verified)] = True
    for name, claims in _by_class(ballots, ~exempt[ballots.question], 1):
        if norm := norms.get(name):
            numbers, dimension = ballots.numbers[ballots.value[claims]], dimensions[ballots.value[claims]]
            usual = dimension == norm["dimension"]
            if norm["only"]:
                odd[claims] = np.isnan(numbers) | (~usual & (dimension != ""))
            if bounds := norm.get("bounds"):
                odd[claims] |= usual & ((numbers > bounds[1]) | _too_small(numbers, bounds[0]))
    said = np.unique(ballots.question[odd] * len(ballots.values) + ballots.value[odd], return_inverse=True)[1]
    odd[np.flatnonzero(odd)] = (np.bincount(said, counted[odd]) < CORROBORATED)[said]
    return odd & ballots.fresh


def _bounds(low: float, high: float) -> tuple[float, float]:
    """The wider the usual numbers range, the further off the bounds, so that heavy tails stay inside."""
    if low > 0:
        reach = min(high / low, 1e30) ** 3
        return low / max(BELOW, reach), high * max(ABOVE, reach)
    reach = 1000 * max(high, -low) or np.inf
    return -reach, reach


def _too_small(numbers: np.ndarray, least: float) -> np.ndarray:
    """Nought and losses are ordinary beside positive numbers, so those are judged by their size alone."""
    return (numbers != 0) & (np.abs(numbers) < least) if least > 0 else numbers < least


def _by_class(ballots: Ballots, claims: np.ndarray, fewest: int) -> Iterator[tuple[str, np.ndarray]]:
    numbers: dict[str, int] = {}
    of_question = np.array([numbers.setdefault(name, len(numbers)) for name in ballots.classes], dtype=np.intp)
    places = np.flatnonzero(claims)
    of_claim = of_question[ballots.question[places]]
    places, ends = places[np.argsort(of_claim, kind="stable")], np.cumsum(np.bincount(of_claim, minlength=len(numbers)))
    for name, size, start, end in zip(numbers, np.bincount(of_question), np.r_[0, ends][:-1], ends, strict=True):
        if size >= fewest and end > start:
            yield name, places[start:end]
