"""A source's authority, from its starting value and its record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from knowledge.beliefs.sieve.ballots import Prior, Profile

NEW = 0.6  # The authority of a source of which nothing is known.
NEW_WORTH = 4  # In claims.
START_WORTH = 10
AGREEMENT_WORTH = 30  # However much there is of it, so that each verification still shows.
PROVEN = 0.8
DISCREDITED = 1 / 3
TESTED = 4  # Verified claims.
FAIR_TRIAL = 5  # Verified mistakes before a source can be discredited.


@dataclass(frozen=True)
class Records:
    """Has an entry for each source."""

    start: np.ndarray
    worth: np.ndarray
    right: np.ndarray
    wrong: np.ndarray
    agreed: np.ndarray
    disagreed: np.ndarray
    end_user: np.ndarray

    @classmethod
    def of(cls, priors: Sequence[Prior]) -> Self:
        rows = [(each.start, each.right, each.wrong, each.agreed, each.disagreed, each.hearsay) for each in priors]
        start, right, wrong, agreed, disagreed, hearsay = np.array(rows, dtype=float).reshape(-1, 6).T
        new = np.isnan(start)
        worth = np.where(new, NEW_WORTH, START_WORTH)
        return cls(np.where(new, NEW, start), worth, right, wrong, agreed, disagreed, hearsay > 0)

    def graded(self, right: np.ndarray, wrong: np.ndarray) -> Self:
        return replace(self, right=self.right + right, wrong=self.wrong + wrong)

    @property
    def verified(self) -> np.ndarray:
        """Authority with agreement left out, since that can be staged."""
        return (self.start * self.worth + self.right) / (self.worth + self.right + self.wrong)

    @property
    def proven(self) -> np.ndarray:
        return self.verified >= PROVEN - 1e-9

    @property
    def consulted(self) -> np.ndarray:
        return (self.wrong < FAIR_TRIAL) | (self.verified >= DISCREDITED)

    @property
    def tested(self) -> np.ndarray:
        return self.right + self.wrong >= TESTED

    @property
    def hearsay(self) -> np.ndarray:
        return self.end_user & ~self.proven

    def authority(self, agreed: np.ndarray | float, disagreed: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        """The mean and standard deviation of a beta distribution, given this much more agreement."""
        agreed, seen = self.agreed + agreed, self.agreed + self.disagreed + agreed + disagreed
        discount = (self.consulted & ~self.hearsay) * AGREEMENT_WORTH / (AGREEMENT_WORTH + seen)
        count = self.worth + self.right + self.wrong + discount * seen
        mean = np.clip((self.start * self.worth + self.right + discount * agreed) / count, 0, 1)
        return mean, np.sqrt(mean * (1 - mean) / (count + 1))


def profile_from(prior: Prior) -> Profile:
    """Of a source that has no claims in the domain."""
    records = Records.of([prior])
    mean, spread = records.authority(0, 0)
    memo = {"hearsay": records.hearsay.item(), "tested": records.tested.item()}
    return Profile(
        mean.item(), spread.item(), proven=records.proven.item(), consulted=records.consulted.item(), memo=memo
    )
