from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from avatars.chat.models import Conversation, Message
from brainhub.brain.models import Feedback
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import own_end_user

# Those who may see other people's conversations, and the trace of an answer.
REVIEWERS = (Ability.READ, Ability.TEACH)


def conversation_list(*, actor: Actor) -> QuerySet[Conversation]:
    if not actor.can(*REVIEWERS):
        return conversations_own(actor=actor)
    return _in_reach(actor)


def conversations_own(*, actor: Actor) -> QuerySet[Conversation]:
    if actor.key_id:
        return _in_reach(actor).filter(key_id=actor.key_id)
    return _in_reach(actor).filter(**own_end_user(actor, prefix="end_user__"))


def _in_reach(actor: Actor) -> QuerySet[Conversation]:
    conversations = Conversation.objects.select_related("respondent", "end_user__user")
    return conversations.filter(respondent_id=actor.avatar_id) if actor.avatar_id else conversations


def message_list(*, conversation: Conversation, after: str = "") -> QuerySet[Message]:
    """`after` is the id of one of its messages, or a time."""
    messages = _with_feedback(conversation.messages.order_by("created_at"))
    return messages.filter(created_at__gt=_moment(conversation, after)) if after else messages


def message_beliefs(message: Message) -> list[dict[str, Any]]:
    """The beliefs that an answer told, as they stood then."""
    return [step["belief"] for step in message.trace if "belief" in step]


def _moment(conversation: Conversation, after: str) -> datetime:
    with suppress(ValueError, Message.DoesNotExist):
        return conversation.messages.get(pk=UUID(after)).created_at
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(after)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise ValidationError({"after": _("Give the id of a message in this conversation, or an ISO 8601 time.")})


def answer_list(*, actor: Actor) -> QuerySet[Message]:
    answers = Message.objects.filter(conversation__in=conversation_list(actor=actor), experience__isnull=False)
    return _with_feedback(answers.select_related("conversation__end_user"))


def _with_feedback(messages: QuerySet[Message]) -> QuerySet[Message]:
    feedback = Feedback.objects.select_related("author__user").order_by("created_at")
    return messages.select_related("experience__consultation").prefetch_related(
        Prefetch("experience__feedback", feedback)
    )
