"""What has lately passed between an avatar and one user, and how that stirs it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from avatars.character.hearing import Heard, hear
from avatars.character.mood import REMEMBERED, Event
from avatars.chat.models import Message
from avatars.memory.owners import Owner
from brainhub.brain.models import Experience, Feedback

MOST_TURNS = 20


@dataclass(frozen=True, slots=True)
class Turn:
    is_here: bool  # In this conversation.
    at: datetime
    status: str
    request: str  # As the user wrote it.
    told: str
    helpful: bool | None  # To the user.


def history_of(owner: Owner, mind_id: UUID) -> list[Turn]:
    """The latest first."""
    answers = Message.objects.filter(
        conversation__end_user=owner.end_user, experience__mind=mind_id, created_at__gte=timezone.now() - REMEMBERED
    )
    if owner.is_anonymous:
        answers = answers.filter(conversation=owner.conversation_id)
    earlier = Message.objects.filter(conversation=OuterRef("conversation"), created_at__lte=OuterRef("created_at"))
    verdicts = Feedback.objects.filter(experience=OuterRef("experience"), author=owner.end_user)
    rows = answers.order_by("-created_at").values_list(
        "conversation",
        "created_at",
        "experience__status",
        Subquery(earlier.filter(role=Message.Role.USER).order_by("-created_at").values("text")[:1]),
        "text",
        Subquery(verdicts.values("helpful")[:1]),
    )
    return [
        Turn(conversation == owner.conversation_id, at, status, request or "", told, helpful)
        for conversation, at, status, request, told, helpful in rows[:MOST_TURNS]
    ]


def events_in(history: Sequence[Turn]) -> Iterator[Event]:
    now = timezone.now()
    for turn in history:
        yield from (Event(kind, now - turn.at) for kind in _kinds(turn, hear(turn.request)))


def _kinds(turn: Turn, heard: Heard) -> Iterator[str]:
    if heard.abusive:
        yield "abuse"
    elif heard.thankful:
        yield "thanks"
    elif turn.status == Experience.Status.UNKNOWN:
        yield "failure"
    if turn.helpful is not None:
        yield "praise" if turn.helpful else "rejection"
