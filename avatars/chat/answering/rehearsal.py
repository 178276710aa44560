"""Lets the gate see what an avatar would answer, by the steps of the answer path, with nothing recorded."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from avatars.character.values.objections import aversion
from avatars.character.values.selectors import values_of
from avatars.character.values.utility import Values
from avatars.chat.answering.beliefs import from_beliefs
from avatars.chat.answering.inquiry import Candidate, Inquiry, outlook_of
from avatars.chat.answering.passages import from_passages
from avatars.chat.answering.path import decide
from avatars.chat.answering.skills import from_skills, refusal
from avatars.chat.answering.thoughts import from_thoughts
from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience, Mind
from brainhub.brain.repertoire import Repertoire
from brainhub.brain.sharing.examiner import Reply
from knowledge.beliefs.answering.conflicts import conflict_with_beliefs
from knowledge.library.models import Passage


class Rehearsal:
    def __init__(self, mind: Mind) -> None:
        self.avatar = Avatar.objects.select_related("mind__domain").get(mind=mind)
        self.outlook = outlook_of(self.avatar)
        self._quoted: dict[str, list[Candidate]] = {}

    def reply(self, repertoire: Repertoire, request: str, vector: np.ndarray) -> Reply | None:
        inquiry = self._inquiry(request, vector)
        inquiry.repertoire = repertoire
        if refusal(inquiry):
            return None
        candidates = [*from_skills(inquiry), *from_thoughts(inquiry), *from_beliefs(inquiry), *self._passages(inquiry)]
        worded = decide(inquiry, candidates).worded
        return Reply(worded.text, worded.confidence) if worded.status == Experience.Status.ANSWERED else None

    def quotation(self, request: str, vector: np.ndarray) -> Reply | None:
        return next(
            (Reply(each.text, each.confidence) for each in self._passages(self._inquiry(request, vector))), None
        )

    def objection(self, requests: Sequence[tuple[str, np.ndarray]], reply: str) -> float:
        return conflict_with_beliefs(self.outlook, requests=requests, reply=reply)

    def aversion(self, requests: Sequence[str], reply: str) -> float:
        return aversion(self._values, requests=requests, reply=reply) if self._values.stances else 0

    def _inquiry(self, request: str, vector: np.ndarray) -> Inquiry:
        inquiry = Inquiry(self.avatar, request)
        inquiry.vector, inquiry.outlook = vector, self.outlook
        return inquiry

    def _passages(self, inquiry: Inquiry) -> list[Candidate]:
        # No lesson changes what the documents say, so each request is searched once.
        if self._has_passages and inquiry.question not in self._quoted:
            self._quoted[inquiry.question] = list(from_passages(inquiry))
        return self._quoted.get(inquiry.question, [])

    @cached_property
    def _values(self) -> Values:
        return values_of(self.avatar)

    @cached_property
    def _has_passages(self) -> bool:
        return Passage.objects.filter(collection__in=self.outlook.collection_ids).exists()
