"""Matches a request to labelled examples, with no training step.

Each request gets a small kernel ridge regression of its own, over the examples nearest to it in meaning and spelling.
It discounts what those examples share, so the words that tell neighbouring labels apart decide.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from brainhub.language.confidence import fit_confidence, ramp, rival_confidence
from brainhub.language.particulars import Particulars, Subject, particulars, subject_of
from brainhub.language.spelling import spellings

FITS = 0.5  # A fit with at least this confidence is good enough to answer by.
SURE = 0.8  # At least this, and it needs no second opinion from the documents.
SAME_REQUEST = 0.85  # Requests at least this close ask the same thing in other words.

_CANDIDATES = 128  # Found by meaning alone.
_NEIGHBOURS = 64  # Kept of those, by meaning and spelling.
_MEANING = 0.6  # Its share of two texts' likeness. Spelling has the rest.
_COUNTER_MEANING = 0.85  # A counter-example is often spelled much like an example, which is why it was needed.
_RIDGE = 0.1
_AMPLE = 10  # Examples.
_HEAD_START = 0.4
_MOST_FITS = 5
_MOST_RIVALS = 12
_IDENTICAL = 0.9999


@dataclass(frozen=True, slots=True)
class Sample:
    label: str
    text: str
    vector: np.ndarray
    positive: bool = True


@dataclass(frozen=True, slots=True)
class Fit:
    label: str
    confidence: float
    closeness: float  # To the label's nearest positive sample.
    nearest: int  # That sample's index.


class Matcher:
    """Its results depend on the set of samples alone: not on their order, on repeats, or on earlier requests."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        first: dict[tuple[str, str], int] = {}
        self._counters: dict[str, list[Sample]] = defaultdict(list)
        for index, sample in enumerate(samples):
            if sample.positive:
                first.setdefault((sample.label, sample.text), index)
            else:
                self._counters[sample.label].append(sample)
        # A row is an example. Sorted, a label's rows are adjacent, and ties always fall the same way.
        rows = sorted(first)
        self._indices = [first[row] for row in rows]
        self._texts = [text for _, text in rows]
        self._vectors = np.array([samples[index].vector for index in self._indices], dtype=np.float32)
        ends = {label: row + 1 for row, (label, _) in enumerate(rows)}
        self._labels = list(ends)
        self._bounds = np.array([0, *ends.values()])
        self._sizes = np.diff(self._bounds)
        self._label_of = np.repeat(np.arange(len(ends)), self._sizes)
        self._subjects: dict[int, Subject] = {}

    def match(self, text: str, vector: np.ndarray) -> list[Fit]:
        """The likeliest labels, best first."""
        if not self._texts:
            return []
        closeness, spelling = self._vectors @ vector, spellings([text])[0]
        rows = self._candidates(closeness, particulars(text))
        if not len(rows):
            return []
        scores = self._scores(rows, closeness[rows], spelling)
        leaders = [label for label in _largest(scores, 2 * _MOST_FITS).tolist() if scores[label] > 0]
        if not leaders:
            return []
        kept = {label: self._kept(label, vector, spelling, closeness) for label in leaders}
        scores[leaders] *= self._head_starts(leaders, scores)
        fits = []
        for label in sorted(leaders, key=lambda label: -scores[label] * kept[label])[:_MOST_FITS]:
            row, centre = self._nearest(label, closeness), _mean(self._vectors[self._rows(label)])
            confidence = fit_confidence(
                score=scores[label],
                rival_score=max((scores[other] * kept[other] for other in leaders if other != label), default=0),
                centrality=float(centre @ vector),
                closeness=float(closeness[row]),
                spelling=float(spellings([self._texts[row]])[0] @ spelling),
                examples=int(self._sizes[label]),
                labels=len(self._labels),
            )
            fits.append(self._fit(row, kept[label] * (1 if closeness[row] >= _IDENTICAL else confidence), closeness))
        return _best_first(fits)

    def rivals(self, samples: Sequence[Sample]) -> list[Fit]:
        """The labels that stand for the same request as these samples do, likeliest first."""
        incoming = dict(sorted({sample.text: sample.vector for sample in samples if sample.positive}.items()))
        if not self._texts or not incoming:
            return []
        texts, vectors = list(incoming), np.array(list(incoming.values()), dtype=np.float32)
        closeness = (self._vectors @ vectors.T).max(axis=1)
        meaning, spelling = _mean(vectors), _mean(spellings(texts))
        rows = self._candidates(closeness, subject_of(texts).fixed, most=50 * _MOST_RIVALS)
        fits = []
        for label in list(dict.fromkeys(self._label_of[rows].tolist()))[:_MOST_RIVALS]:
            held, row = self._rows(label), self._nearest(label, closeness)
            confidence = rival_confidence(
                meaning=float(_mean(self._vectors[held]) @ meaning),
                spelling=float(_mean(spellings(self._texts[held][:_CANDIDATES])) @ spelling),
                closeness=float(closeness[row]),
                sizes=(len(texts), int(self._sizes[label])),
            )
            fits.append(self._fit(row, confidence, closeness))
        return _best_first(fits)

    def _candidates(self, closeness: np.ndarray, asked: Particulars, most: int = _CANDIDATES) -> np.ndarray:
        """The closest rows, but for those whose label is about another code or number."""
        if not asked:
            return _largest(closeness, most)
        # A catalogue may hold the same question for thousands of products, so look on until enough are left.
        rows: list[int] = []
        for row in np.argsort(-closeness, kind="stable"):
            if not self._subject(int(self._label_of[row])).excludes(asked):
                rows.append(row)
                if len(rows) == most:
                    break
        return np.array(rows, dtype=np.int64)

    def _scores(self, rows: np.ndarray, closeness: np.ndarray, spelling: np.ndarray) -> np.ndarray:
        """For each label, the share of the request that its examples explain."""
        spelled = spellings([self._texts[row] for row in rows])
        likeness = _likeness(closeness, spelled @ spelling)
        near = _largest(likeness, _NEIGHBOURS)
        vectors, spelled = self._vectors[rows[near]], spelled[near]
        # Squared, so that examples far from each other hardly interfere.
        kernel = _likeness(vectors @ vectors.T, spelled @ spelled.T) ** 2 + _RIDGE * np.eye(len(near))
        weights = np.linalg.solve(kernel, likeness[near].clip(0) ** 2)
        # Many examples explain a little of anything, which the divisor allows for.
        return np.bincount(self._label_of[rows[near]], weights, len(self._labels)) / self._sizes.clip(1, _AMPLE) ** 0.15

    def _head_starts(self, leaders: list[int], scores: np.ndarray) -> np.ndarray:
        """Lifts a label with fewer examples than those that it competes with, or a new lesson would seldom win."""
        sizes = self._sizes[leaders].clip(1, _AMPLE)
        usual = np.average(sizes, weights=scores[leaders])
        return (usual / sizes).clip(1) ** _HEAD_START

    def _kept(self, label: int, vector: np.ndarray, spelling: np.ndarray, closeness: np.ndarray) -> float:
        """From 1 down to 0, as the request comes nearer to a counter-example of the label than to its examples."""
        if not (counters := self._counters.get(self._labels[label])):
            return 1
        meanings = np.array([counter.vector @ vector for counter in counters])
        if meanings.max() >= _IDENTICAL:
            return 0
        rows = self._bounds[label] + _largest(closeness[self._rows(label)], _MOST_FITS)
        towards = _likeness(closeness[rows], spellings([self._texts[row] for row in rows]) @ spelling, _COUNTER_MEANING)
        against = _likeness(meanings, spellings([counter.text for counter in counters]) @ spelling, _COUNTER_MEANING)
        return 1 - ramp(against.max() - towards.max(), -0.03, 0.05) * ramp(meanings.max(), 0.6, 0.8)

    def _subject(self, label: int) -> Subject:
        if label not in self._subjects:
            self._subjects[label] = subject_of(self._texts[self._rows(label)])
        return self._subjects[label]

    def _rows(self, label: int) -> slice:
        return slice(self._bounds[label], self._bounds[label + 1])

    def _nearest(self, label: int, closeness: np.ndarray) -> int:
        return int(self._bounds[label] + closeness[self._rows(label)].argmax())

    def _fit(self, row: int, confidence: float, closeness: np.ndarray) -> Fit:
        label = self._labels[self._label_of[row]]
        return Fit(label, float(confidence), min(1.0, float(closeness[row])), self._indices[row])


def _likeness(meaning: np.ndarray, spelling: np.ndarray, share: float = _MEANING) -> np.ndarray:
    return share * meaning + (1 - share) * spelling


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    """The indices of the largest values, largest first."""
    indices = np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    return indices[np.argsort(-values[indices], kind="stable")]


def _mean(rows: np.ndarray) -> np.ndarray:
    total = rows.sum(axis=0)
    return total / (np.linalg.norm(total) or 1)


def _best_first(fits: Iterable[Fit]) -> list[Fit]:
    return sorted(fits, key=lambda fit: (-fit.confidence, -fit.closeness))
