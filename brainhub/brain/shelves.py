"""Lessons in memory, and the matching of a request to them. Nothing here touches the database."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

import numpy as np

from brainhub.brain.models import Layer
from brainhub.brain.texts import text_key
from brainhub.language.matching import FITS, Fit, Matcher, Sample


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """An example, or a counter-example."""

    text: str
    key: str
    vector: np.ndarray
    positive: bool
    overruled: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    """A holding, with all that answering needs."""

    holding_id: UUID
    insight_id: UUID
    version_id: UUID
    origin_id: UUID
    origin_name: str
    layer: str
    name: str
    text: str
    text_key: str
    body: dict[str, Any]
    scope: str
    path: str
    own: bool
    on_trial: bool
    is_reflex: bool
    strength: float  # As of the mind's last revision.
    phrases: tuple[Phrase, ...]
    needs: tuple[UUID, ...] = ()  # Insights.
    derived_from: tuple[UUID, ...] = ()  # Insights.
    leads_to: tuple[UUID, ...] = ()  # Holdings.

    @property
    def label(self) -> str:
        # Lessons with the same reply pool their examples, where they would otherwise compete.
        return self.text_key if self.layer in {Layer.SKILL, Layer.INTUITION} else str(self.insight_id)

    @property
    def is_strategy(self) -> bool:
        """Its steps are for a goal to follow, and are no reply."""
        return "strategy" in self.body

    @property
    def requests(self) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.positive]

    @property
    def samples(self) -> list[Sample]:
        label = self.label
        return [Sample(label, phrase.text, phrase.vector, phrase.positive) for phrase in self.phrases]


@dataclass(frozen=True, slots=True)
class Match:
    lesson: Lesson
    confidence: float
    closeness: float

    @property
    def fits(self) -> bool:
        return self.confidence >= FITS


class Shelf:
    """Lessons that compete for a request. Where two have the very same example, the earlier in the list wins."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons

    def match(self, request: str, vector: Callable[[], np.ndarray]) -> Match | None:
        """The likeliest lesson, even if it does not fit. A request that was taught word for word needs no vector."""
        if not self.lessons:
            return None
        key = text_key(request)
        banned = self._banned.get(key, ())
        if lesson := next((each for each in self._taught.get(key, ()) if each.label not in banned), None):
            return Match(lesson, 1, 1)
        return next(
            (self._found(fit) for fit in self._matcher.match(request, vector()) if fit.label not in banned), None
        )

    def rivals(self, lesson: Lesson) -> Iterator[Match]:
        """The lessons here that are for the same request as this one, each with how likely that is."""
        if self.lessons and lesson.requests:
            for phrase in lesson.requests:
                yield from (
                    Match(each, 1, 1)
                    for each in self._taught.get(phrase.key, ())
                    if each.label not in self._banned.get(phrase.key, ())
                )
            yield from map(self._found, self._matcher.rivals(lesson.samples))

    def _found(self, fit: Fit) -> Match:
        return Match(self._owners[fit.nearest], fit.confidence, fit.closeness)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher([sample for lesson in self.lessons for sample in lesson.samples])

    @cached_property
    def _owners(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons for _ in lesson.phrases]

    @cached_property
    def _taught(self) -> dict[str, list[Lesson]]:
        taught: dict[str, list[Lesson]] = {}
        for lesson in self.lessons:
            for phrase in lesson.requests:
                taught.setdefault(phrase.key, []).append(lesson)
        return taught

    @cached_property
    def _banned(self) -> dict[str, set[str]]:
        banned: dict[str, set[str]] = {}
        for lesson in self.lessons:
            for phrase in lesson.phrases:
                if not phrase.positive:
                    banned.setdefault(phrase.key, set()).add(lesson.label)
        return banned
