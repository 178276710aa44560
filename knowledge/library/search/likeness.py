"""How like the question that was asked are the questions that passages answer, as those of an FAQ do."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from brainhub.language.scripts import simplified
from brainhub.language.terms import terms
from knowledge.library.search.evidence import Evidence

# A direction of meaning counts for markedly less once it holds this share of the questions' variance.
SHARED_VARIANCE = 0.05


class Likeness(NamedTuple):
    meaning: float
    words: float  # The share of the asked words. Small ones count, as they tell "who can" from "how do".
    length: int  # Of the passage's question, in terms.


def question_likeness(evidence: Mapping[int, Evidence]) -> dict[int, Likeness]:
    """For each passage that answers questions of its own, the likeness of the nearest.

    The questions of one FAQ all name its subject, which fills their vectors. What they share is damped (whitened), so
    that they are compared by what sets them apart.
    """
    posed = [(key, found.entry, row) for key, found in evidence.items() for row in found.entry.questions]
    if not posed:
        return {}
    query = next(iter(evidence.values())).query
    vectors = np.array([entry.vectors[row] for _key, entry, row in posed])
    lines = [(entry.wording.heading, *entry.wording.lines)[row] for _key, entry, row in posed]
    distinct = vectors[list({line: index for index, line in enumerate(lines)}.values())]
    whitened = _whiten(np.vstack([query.vector, vectors]), distinct)

    asked = set(terms(simplified(query.text)))
    nearest: dict[int, Likeness] = {}
    for (key, _entry, _row), line, meaning in zip(posed, lines, (whitened[1:] @ whitened[0]).tolist(), strict=True):
        own = line.split()
        likeness = Likeness(meaning, len(asked.intersection(own)) / max(len(asked), 1), len(own))
        nearest[key] = max(likeness, nearest.get(key, likeness))
    return nearest


def _whiten(vectors: np.ndarray, sample: np.ndarray) -> np.ndarray:
    _mixtures, spreads, directions = np.linalg.svd(sample, full_matrices=False)
    damping = 1 - np.sqrt(SHARED_VARIANCE / (SHARED_VARIANCE + spreads**2 / len(sample)))
    whitened = vectors - (vectors @ directions.T * damping) @ directions
    return whitened / np.maximum(np.linalg.norm(whitened, axis=1, keepdims=True), 1e-9)
