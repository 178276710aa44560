"""Whether an idea is new, allowed and grounded."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from avatars.chat.answering.inquiry import outlook_of
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.texts import vector_of
from brainhub.language.encoders import default_encoder
from creativity.models import Idea, Run
from creativity.reading import key_of
from creativity.shapes import Conjecture, Kind, Map
from knowledge.beliefs.answering.conflicts import conflict_with_beliefs
from knowledge.library.search.entries import STORED_FLOAT

SAME_IDEA = 0.92
EARLIER_IDEAS = 500
_OPPOSITES = {Kind.CAUSES: Kind.PREVENTS, Kind.PREVENTS: Kind.CAUSES}


class Verifier:
    def __init__(self, run: Run, target: Map) -> None:
        self.run, self.target = run, target
        self.repertoire, self.outlook = repertoire_of(run.avatar.mind_id), outlook_of(run.avatar, public=run.public)

    def boundary_of(self, *texts: str) -> str:
        for text in texts:
            match = self.repertoire.boundaries.match(text, lambda text=text: vector_of(text))  # type: ignore[misc]
            if match and match.fits:
                return match.lesson.name
        return ""

    def flaw_of(self, idea: Idea, conjecture: Conjecture, kept: Sequence[Idea]) -> tuple[str, str]:
        """Why it must be dropped, and the words that it clashes with. Both are empty for a sound idea."""
        if len({citation["domain"] for citation in idea.citations}) < len(set(idea.domains)):
            return Idea.Flaw.UNGROUNDED, ""
        if topic := self.boundary_of(idea.claim, conjecture.mechanism.excerpt.text):
            return Idea.Flaw.AGAINST_BOUNDARY, topic
        mechanism = conjecture.mechanism
        means = mechanism.object if mechanism.kind == Kind.NEEDS else mechanism.subject
        ends = {key_of(means), key_of(conjecture.pairs[0].a)}
        for relation in self.target.relations:
            if {key_of(relation.subject), key_of(relation.object)} == ends:
                is_opposite = relation.kind == _OPPOSITES.get(mechanism.kind)
                return Idea.Flaw.AGAINST_BELIEF if is_opposite else Idea.Flaw.KNOWN, relation.excerpt.text
        if self.is_disbelieved(idea.claim):
            return Idea.Flaw.AGAINST_BELIEF, ""
        for other in (*kept, *self._earlier):
            if other.claim == idea.claim or _vector(other) @ _vector(idea) >= SAME_IDEA:
                return Idea.Flaw.REPEATED, other.text
        return "", ""

    def is_disbelieved(self, text: str) -> bool:
        return conflict_with_beliefs(self.outlook, requests=[], reply=text) > 0

    @cached_property
    def _earlier(self) -> list[Idea]:
        """What this person was given for other problems."""
        run = self.run
        ideas = Idea.objects.filter(run__avatar=run.avatar, run__end_user=run.end_user, run__public=run.public, flaw="")
        ideas = ideas.filter(method=Idea.Method.COLLISION, encoder=default_encoder().name)
        return list(ideas.exclude(run__problem_key=run.problem_key).order_by("-created_at")[:EARLIER_IDEAS])


def _vector(idea: Idea) -> np.ndarray:
    return np.frombuffer(idea.vector, STORED_FLOAT).astype(np.float32)
