"""Decides what related skills have in common, and whether a request falls within it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np

from brainhub.brain.growth.styles import steps_of
from brainhub.language.grouping import groups
from brainhub.language.questions import VAGUE_TERMS, subject_terms
from brainhub.language.text import HAN, normalize

LEAST_SKILLS = 3
RELATED = 0.55  # Between the centres of two skills.
WITHIN = 0.58  # Of a request to a thought.
LEAST_RECOGNISED = 0.5
LEAST_REQUESTS = 3  # Fewer than these say nothing for or against a thought.

_WORDS = re.compile(rf"(?=([{HAN}]{{2}}))|([^\W\d{HAN}]{{3,}})")


@dataclass(frozen=True, slots=True)
class Trial:
    """Shares of requests that fall within a thought. None where there were too few."""

    unseen: float  # Each skill's examples, against the other skills alone.
    recognised: float | None  # Other requests that its skills answered.
    strangers: float | None  # Requests that other skills answered.

    @property
    def numbers(self) -> dict[str, float]:
        return {name: round(share, 3) for name, share in asdict(self).items() if share is not None}

    @property
    def passed(self) -> bool:
        recognises = self.recognised is None or self.recognised >= LEAST_RECOGNISED
        return self.unseen >= LEAST_RECOGNISED and recognises and (self.strangers or 0) < LEAST_RECOGNISED


def families(skills: Sequence[np.ndarray]) -> list[list[int]]:
    """Groups of related skills, each skill given as the vectors of its examples."""
    return groups(np.array([_centre(skill) for skill in skills]), closeness=RELATED, least=LEAST_SKILLS)


def nearness(vector: np.ndarray, skills: Sequence[np.ndarray]) -> float:
    """To the two nearest skills, since a request that is near only one is no more than a poor fit to that one."""
    return float(np.mean(sorted(float((skill @ vector).max()) for skill in skills)[-2:]))


def trial(skills: Sequence[np.ndarray], *, answered: Sequence[np.ndarray], others: Sequence[np.ndarray]) -> Trial:
    """Checks a thought on requests that had no part in making it."""

    def share(vectors: Sequence[np.ndarray]) -> float | None:
        within = [nearness(vector, skills) >= WITHIN for vector in vectors]
        return float(np.mean(within)) if len(within) >= LEAST_REQUESTS else None

    # A skill that was left out is a step further off than a request within the thought.
    unseen = [
        max(float((other @ vector).max()) for j, other in enumerate(skills) if j != i) >= RELATED - 0.05
        for i, skill in enumerate(skills)
        for vector in skill
    ]
    return Trial(float(np.mean(unseen)), share(answered), share(others))


def shared_steps(replies: Sequence[str]) -> list[str]:
    """The steps that are in every reply, in the order of the first."""
    first, *rest = [{_step_key(step): step for step in steps_of(reply)} for reply in replies]
    return [step for key, step in first.items() if key and all(key in other for other in rest)]


def abstraction(skills: Sequence[np.ndarray], *, has_steps: bool) -> int:
    """From 1 to 5: higher the more skills it spans, the further apart they lie, and where they share a method."""
    cohesion = np.mean([a @ b for a, b in combinations(map(_centre, skills), 2)])
    return 1 + sum([len(skills) >= 5, bool(cohesion < 0.8), bool(cohesion < 0.65), has_steps])


def shared_words(skills: Sequence[Sequence[str]]) -> list[str]:
    """Up to three words that the requests of most of these skills use."""
    counts = Counter(
        word
        for texts in skills
        for word in sorted({han or latin for text in texts for han, latin in _WORDS.findall(normalize(text))})
    )
    common = [word for word, count in counts.most_common() if count > len(skills) / 2]
    return [word for word in common if _says_something(word)][:3]


def _says_something(word: str) -> bool:
    found = set(subject_terms(word))
    return (word in found or not re.match(f"[{HAN}]", word)) and bool(found - VAGUE_TERMS)


def _step_key(step: str) -> str:
    return normalize(step).rstrip(".。!;")


def _centre(vectors: np.ndarray) -> np.ndarray:
    mean = vectors.mean(axis=0)
    return mean / (np.linalg.norm(mean) or 1)
