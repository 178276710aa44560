"""A conversation goes to the inbox, to one person, and back. Every change is made under the conversation's lock."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from avatars.chat.inbox import notices
from avatars.chat.inbox.presence import presence_note
from avatars.chat.inbox.selectors import reply_question
from avatars.chat.models import Conversation, Handoff, Message, Reply
from avatars.chat.posting import message_post
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Experience
from brainhub.language.text import language_of
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import User

MAX_NAME = 100
LONG_SILENCE = timedelta(minutes=15)

Role, Status = Message.Role, Handoff.Status


class NotYours(ValidationError):
    """Somebody else has the conversation, or it has been handed back."""


@transaction.atomic
def handoff_open(
    *, conversation: Conversation, reason: str, answer: Message | None = None, language: str = "", tell: bool = True
) -> Handoff:
    """Puts it in the inbox, unless it is there. `answer` is the one that failed; `tell` posts a notice to the user."""
    _lock(conversation)
    if handoff := conversation.handoffs.exclude(status=Status.DONE).first():
        if reason == Handoff.Reason.RED_FLAG != handoff.reason:
            handoff.reason, handoff.answer = reason, answer
            handoff.save(update_fields=["reason", "answer"])
            _emit("handoff.escalated", handoff)
        return handoff
    language = language or ("zh-hans" if language_of(conversation.title) == "zh" else "en")
    handoff = Handoff.objects.create(conversation=conversation, reason=reason, answer=answer, language=language)
    if tell:
        with translation.override(language):
            _notify(handoff, notices.outlook(respondent_id=conversation.respondent_id), hands_off=True)
    _emit("handoff.opened", handoff)
    return handoff


@transaction.atomic
def handoff_join(*, actor: Actor, handoff: Handoff, name: str = "") -> Handoff:
    """The first to join gets it. `name` is what the user sees, and tells apart the people who share a key."""
    _claim(actor, handoff, name)
    if handoff.status == Status.WAITING:
        # Never the e-mail address, which is not for outsiders.
        own_name = User.objects.get(pk=actor.user_id).name if actor.user_id else ""
        handoff.user_id, handoff.key_id, handoff.person = actor.user_id, actor.key_id, (name or own_name)[:MAX_NAME]
        _move(handoff, Status.JOINED)
        with translation.override(handoff.language):
            _notify(handoff, notices.joined(handoff.person))
        _emit("handoff.joined", handoff, actor)
    presence_note(actor=actor)
    return handoff


@transaction.atomic
def handoff_reply(*, actor: Actor, handoff: Handoff, text: str, name: str = "", hand_back: bool = False) -> Reply:
    """Joins first, if nobody has."""
    handoff_join(actor=actor, handoff=handoff, name=name)
    message = message_post(conversation=handoff.conversation, role=Role.PERSON, text=text, author=handoff.person)
    reply = Reply.objects.create(id=message.pk, handoff=handoff, message=message)
    _move(handoff, Status.JOINED)
    _emit("handoff.replied", handoff, actor)
    if hand_back:
        handoff_return(actor=actor, handoff=handoff)
    return reply


@transaction.atomic
def handoff_return(*, actor: Actor, handoff: Handoff) -> Handoff:
    """Hands it back. One that is still waiting can be closed by anyone who could join it."""
    _claim(actor, handoff)
    _finish(handoff, actor)
    return handoff


@transaction.atomic
def handoff_lapse(*, handoff: Handoff) -> Handoff:
    """After the person's long silence the respondent answers again. A user who is still owed a reply waits again."""
    _refresh(handoff)
    if not has_lapsed(handoff):
        return handoff
    spoken = handoff.conversation.messages.filter(role__in=(Role.USER, Role.PERSON))
    if handoff.replies.exists() and spoken.latest("created_at").role == Role.PERSON:
        _finish(handoff)
        return handoff
    handoff.user_id, handoff.key_id, handoff.person = None, None, ""
    _move(handoff, Status.WAITING)
    with translation.override(handoff.language):
        _notify(handoff, notices.left_waiting(handoff.conversation.respondent.name))
    _emit("handoff.lapsed", handoff)
    return handoff


def has_lapsed(handoff: Handoff) -> bool:
    return handoff.status == Status.JOINED and handoff.active_at < timezone.now() - LONG_SILENCE


@transaction.atomic
def message_forward(*, actor: Actor, handoff: Handoff, asked: Message, interview: dict[str, Any] | None) -> Message:
    """Gives the user's message to the person. Its receipt is no experience, so nothing is learned from it."""
    _lock(handoff.conversation)
    with translation.override(handoff.language):
        receipt = Message(
            conversation=handoff.conversation,
            role=Role.RECEIPT,
            text=notices.forwarded(),
            reason=_("A person has this conversation."),
            hands_off=True,
            interview=interview,
        )
    Message.objects.bulk_create([asked, receipt])
    Conversation.objects.filter(pk=handoff.conversation_id).update(updated_at=receipt.created_at)
    _emit("handoff.written", handoff, actor)
    return receipt


def reply_teach(*, actor: Actor, reply: Reply, question: str = "", response: str = "") -> Reply:
    """Makes a skill of a reply, for the mind whose answer failed. Either side may be reworded."""
    actor.require(Ability.TEACH)
    if not (question := question or reply_question(reply)):
        raise ValidationError({"question": _("Give the question that this reply answers.")})
    experiences = Experience.objects.filter(message__conversation=reply.handoff.conversation_id)
    source = experiences.filter(pk__in=[reply.handoff.answer_id]).first() or experiences.latest("created_at")
    # Not saved. The example still points to the user, so that erasing them takes it too.
    source.request = question
    holding = skill_teach(actor=actor, mind=source.mind, response=response or reply.message.text, examples=[source])
    reply.skill = holding.insight
    reply.save(update_fields=["skill"])
    return reply


def _claim(actor: Actor, handoff: Handoff, name: str = "") -> None:
    actor.require(Ability.TEACH)
    _refresh(handoff)
    if handoff.status == Status.DONE:
        raise NotYours(_("This conversation has been handed back."))
    if handoff.status == Status.JOINED and not (handoff.is_with(actor) and name in ("", handoff.person)):
        raise NotYours(_("Somebody else has this conversation."))


def _finish(handoff: Handoff, actor: Actor | None = None) -> None:
    with translation.override(handoff.language):
        _notify(handoff, notices.handed_back(handoff.conversation.respondent.name))
    _move(handoff, Status.DONE)
    _emit("handoff.returned", handoff, actor)


def _lock(conversation: Conversation) -> None:
    get_object_or_404(Conversation.objects.select_for_update(no_key=True), pk=conversation.pk)


def _refresh(handoff: Handoff) -> None:
    _lock(handoff.conversation)
    handoff.refresh_from_db(fields=["reason", "answer", "status", "user", "key_id", "person", "active_at"])


def _move(handoff: Handoff, status: Handoff.Status) -> None:
    handoff.status, handoff.active_at = status, timezone.now()
    handoff.save()


def _notify(handoff: Handoff, text: str, *, hands_off: bool = False) -> None:
    message_post(conversation=handoff.conversation, role=Role.NOTICE, text=text, hands_off=hands_off)


def _emit(kind: str, handoff: Handoff, actor: Actor | None = None) -> None:
    conversation = handoff.conversation
    about = {"name": conversation.respondent.name, "reason": handoff.reason, "conversation": conversation.pk}
    emit(kind, subject=handoff, actor=actor, **about)
