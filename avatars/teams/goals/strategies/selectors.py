"""Which strategies an avatar holds, and which one fits a problem."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from avatars.teams.goals.strategies.frames import PLACE, subject_by, subject_in, unnumbered
from avatars.teams.workspace.services import members_of
from brainhub.brain.models import Holding, Layer
from brainhub.brain.repertoire import holdings_in_use, repertoire_of
from brainhub.brain.texts import vector_of
from brainhub.language.questions import subject_terms
from brainhub.tenants.actors import Actor

# Before each example. A bare problem would displace the skill that answers that very request in chat.
MARKS = {"en": "Strategy: ", "zh": "策略："}
FITS = 0.75


@dataclass(frozen=True, slots=True)
class Fit:
    insight_id: UUID
    version_id: UUID
    name: str
    steps: list[str]
    subject: str


def strategy_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Holding]:
    actor.require(*INSIDERS)
    held = holdings_in_use().filter(mind=avatar.mind_id, insight__layer=Layer.SKILL, version__body__has_key="strategy")
    return held.prefetch_related("examples")


def frame_of(example: str) -> str:
    return example.removeprefix(MARKS["en"]).removeprefix(MARKS["zh"])


def strategy_for(avatar: Avatar, problem: str) -> Fit | None:
    """A team also follows its members' strategies. Of equal fits, the avatar's own and then the newest wins."""
    members = sorted(members_of(avatar), key=lambda member: member.pk != avatar.pk)
    lessons = (lesson for member in members for lesson in repertoire_of(member.mind_id).of(Layer.SKILL))
    fits = [
        (*_fit(frame_of(phrase.text), problem), lesson)
        for lesson in lessons
        if lesson.is_strategy
        for phrase in lesson.requests
    ]
    if not (fits := [each for each in fits if each[0] >= FITS]):
        return None
    _, subject, lesson = max(fits, key=lambda each: each[0])
    return Fit(lesson.insight_id, lesson.version_id, lesson.name, unnumbered(lesson.text), subject)


def _fit(frame: str, problem: str) -> tuple[float, str]:
    """By the frame's very words, by its terms, or else by meaning."""
    terms = set(subject_terms(frame.replace(PLACE, " ")))
    if subject := subject_by(frame, problem):
        return 2 + len(terms), subject
    subject = subject_in(problem)
    if terms and terms <= set(subject_terms(problem)):
        return 1, subject
    # With the same subject on both sides, its share of their likeness would make any two troubles look alike.
    plain = problem.replace(subject, "it") if PLACE in frame else problem
    return float(vector_of(frame.replace(PLACE, "it")) @ vector_of(plain)), subject
