"""A client of this API sends its whole history each time, and no id. This finds the conversation that it means."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from uuid import UUID

from django.core.cache import cache
from django.db.models import OuterRef, Prefetch, Subquery
from django.utils import timezone
from redis import RedisError

from avatars.chat.answering.inquiry import Listener
from avatars.chat.models import Conversation, Message
from avatars.chat.selectors import conversations_own
from avatars.chat.services import MAX_QUESTION, ask
from avatars.gateways.openai.serializers import ASSISTANT, USER
from avatars.memory.reading import without_secrets
from avatars.profiles.models import Avatar
from brainhub.language.encoders import default_encoder
from brainhub.language.followups import MAX_LENGTH, complete
from brainhub.tenants.actors import Actor
from brainhub.tenants.end_users import own_end_user
from brainhub.tenants.models import EndUser

CONTINUED_WITHIN = timedelta(days=7)
MAX_CANDIDATES = 50
MAX_FOLLOW_UPS = 4  # In a row, each leaning on the one before.
CLAIM_SECONDS = 300
ANSWERS = (Message.Role.AVATAR, Message.Role.RECEIPT)


@dataclass(frozen=True, slots=True)
class Turn:
    question: str
    answer: str


def ask_after(
    *,
    actor: Actor,
    avatar: Avatar,
    said: Sequence[tuple[str, str]],
    user: str | None,
    listener: Listener | None = None,
) -> Message:
    """Answers the last of these roles and texts. The earlier ones are never asked again, nor stored."""
    with _claimed(_conversations_matching(actor, avatar, user, _turns(said))) as conversation:
        questions = [text for role, text in said if role == USER]
        question = questions[-1] if conversation else _standing_alone(questions)
        return ask(
            actor=actor, avatar=avatar, question=question, user=user, conversation=conversation, listener=listener
        )


def _turns(said: Sequence[tuple[str, str]]) -> list[Turn]:
    return [Turn(first[1], second[1]) for first, second in pairwise(said) if (first[0], second[0]) == (USER, ASSISTANT)]


def _standing_alone(questions: Sequence[str]) -> str:
    """The last question, completed from those before it if it is a follow-up."""
    previous = ""
    for question in questions[-MAX_FOLLOW_UPS - 1 :]:
        is_usable = 0 < len(previous) <= MAX_LENGTH
        previous = (is_usable and complete(question, without_secrets(previous), default_encoder().encode)) or question
    return previous


def _conversations_matching(actor: Actor, avatar: Avatar, user: str | None, sent: list[Turn]) -> list[Conversation]:
    """Those of this key and user that end as the history does. The longest match comes first, and then the latest."""
    if not sent:
        return []
    whose = {"end_user__kind": EndUser.Kind.PARTNER, "end_user__name": user}
    answers = Message.objects.filter(conversation=OuterRef("pk"), role__in=ANSWERS).order_by("-created_at")
    spoken = Message.objects.filter(role__in=(Message.Role.USER, *ANSWERS)).order_by("created_at")
    candidates = (
        conversations_own(actor=actor)
        .filter(**(whose if user else own_end_user(actor, prefix="end_user__")))
        .filter(respondent_id=avatar.respondent_id, updated_at__gte=timezone.now() - CONTINUED_WITHIN)
        .alias(last_answer=Subquery(answers.values("text")[:1]))
        .filter(last_answer__contains=sent[-1].answer)
        .prefetch_related(Prefetch("messages", spoken.only("conversation", "role", "text")))
        .order_by("-updated_at")
    )
    latest: list[Conversation] = list(candidates[:MAX_CANDIDATES])
    shared = {each: _turns_shared(_stored(each), sent, is_named=bool(user)) for each in latest}
    return sorted((each for each in latest if shared[each]), key=lambda each: -shared[each])


def _stored(conversation: Conversation) -> list[Turn]:
    messages = conversation.messages.all()
    return _turns([(ASSISTANT if each.role in ANSWERS else USER, each.text.strip()) for each in messages])


def _turns_shared(stored: list[Turn], sent: list[Turn], *, is_named: bool) -> int:
    """How many turns both end with. None, unless the shorter is all there."""
    # A key that names no user speaks for many, and each may only continue what they can show in full.
    if len(sent) < len(stored) and not is_named:
        return 0
    count = min(len(stored), len(sent))
    for back in range(1, count + 1):
        kept, given = stored[-back], sent[-back]
        if (
            kept.answer != given.answer
            or (
                kept.question != without_secrets(given.question[:MAX_QUESTION])
                # A conversation that began with a follow-up holds it as it was completed.
                and (back < len(stored) or kept.question != _as_completed(sent[: len(sent) - back + 1]))
            )
        ):
            return 0
    return count


def _as_completed(turns: list[Turn]) -> str:
    return without_secrets(_standing_alone([turn.question for turn in turns])[:MAX_QUESTION])


@contextmanager
def _claimed(conversations: list[Conversation]) -> Iterator[UUID | None]:
    """The first whose next turn is still free, since two people may send the same history at the same moment."""
    for conversation in conversations:
        claim, is_free = f"openai:turn:{conversation.pk}:{conversation.updated_at.timestamp()}", True
        with suppress(RedisError):
            is_free = cache.add(claim, True, CLAIM_SECONDS)
        if is_free:
            try:
                yield conversation.pk
            except Exception:
                with suppress(RedisError):
                    cache.delete(claim)
                raise
            return
    yield None
