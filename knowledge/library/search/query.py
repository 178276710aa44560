"""A question, with a weight for each of its terms."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from brainhub.language.questions import VAGUE_TERMS, asks_for_number, subject_terms
from brainhub.language.scripts import simplified
from brainhub.language.terms import is_code, is_unspaced, terms

MAX_QUERY_CHARACTERS = 4000
MAX_QUERY_TERMS = 64

# Rarity is judged as if there were this many more passages, because among a handful nothing is rare.
PRIOR_PASSAGES = 10
VAGUE_WEIGHT = 0.4
CHARACTER_WEIGHT = 0.5
PAIR_WEIGHT = 0.7
# Two Chinese characters that stand together in no passage are more likely the ends of two words than a word.
UNSEEN_PAIR_WEIGHT = 0.15


@dataclass(frozen=True, slots=True)
class Statistics:
    """What the searched collections hold."""

    passages: float
    average_length: float
    holding: Mapping[str, float]  # How many passages hold each of the question's terms.


@dataclass(frozen=True, slots=True, eq=False)
class Query:
    text: str
    vector: np.ndarray
    statistics: Statistics
    terms: tuple[str, ...]
    shares: np.ndarray  # Each term's part of the weight, together one.
    weight: float
    asks_for_number: bool
    is_traditional: bool
    codes: tuple[str, ...]  # Those of its terms that are.


def query_terms(text: str) -> tuple[str, ...]:
    """The terms to look for in the index, which may hold traditional characters as they were written."""
    found = _distinct_terms(text)
    return (*found, *_traditional_terms(text, found))


def weigh_query(text: str, vector: np.ndarray, statistics: Statistics) -> Query:
    text = text[:MAX_QUERY_CHARACTERS]
    found = _distinct_terms(text)
    traditional = _traditional_terms(text, found)
    holding = dict(statistics.holding)
    for term in filter(holding.__contains__, traditional):
        holding[simplified(term)] = holding.get(simplified(term), 0) + holding[term]
    weights = [_rarity(holding.get(term, 0), statistics) * term_importance(term, term in holding) for term in found]
    shares = np.array(weights, dtype=np.float32) / (sum(weights) or 1.0)
    codes = tuple(filter(is_code, found))
    return Query(text, vector, statistics, found, shares, sum(weights), asks_for_number(text), bool(traditional), codes)


def term_importance(term: str, is_seen: bool = True) -> float:
    """What a term is worth before its rarity is known."""
    if simplified(term) in VAGUE_TERMS:
        return VAGUE_WEIGHT * (CHARACTER_WEIGHT if is_unspaced(term) else 1.0)
    if not is_unspaced(term):
        return 1.0
    if len(term) == 1:
        return CHARACTER_WEIGHT
    return PAIR_WEIGHT if is_seen else UNSEEN_PAIR_WEIGHT


def _distinct_terms(text: str) -> tuple[str, ...]:
    """A query of small words alone, such as "The Who", keeps them."""
    text = simplified(text[:MAX_QUERY_CHARACTERS])
    found = list(dict.fromkeys(subject_terms(text) or terms(text)))
    # Codes and long terms say the most.
    kept = set(sorted(found, key=lambda term: (not is_code(term), -len(term.encode())))[:MAX_QUERY_TERMS])
    return tuple(term for term in found if term in kept)


def _traditional_terms(text: str, found: tuple[str, ...]) -> list[str]:
    text = text[:MAX_QUERY_CHARACTERS]
    if simplified(text) == text:
        return []
    return [term for term in dict.fromkeys(terms(text)) if term not in found and simplified(term) in found]


def _rarity(holding: float, statistics: Statistics) -> float:
    holding = min(max(holding, 1), statistics.passages)
    return math.log((statistics.passages + PRIOR_PASSAGES) / (holding + 0.5))
