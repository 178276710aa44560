"""All that is learned of a domain and its sources, and how it is kept in memos."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from knowledge.beliefs.sieve.ballots import Memo, Profile

RIVALS = 4  # How many wrong values a mistake falls among, where questions share no labels.


@dataclass(frozen=True)
class Lore:
    """What holds for the whole domain. Its fields are the domain's memo."""

    labels: list[str] = field(default_factory=list)  # The few values that its questions share, if they do.
    rates: list[float] = field(default_factory=list)  # How often each label is the true one.
    classes: list[str] = field(default_factory=list)  # Those large enough for sources to have an accuracy in each.
    gaps: dict[str, float] = field(default_factory=dict)  # By class, the usual distance between rival numbers.
    emphasis: float = 0  # The power of its relative skill by which a source's answers to closed questions are scaled.
    usual_skill: float = 1
    correlation: float = 0  # Between the mistakes that different sources make on one question.
    lapse: float = 0  # How often a crowd is misled as a whole.
    norms: dict[str, dict[str, Any]] = field(default_factory=dict)  # By class, what is plausible.

    @property
    def rivals(self) -> int:
        return len(self.labels) - 1 if self.labels else RIVALS

    @classmethod
    def of(cls, memo: Memo) -> "Lore":
        return cls(**{name: memo[name] for name in cls.__dataclass_fields__ if name in memo})


@dataclass(frozen=True)
class Skills:
    accuracy: np.ndarray  # By source and class. The first column is for questions of no large class.
    confusion: np.ndarray  # By source, label given and true label: the chance that it gives that label.

    def memos(self, lore: Lore) -> list[dict[str, Any]]:
        return [
            {"accuracy": dict(zip(["", *lore.classes], accuracy, strict=True))}
            | ({"labels": lore.labels, "confusion": confusion} if lore.labels else {})
            for accuracy, confusion in zip(self.accuracy.tolist(), self.confusion.tolist(), strict=True)
        ]

    @classmethod
    def of(cls, profiles: Sequence[Profile], lore: Lore) -> "Skills":
        accuracy = np.empty((len(profiles), 1 + len(lore.classes)))
        for row, profile in zip(accuracy, profiles, strict=True):
            known = profile.memo.get("accuracy", {})
            row[:] = [known.get(name, known.get("", profile.authority)) for name in ("", *lore.classes)]
        confusion = unbiased(accuracy[:, 0], len(lore.labels))
        for matrix, profile in zip(confusion, profiles, strict=True):
            if profile.memo.get("labels") == lore.labels:
                matrix[:] = profile.memo["confusion"]
        return cls(accuracy, confusion)


def skill_of(confusion: np.ndarray) -> np.ndarray:
    """For each source, the log odds that its answer gives to the truth, above those of a guess."""
    labels = confusion.shape[1]
    right = np.einsum("sii->s", confusion) / labels
    return np.maximum(np.log(right * (labels - 1) / (1 - right)), 0.01)


def unbiased(accuracy: np.ndarray, labels: int) -> np.ndarray:
    """The confusion matrices of sources that favour no label and do no worse than chance."""
    right = np.clip(accuracy, 1 / max(labels, 2), 0.999)[:, None, None]
    return np.where(np.eye(labels, dtype=bool), right, (1 - right) / max(labels - 1, 1))
