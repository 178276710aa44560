"""Matches a request to labelled examples, with no training step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

FITS = 0.5  # A fit with at least this confidence is good enough to answer by.
SURE = 0.8  # At least this, and it needs no second opinion from the documents.
SAME_REQUEST = 0.85  # Requests at least this close ask the same thing in other words.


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
    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.vectors = np.array([sample.vector for sample in samples], dtype=np.float32)

    def match(self, text: str, vector: np.ndarray) -> list[Fit]:
        """The likeliest labels, best first."""
        if not self.samples:
            return []
        closeness, fits, seen = self.vectors @ vector, [], set()
        for index in np.argsort(-closeness, kind="stable")[:100]:
            sample, near = self.samples[index], float(closeness[index])
            if sample.label not in seen and sample.positive:
                fits.append(Fit(sample.label, max(0.0, min(1.0, (near - 0.2) / 0.8)), near, int(index)))
            seen.add(sample.label)
        return fits[:5]

    def rivals(self, samples: Sequence[Sample]) -> list[Fit]:
        """The labels that stand for the same request as these samples do, likeliest first."""
        fits = [fit for sample in samples if sample.positive for fit in self.match(sample.text, sample.vector)]
        best = {fit.label: fit for fit in sorted(fits, key=lambda fit: fit.closeness)}
        rivals = [Fit(fit.label, max(0.0, (fit.closeness - 0.7) / 0.3), fit.closeness, fit.nearest) for fit in best.values()]
        return sorted(rivals, key=lambda fit: -fit.confidence)
