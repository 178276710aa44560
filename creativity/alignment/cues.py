"""The signs that a concept of one map answers to a concept of the other. Each gives a matrix, left by right."""

from collections.abc import Callable

import numpy as np
import scipy

from brainhub.language.terms import terms
from brainhub.language.text import normalize
from creativity.alignment.sides import Side, unit, words_of

Cue = Callable[[Side, Side], np.ndarray]

_MEAN_GAP = 1 / 3  # Between two places drawn at random from 0 to 1.


def names(left: Side, right: Side) -> np.ndarray:
    return _distinctive(left.names, 0.3) @ _distinctive(right.names, 0.3).T


def phrases(left: Side, right: Side) -> np.ndarray:
    return _distinctive(left.phrases, 0.1) @ _distinctive(right.phrases, 0.1).T


def words(left: Side, right: Side) -> np.ndarray:
    return _distinctive(left.words, 0.1) @ _distinctive(right.words, 0.1).T


def purposes(left: Side, right: Side) -> np.ndarray:
    return left.purposes @ right.purposes.T


def spelling(left: Side, right: Side) -> np.ndarray:
    """Shared stems and characters."""
    ours, theirs = _terms(left), _terms(right)
    return np.array([[len(a & b) / max(1, len(a) * len(b)) ** 0.5 for b in theirs] for a in ours])


def length(left: Side, right: Side) -> np.ndarray:
    """A word tends to answer to a word, and a compound to a compound."""
    ours, theirs = ([len(words_of(concept)) for concept in side.concepts] for side in (left, right))
    return np.equal.outer(ours, theirs).astype(float)


def namesake(left: Side, right: Side) -> np.ndarray:
    """What one system is named after answers to what the other is named after."""

    def shares(side: Side) -> np.ndarray:
        whole = set(terms(side.name))
        return _centred(np.array([len(part & whole) / max(1, len(part | whole)) for part in _terms(side)]))

    return np.outer(shares(left), shares(right))


def centrality(left: Side, right: Side) -> np.ndarray:
    """The core of one subject answers to the core of the other, and the fringe to the fringe."""
    return np.outer(_centred(left.names @ left.topic), _centred(right.names @ right.topic))


def order(left: Side, right: Side) -> np.ndarray:
    """Accounts of like systems bring in their parts in a like order."""
    return np.nan_to_num(_MEAN_GAP - abs(np.subtract.outer(_places(left), _places(right))))


def roles(left: Side, right: Side) -> np.ndarray:
    """Both cause something, both are prevented by something, and so on."""
    ours, theirs = (unit(np.concatenate([side.links.any(1), side.links.any(2)]).T * 1.0) for side in (left, right))
    return ours @ theirs.T


def relations(left: Side, right: Side, mapping: np.ndarray) -> np.ndarray:
    """The share of two concepts' typed relations that would lead to counterparts under `mapping`."""
    kept = sum(a @ mapping @ b.T + a.T @ mapping @ b for a, b in zip(left.links, right.links, strict=True))
    ours, theirs = (side.links.sum((0, 1)) + side.links.sum((0, 2)) for side in (left, right))
    return kept / np.sqrt(np.outer(ours, theirs).clip(1))


def neighbours(left: Side, right: Side, mapping: np.ndarray) -> np.ndarray:
    """Concepts that lie close in one map have counterparts that lie close in the other."""
    return closeness(left) @ mapping @ closeness(right)


def closeness(side: Side) -> np.ndarray:
    """How much nearer in meaning each two concepts are than is usual in their map."""
    others = ~np.eye(len(side.concepts), dtype=bool)
    nearness = side.names @ side.names.T
    return others * (nearness - nearness[others].sum() / max(1, others.sum()))


def _distinctive(vectors: np.ndarray, damping: float) -> np.ndarray:
    """What sets each concept apart from its fellows. What they share is their subject, which an analogy leaves."""
    centred = _centred(vectors)
    spreads, axes = scipy.linalg.eigh(centred @ centred.T)
    return unit(axes / np.sqrt(spreads + damping) @ axes.T @ centred)


def _centred(rows: np.ndarray) -> np.ndarray:
    return rows - rows.mean(axis=0)


def _terms(side: Side) -> list[set[str]]:
    return [set(terms(concept.name)) for concept in side.concepts]


def _places(side: Side) -> np.ndarray:
    """From 0 for the concept quoted first to 1 for the last; NaN if it is not quoted, or from several sources."""
    firsts = np.full(len(side.concepts), np.nan)
    if len({example.origin_id for concept in side.concepts for example in concept.examples}) > 1:
        return firsts
    for row, concept in enumerate(side.concepts):
        if concept.examples:
            first = min(concept.examples, key=lambda example: example.start)
            firsts[row] = first.start + max(0, normalize(first.text).find(normalize(concept.name)))
    quoted = np.count_nonzero(~np.isnan(firsts))
    earlier = np.greater.outer(firsts, firsts).sum(axis=1)
    return np.where(np.isnan(firsts) | (quoted < 2), np.nan, earlier / max(1, quoted - 1))
