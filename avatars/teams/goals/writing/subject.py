"""Which of one library's passages are on a topic. Pure."""

from collections.abc import Collection, Sequence

import numpy as np

from brainhub.language.text import language_of
from knowledge.library.search import Hit

MOST_WORDS = 0.8  # Of the topic's weight, in a passage or its headings. That puts it on the subject.
FITS = 0.7  # So does this much of meaning and words together.
CLOSE = 0.55  # And this much of meaning alone, where no shared words can be expected.
TELLING = 0.25  # The part of the topic's weight from which some of its words matter.


def fit_of(hit: Hit) -> float:
    return hit.match.evidence.best_similarity + hit.match.evidence.coverage / 2


def on_subject(hits: Sequence[Hit], field: Collection[str]) -> list[bool]:
    """`field` has the terms for what the whole library is about.

    A mechanic's documents seldom say "bicycle", so that word seems to weigh the most in "bicycle chains". Their
    headings tell better which words are the subject.
    """
    if not hits:
        return []
    query, found = hits[0].match.evidence.query, [hit.match.evidence for hit in hits]
    implied = np.array([term in field for term in query.terms], dtype=bool)
    unknown = np.array([not query.statistics.holding.get(term) for term in query.terms], dtype=bool)
    own = query.shares * ~implied
    subject = own * max((each.in_context for each in found), key=lambda held: float(held @ own))
    is_at_home = query.shares @ implied >= TELLING or query.shares @ unknown < TELLING
    if not is_at_home or subject.sum() <= TELLING * own.sum():
        return [_fits(hit) for hit in hits]
    subject /= subject.sum()
    # Where a passage has all the other words too, they narrow the subject: "pruning roses" is not all of "Roses".
    most = MOST_WORDS * own.sum()
    is_whole = any(each.in_context @ own >= most for each in found) or all(_held(hit) @ own < most for hit in hits)
    return [
        bool(is_whole and each.in_context @ subject >= MOST_WORDS)
        or (_fits(hit) and bool(_is_foreign(hit) or _held(hit) @ subject >= 0.5))
        for hit, each in zip(hits, found, strict=True)
    ]


def _held(hit: Hit) -> np.ndarray:
    return np.maximum(hit.match.evidence.in_sentences.max(axis=0, initial=0), hit.match.evidence.in_context)


def _is_foreign(hit: Hit) -> bool:
    return language_of(hit.match.evidence.query.text) != language_of(hit.text)


def _fits(hit: Hit) -> bool:
    evidence = hit.match.evidence
    is_close = _is_foreign(hit) and evidence.best_similarity >= CLOSE
    return is_close or evidence.coverage >= MOST_WORDS or fit_of(hit) >= FITS
