"""How well a passage fits a question, by words and by meaning together."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import chain, islice, repeat

import numpy as np

from brainhub.language.questions import holds_number
from knowledge.library.search.entries import Entry
from knowledge.library.search.evidence import Evidence, gather_evidence
from knowledge.library.search.likeness import Likeness, question_likeness
from knowledge.library.search.query import Query

BM25_SATURATION = 1.2
BM25_LENGTH_EFFECT = 0.75

# Any heading is somewhat like a question on its subject. Only likeness beyond this says that it is the question.
_TOPICAL_SIMILARITY = 0.5
# The opening of an FAQ's entry goes before the rest of a long answer, which may have lost sight of its question.
_ENTRY_BONUS = 2.0
_RIVALS = 4
# Being the only passage is no merit, so a rival that does not exist is given this part of the score.
_ABSENT_RIVAL = 0.35


@dataclass(frozen=True, slots=True)
class Match:
    evidence: Evidence
    score: float
    lead: float  # Over the mean of the best few passages that say something else.


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What is known of a passage besides how it fits."""

    bonus: float = 0  # Moves its place and its score, but not how surely it answers.
    barred: bool = False
    topics: frozenset[Hashable] = frozenset()  # Passages that share one speak of the same thing, and are no rivals.


def rank(
    query: Query, entries: Mapping[int, Entry], appraisals: Mapping[int, Appraisal] | None = None
) -> dict[int, Match]:
    """The entries by their ids, best first, and the older first among equals."""
    known = defaultdict(Appraisal, appraisals or {})
    evidence = {key: gather_evidence(query, entry) for key, entry in entries.items() if not known[key].barred}
    fits = {key: passage_score(found) for key, found in evidence.items()}
    fits |= _fits_by_question(evidence, fits)
    best: dict[str, int] = {}
    for key in sorted(fits, key=lambda key: (-fits[key], key)):
        best.setdefault(entries[key].text, key)

    def lead(key: int) -> float:
        others = (other for text, other in best.items() if text != entries[key].text)
        rivals = (max(fits[other], 0.0) for other in others if known[key].topics.isdisjoint(known[other].topics))
        return fits[key] - sum(islice(chain(rivals, repeat(_ABSENT_RIVAL * fits[key])), _RIVALS)) / _RIVALS

    scores = {key: fit + known[key].bonus for key, fit in fits.items()}
    order = sorted(scores, key=lambda key: (-scores[key], key))
    return {key: Match(evidence[key], scores[key], lead(key)) for key in order}


def passage_score(evidence: Evidence) -> float:
    """Log-odds of being the right passage, up to a constant. For the fit, see docs/benchmarks/search.md."""
    query, entry = evidence.query, evidence.entry
    sentence_coverage = np.maximum(evidence.in_sentences, evidence.in_context) @ query.shares
    posed = [evidence.similarities[row - 1] for row in entry.questions if row]
    heading_match = max(max([evidence.heading_similarity, *posed]) - _TOPICAL_SIMILARITY, 0.0)
    # On a handful of numbers, Python's own `max` and `sum` are several times quicker than NumPy's.
    return float(
        3.0 * _bm25(evidence)
        + 4.0 * evidence.coverage
        + 3.0 * max([0.0, *(sentence_coverage + evidence.similarities).tolist()])
        + 2.5 * max([0.0, *evidence.phrases.tolist()])
        + 5.0 * evidence.passage_similarity
        + 5.0 * evidence.best_similarity
        + (10.0 if entry.opens_section else 4.0) * heading_match
        + 2.0 * (query.asks_for_number and holds_number(entry.text))
        + 10.0 * _share_of_codes(evidence)
    )


def _fits_by_question(evidence: Mapping[int, Evidence], fits: Mapping[int, float]) -> dict[int, float]:
    """Orders the entries of an FAQ by their questions. The best takes the highest place that any of them had."""
    scores = {key: _entry_score(evidence[key], likeness) for key, likeness in question_likeness(evidence).items()}
    shift = max((fits[key] for key in scores), default=0.0) - max(scores.values(), default=0.0)
    return {key: score + shift + _ENTRY_BONUS for key, score in scores.items()}


def _entry_score(evidence: Evidence, likeness: Likeness) -> float:
    return (
        14.0 * likeness.meaning
        + 3.0 * likeness.words
        + math.log(likeness.length + 1)  # A short, general question is near to everything.
        + 8.0 * evidence.passage_similarity
        + 0.6 * evidence.query.weight * _bm25(evidence)
        + 3.0 * evidence.entry.opens_section
        + 3.0 * _share_of_codes(evidence)
    )


def _bm25(evidence: Evidence) -> float:
    """BM25 over the question's total weight, so that it compares between questions and collections."""
    query, terms = evidence.query, evidence.entry.wording.all_terms
    counts = (terms.count(f" {term} ") for term in query.terms)
    length = len(terms.split()) / max(query.statistics.average_length, 1.0)
    damping = BM25_SATURATION * (1 - BM25_LENGTH_EFFECT + BM25_LENGTH_EFFECT * length)
    shares = query.shares.tolist()
    return (BM25_SATURATION + 1) * sum(share * n / (n + damping) for share, n in zip(shares, counts, strict=True))


def _share_of_codes(evidence: Evidence) -> float:
    terms = evidence.entry.wording.all_terms
    codes = [f" {term} " in terms for term in evidence.query.codes]
    return sum(codes) / len(codes) if codes else 0.0
