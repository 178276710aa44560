"""Orders turns by a weighted sum of signs that each holds what is asked for. Pure."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from avatars.memory.recall.cues import Cues
from knowledge.library.search.query import PRIOR_PASSAGES, term_importance

POSTINGS_PER_TERM = 300
FADING = 0.8  # What is left of a word with each turn of distance.

# Log odds, fitted by a softmax over each question's candidates; see docs/benchmarks/memory.md.
WEIGHTS = {
    "words": 0.25,  # The query's words, by rarity.
    "words nearby": 1.9,
    "words of its question": 0.45,  # A reply seldom repeats what it was asked.
    "words of its speaker's last turn": 0.3,
    "meaning": 4.5,
    "meaning alone": 8.0,  # Where no word is shared, as between two languages, habits of talk must not decide.
    "meaning of its question": 2.5,
    "day": 4.0,
    "speaker": 2.5,
    "tells when": 2.0,
    "tells time": 0.4,
    "early": 0.9,  # News comes at the start of a sitting.
    "only asks": -0.6,
}

_ENDS_ASKING = re.compile(r"[?？]\s*\Z")


class Turn(NamedTuple):
    position: int
    opening: int
    message_id: str
    speaker: str
    text: str
    timestamp: float  # Cheaper to read than a time, and few turns are shown.
    utc_offset: int
    follows_question: bool
    tells_time: bool
    similarity: float | None  # None where another encoder made its vector.


@dataclass(frozen=True, slots=True, eq=False)
class Traces:
    """Where in a memory a query's words and days lie, as rising positions, each list with its weight."""

    words: Sequence[tuple[np.ndarray, float]]
    days: Sequence[tuple[np.ndarray, float]]

    @classmethod
    def of(cls, cues: Cues, postings: Mapping[str, np.ndarray], size: int, ignored: Collection[str]) -> "Traces":
        words = [word for word in cues.words if word in postings and word not in ignored]
        weights = [_rarity(postings[word], size) * term_importance(word) for word in words]
        # Between a sum and a mean, so that a long query neither drowns the other signs nor is drowned.
        scale = sum(weights) ** 0.5
        return cls(
            [(postings[word], weight / scale) for word, weight in zip(words, weights, strict=True)],
            [(postings[day], fit) for day, fit in cues.days.items() if day in postings],
        )

    def shortlist(self, count: int) -> list[int]:
        """The positions that promise most, before anything else is known of them."""
        found = [held + step for held, _ in self.words for step in (-1, 0, 1, 2)] + [held for held, _ in self.days]
        if not found:
            return []
        positions = np.unique(np.concatenate(found))[::-1]
        scores = _sum(self.signs(positions, openings=np.ones_like(positions), follows_question=np.array(0.5)))
        return positions[np.argsort(-scores, kind="stable")[:count]].tolist()

    def signs(self, positions: np.ndarray, openings: np.ndarray, follows_question: np.ndarray) -> dict[str, np.ndarray]:
        own, nearby, previous, before_that, day = np.zeros((5, len(positions)))
        for held, weight in self.words:
            padded = np.concatenate([[-np.inf], held, [np.inf]])
            index = np.searchsorted(held, positions)
            earlier, later = padded[index], padded[index + 1]
            back = np.where(earlier >= openings, positions - earlier, np.inf)
            own += weight * (later == positions)
            nearby += weight * FADING ** np.minimum(back, later - positions)
            previous += weight * (back == 1)
            before_that += weight * (_holds(held, positions - 2) & (positions - 2 >= openings))
        for held, fit in self.days:
            day = np.maximum(day, fit * _holds(held, positions))
        return {
            "words": own,
            "words nearby": nearby,
            "words of its question": previous * follows_question,
            "words of its speaker's last turn": before_that,
            "day": day,
        }


def turn_signs(turns: Sequence[Turn], traces: Traces, cues: Cues, speaker: str | None) -> dict[str, np.ndarray]:
    positions = np.array([turn.position for turn in turns])
    openings = np.array([turn.opening for turn in turns])
    follows_question = np.array([turn.follows_question for turn in turns])
    tells_time = np.array([turn.tells_time for turn in turns])
    meaning = {turn.position: turn.similarity for turn in turns if turn.similarity is not None}
    usual = float(np.median(list(meaning.values()))) if meaning else 0.0
    of_previous = np.array([meaning.get(turn.position - 1, usual) for turn in turns]) - usual
    own = np.array([usual if turn.similarity is None else turn.similarity for turn in turns])
    return traces.signs(positions, openings, follows_question) | {
        "meaning": own,
        "meaning alone": own * (not traces.words and not traces.days),
        "meaning of its question": of_previous * follows_question,
        "speaker": np.array([turn.speaker == speaker for turn in turns]),
        "tells when": tells_time & cues.asks_when,
        "tells time": tells_time,
        "early": 2 / (2 + positions - openings),
        "only asks": np.array([_ENDS_ASKING.search(turn.text[-20:]) is not None for turn in turns]),
    }


def rank(turns: Sequence[Turn], traces: Traces, cues: Cues, speaker: str | None) -> list[tuple[Turn, float]]:
    """Best first, and the later of equals first."""
    if not turns:
        return []
    scored = zip(turns, _sum(turn_signs(turns, traces, cues, speaker)).tolist(), strict=True)
    return sorted(scored, key=lambda each: (-each[1], -each[0].position))


def _sum(signs: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.sum([WEIGHTS[name] * values for name, values in signs.items()], axis=0)


def _holds(held: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return held.take(np.searchsorted(held, positions), mode="clip") == positions


def _rarity(held: np.ndarray, size: int) -> float:
    # Where only a term's latest postings were read, how far back they reach tells how many there are.
    holding = len(held) if len(held) < POSTINGS_PER_TERM else len(held) * size / max(size - held[0] + 1, 1)
    return float(np.log((size + PRIOR_PASSAGES) / (min(holding, size) + 0.5)))
