"""Claims laid out by candidate: a value that a question may have."""

from collections.abc import Sequence

import numpy as np

from knowledge.beliefs.sieve.ballots import Ballots


def ranks(names: Sequence[str]) -> np.ndarray:
    """Each name's place in alphabetical order, which settles ties whatever order the claims came in."""
    places = np.empty(len(names), dtype=np.intp)
    places[sorted(range(len(names)), key=names.__getitem__)] = np.arange(len(names))
    return places


class Table:
    """Candidates are ordered by question. A question whose values are all labels has every label as a candidate."""

    def __init__(self, ballots: Ballots, kept: np.ndarray, counted: np.ndarray, labels: Sequence[str]) -> None:
        self.ballots, self.questions = ballots, len(ballots.classes)
        numbers = {key: number for number, key in enumerate(ballots.values)}
        for label in labels:
            numbers.setdefault(label, len(numbers))
        width, label_values = max(len(numbers), 1), np.array([numbers[each] for each in labels], dtype=np.intp)
        self.label_of = np.full(width, -1)
        self.label_of[label_values] = np.arange(len(labels))

        verified = {question: true for question, true in ballots.verified.items() if not ballots.judgement[question]}
        self.verified = np.zeros(self.questions, dtype=bool)
        self.verified[list(verified)] = True
        truths = np.array([question * width + value for question in verified for value in verified[question]], np.intp)

        self.closed = ~ballots.several & ~ballots.judgement & bool(labels)
        self.closed[ballots.question[counted & (self.label_of[ballots.value] < 0)]] = False
        grid = np.flatnonzero(self.closed)[:, None] * width + label_values

        claims = np.flatnonzero(kept)
        claimed = ballots.question[claims].astype(np.intp) * width + ballots.value[claims]
        keys, places = _numbered(np.concatenate([claimed, truths, grid.ravel()]), self.questions * width)
        self.question, self.value = np.divmod(keys, width)
        self.size = len(keys)

        self.claims, self.candidate = claims, places[: len(claims)]  # These three have an entry for each kept claim.
        self.source = ballots.source[claims]
        self.true = np.zeros(self.size, dtype=bool)
        self.true[places[len(claims) : len(claims) + len(truths)]] = True
        self.named = self.true.copy()
        self.named[self.candidate] = True
        self.grid = places[len(claims) + len(truths) :].reshape(grid.shape)  # By closed question and label.

    def total(self, amounts: np.ndarray) -> np.ndarray:
        """From candidates to questions."""
        return np.bincount(self.question, amounts, self.questions)

    def highest(self, amounts: np.ndarray, floor: float = 0) -> np.ndarray:
        highest = np.full(self.questions, float(floor))
        np.maximum.at(highest, self.question, amounts)
        return highest


def _numbered(keys: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys and each key's place among them, with no sorting where they lie close together."""
    if limit > 8 * len(keys):
        return np.unique(keys, return_inverse=True)
    seen = np.zeros(limit, dtype=bool)
    seen[keys] = True
    return np.flatnonzero(seen), (np.cumsum(seen) - 1)[keys]
