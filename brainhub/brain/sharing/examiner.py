"""Gathers the evidence on which the gate decides, for one receiver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from django.conf import settings
from django.db.models import Q
from django.utils.module_loading import import_string

from brainhub.brain.models import Experience, Holding, Layer, Mind
from brainhub.brain.records import Track, verdicts
from brainhub.brain.repertoire import Repertoire, repertoire_of
from brainhub.brain.scopes import kinship, may_meet
from brainhub.brain.sharing.gate import Clash, Replay
from brainhub.brain.shelves import Lesson
from brainhub.brain.texts import agrees, vector_of

REPLAYED = 300  # The latest confirmed answers.
RECENT = 100
ASKED_OF_DOCUMENTS = 5
CERTAIN = 0.9
UNRELATED = 0.25  # A lesson cannot touch a request that is no closer than this to any of its examples.


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    confidence: float


class Rehearsal(Protocol):
    """What an avatar would answer, with nothing recorded. The setting BRAINHUB_REHEARSAL names the class."""

    def __init__(self, mind: Mind) -> None: ...

    def reply(self, repertoire: Repertoire, request: str, vector: np.ndarray) -> Reply | None: ...

    def quotation(self, request: str, vector: np.ndarray) -> Reply | None:
        """What its documents alone say."""

    def objection(self, requests: Sequence[tuple[str, np.ndarray]], reply: str) -> float:
        """The confidence of the surest held belief that this reply to these requests contradicts, or else 0."""

    def aversion(self, requests: Sequence[str], reply: str) -> float:
        """How firmly it is against something that this reply to these requests recommends, or else 0."""


class Examiner:
    """Make one for each batch, inside `changing()`, and keep `repertoire` up to date with what is let in."""

    def __init__(self, receiver: Mind) -> None:
        self.receiver = receiver

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.receiver.pk)

    @cached_property
    def rehearsal(self) -> Rehearsal:
        return import_string(settings.BRAINHUB_REHEARSAL)(self.receiver)

    def says_now(self, lesson: Lesson) -> str:
        if self.receiver.is_brain or not (requests := lesson.requests):
            return ""
        reply = self.rehearsal.reply(self.repertoire.without(lesson.insight_id), requests[0].text, requests[0].vector)
        return reply.text if reply else ""

    def relevance(self, lesson: Lesson) -> float:
        """Kinship of domains, or else how close the lesson comes to what the receiver is for and is asked."""
        kin = kinship(lesson.path, self.receiver.path)
        if kin > 0.5 or not lesson.requests:
            return kin
        own = [phrase.vector for each in self.repertoire.of(Layer.SKILL) if each.own for phrase in each.requests]
        if not (interests := [*self._interests, *own]):
            return 1  # Nothing speaks against it, and its teacher meant it for everyone.
        return max(0, float((np.array(interests) @ _vectors(lesson).T).max()))

    def missing_needs(self, lesson: Lesson) -> int:
        return sum(need not in self.repertoire.by_insight for need in lesson.needs)

    def overlap(self, lesson: Lesson) -> float:
        """Shared skills over the smaller of the two sets, so that a wide thought is at no disadvantage."""
        members = Holding.objects.filter(mind_id=lesson.origin_id, insight__in=lesson.derived_from, closed_at=None)
        theirs = set(members.values_list("version__text_key", flat=True))
        ours = {skill.text_key for skill in self.repertoire.of(Layer.SKILL)}
        return len(theirs & ours) / min(len(theirs), len(ours)) if theirs and ours else 0

    def compatible(self, lesson: Lesson) -> bool:
        """False only where the receiver's recent answers went clearly worse in this manner than without it."""
        recent = verdicts().filter(experience__mind=self.receiver, experience__status=Experience.Status.ANSWERED)
        counts = {True: [0, 0], False: [0, 0]}
        for manners, helpful in recent.order_by("-created_at").values_list("experience__manners", "helpful")[:RECENT]:
            counts[lesson.body.get("manner") in manners][not helpful] += 1
        return not all(map(sum, counts.values())) or (
            Track(*counts[True]).proficiency >= Track(*counts[False]).proficiency - 0.15
        )

    def clashes(self, lesson: Lesson) -> Iterator[Clash]:
        others, requests = self.repertoire.without(lesson.insight_id), lesson.requests
        if others.boundaries.lessons and (probes := [(each.text, each.vector) for each in requests] or _self(lesson)):
            matches = [others.boundaries.match(text, vector.copy) for text, vector in probes]
            yield Clash("boundary", sum(bool(match and match.fits) for match in matches) / len(matches))
        if not self.receiver.is_brain:
            asked_for = [each.text for each in requests[:ASKED_OF_DOCUMENTS]]
            yield Clash("stance", self.rehearsal.aversion(asked_for, lesson.text))
        if lesson.layer not in {Layer.SKILL, Layer.INTUITION}:
            return
        for rival in others.replies.rivals(lesson):
            if rival.confidence and self._contradicts(lesson, rival.lesson):
                yield Clash("skill", rival.confidence, rival.lesson.insight_id)
        if not self.receiver.is_brain and requests:
            asked = [(each.text, each.vector) for each in requests[:ASKED_OF_DOCUMENTS]]
            yield Clash("belief", self.rehearsal.objection(asked, lesson.text))
            quoted = [self.rehearsal.quotation(*each) for each in asked]
            scores = [0 if not reply or agrees(reply.text, lesson.text) else reply.confidence for reply in quoted]
            yield Clash("document", max(scores) if max(scores) >= CERTAIN else sum(scores) / len(scores))

    def replay(self, lesson: Lesson) -> Replay:
        before, after = self.repertoire.without(lesson.insight_id), self.repertoire.plus(lesson)
        examples = _vectors(lesson) if lesson.requests else None

        def right(repertoire: Repertoire, request: str, vector: np.ndarray, confirmed: str) -> bool:
            reply = self.rehearsal.reply(repertoire, request, vector)
            return reply is not None and (confirmed in reply.text or agrees(reply.text, confirmed))

        touched = [each for each in self._confirmed if examples is None or (examples @ each[1]).max() > UNRELATED]
        return Replay(len(self._confirmed), sum(not right(after, *each) and right(before, *each) for each in touched))

    def _contradicts(self, lesson: Lesson, rival: Lesson) -> bool:
        if agrees(lesson.text, rival.text):
            return False
        if self.receiver.is_brain and not may_meet(lesson.scope, lesson.path, rival.scope, rival.path):
            return False
        # An expert who taught both replies has shown that the two requests differ, however alike they look.
        taught = Holding.objects.filter(closed_at=None, insight__layer=Layer.SKILL)
        both = taught.filter(mind_id=lesson.origin_id, insight__origin_id=lesson.origin_id)
        return not both.filter(version__text_key=rival.text_key).exists()

    @cached_property
    def _confirmed(self) -> list[tuple[str, np.ndarray, str]]:
        """Requests with the reply that is known to be right. An expert's word outweighs an end user's."""
        judged = verdicts().filter(Q(helpful=True) | Q(by_expert=True), experience__mind=self.receiver)
        rows = judged.select_related("experience").order_by("-by_expert", "-created_at")[:REPLAYED]
        latest = {feedback.experience.request_key: feedback for feedback in reversed(rows)}
        known = {phrase.key: phrase.vector for lesson in self.repertoire.lessons for phrase in lesson.phrases}
        confirmed = []
        for key, feedback in latest.items():
            experience = feedback.experience
            approved = feedback.helpful and experience.status == Experience.Status.ANSWERED
            if reply := (feedback.by_expert and feedback.correction) or (approved and experience.reply):
                confirmed.append(
                    (experience.request, known[key] if key in known else vector_of(experience.request), reply)
                )
        return confirmed

    @cached_property
    def _interests(self) -> list[np.ndarray]:
        asked = self.receiver.experiences.order_by("-created_at").values_list("request", flat=True)[:RECENT]
        return [vector_of(text) for text in {self.receiver.mission, *asked} if text]


def _vectors(lesson: Lesson) -> np.ndarray:
    return np.array([phrase.vector for phrase in lesson.requests])


def _self(lesson: Lesson) -> list[tuple[str, np.ndarray]]:
    """A rule or a principle has no examples, so its own words are held against the boundaries."""
    return [(lesson.text, vector_of(lesson.text))] if lesson.text else []
