from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, QuerySet, Window
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from avatars.chat.answering.handing import warning_meanwhile
from avatars.chat.answering.inquiry import Inquiry, Listener
from avatars.chat.answering.path import Outcome, answer
from avatars.chat.answering.remembering import remember
from avatars.chat.assertions import assertions_erase
from avatars.chat.inbox.services import message_forward
from avatars.chat.inbox.triggers import handoff_after_feedback, handoff_current
from avatars.chat.models import Conversation, Handoff, Message
from avatars.chat.privacy.preferences import time_zone_note
from avatars.chat.recording import turn_record
from avatars.chat.selectors import REVIEWERS, conversation_list, conversations_own
from avatars.memory.facts import conversation_forget
from avatars.memory.owners import Owner
from avatars.memory.reading import without_secrets
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.brain.learning.feedback import feedback_record
from brainhub.brain.minds import changing
from brainhub.brain.models import Experience, Feedback
from brainhub.brain.sharing.queueing import FOLD, flow_soon
from brainhub.brain.texts import vector_of
from brainhub.events.monitoring.counting import answer_counted
from brainhub.language.privacy import PLACEHOLDER
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser
from brainhub.tenants.prepared import prepared
from brainhub.tenants.questions import question_counted

MAX_QUESTION = 4000
MAX_CORRECTION = 20_000


def ask(
    *,
    actor: Actor,
    avatar: Avatar,
    question: str,
    user: str | None = None,
    conversation: UUID | None = None,
    listener: Listener | None = None,
    time_zone: str | None = None,
) -> Message:
    """Answers a question, in the given conversation or a new one. `user` is a partner's name for its end user."""
    actor.require(Ability.CHAT)
    with question_counted(actor):
        reply = _turn(actor, avatar, without_secrets(question), user, conversation, listener, time_zone)
    answer_counted(reply.status or "forwarded")
    return reply


def _turn(
    actor: Actor,
    avatar: Avatar,
    question: str,
    user: str | None,
    conversation: UUID | None,
    listener: Listener | None,
    time_zone: str | None,
) -> Message:
    if conversation:
        held = conversation_continued(actor, avatar, conversation, user)
    else:
        held = conversation_new(actor, avatar, question, user)
    handoff = handoff_current(conversation=held) if conversation else None
    asked_at = timezone.now()
    time_zone_note(held.end_user, time_zone)
    is_member = actor.user_id or (not user and actor.can(*INSIDERS))
    inquiry = Inquiry(avatar, question, listener, public=not is_member, owner=Owner.of(held.end_user, avatar, held.pk))
    last = _last_answer.first(held.pk) if conversation else None
    if last and last.experience:
        inquiry.turn, inquiry.last_status = last.number + 1, last.experience.status
        inquiry.last_answer, inquiry.sees_trace = last, bool(is_member) and actor.can(*REVIEWERS)
        inquiry.last_options, inquiry.last_interview = last.options, last.interview
        inquiry.last_question = "" if last.findings else last.experience.request
    asked = Message(conversation=held, role=Message.Role.USER, text=question, created_at=asked_at)
    inquiry.awaits_person = handoff is not None
    if handoff and handoff.status == Handoff.Status.JOINED:
        if warning := warning_meanwhile(inquiry, held, last):
            return turn_record(actor, asked, inquiry, Outcome(warning, warning), previous=last)
        with transaction.atomic():
            sent = message_forward(actor=actor, handoff=handoff, asked=asked, interview=inquiry.interview.to_json())
            remember(inquiry, asked)
        return sent
    # No transaction is open while the answer is sought.
    return turn_record(actor, asked, inquiry, answer(inquiry), previous=last)


@prepared
def _last_answer(conversation_id: UUID) -> QuerySet:
    answers = Message.objects.filter(conversation=conversation_id, role=Message.Role.AVATAR)
    return answers.select_related("experience").annotate(number=Window(Count("*"))).order_by("-created_at")[:1]


def conversation_new(actor: Actor, avatar: Avatar, question: str, user: str | None) -> Conversation:
    """Not saved yet."""
    return Conversation(
        respondent_id=avatar.respondent_id,
        end_user=end_user_for(actor=actor, name=user),
        key_id=actor.key_id,
        title=Truncator(" ".join(question.split())[:200]).chars(120),
    )


def conversation_continued(actor: Actor, avatar: Avatar, conversation_id: UUID, user: str | None) -> Conversation:
    # Reading someone's conversation is no right to speak in it. A partner speaks for its users with any of its keys.
    mine = conversation_list(actor=actor).exclude(key_id=None) if actor.key_id else conversations_own(actor=actor)
    conversation = get_object_or_404(mine, pk=conversation_id, respondent_id=avatar.respondent_id)
    if user and (conversation.end_user.kind, conversation.end_user.name) != (EndUser.Kind.PARTNER, user):
        raise Http404
    return conversation


def feedback_give(
    *, actor: Actor, answer: Message, helpful: bool, correction: str | None = None, user: str | None = None
) -> Feedback:
    """Feedback in a user's name is that end user's. Otherwise, from someone who may teach, it is an expert's."""
    actor.require(Ability.CHAT, Ability.TEACH)
    by_expert = not user and actor.can(Ability.TEACH)
    if answer.experience and answer.experience.reply == PLACEHOLDER:
        by_expert, correction = False, None  # It came from one user's memory, so it must not become a lesson.
    if by_expert and correction and answer.findings:
        # As a skill it would answer by wording, where "no fever" looks much like "fever".
        raise ValidationError(_("This answer is part of a consultation. Correct the consultation, or its rules."))
    if by_expert and answer.experience:
        vector_of(answer.experience.request)  # Remembered, so that learning from it does not encode under the lock.
    with changing():
        feedback = feedback_record(
            actor=actor,
            experience=get_object_or_404(Experience.objects, pk=answer.pk),
            author=end_user_for(actor=actor, name=user),
            by_expert=by_expert,
            helpful=helpful,
            correction=(correction or "").strip(),
        )
        if not helpful:
            flow_soon(FOLD)  # Its uses may have been folded in already.
        kind = "answer.corrected" if correction else "answer.confirmed" if helpful else "answer.rejected"
        emit(kind, subject=answer, actor=actor, name=answer.conversation.respondent.name, by_expert=by_expert)
    handoff_after_feedback(answer=answer, feedback=feedback)
    return feedback


@changing()
def conversation_delete(*, actor: Actor, conversation: Conversation) -> None:
    """Deletes it with its answers and their feedback. Everyone may delete their own. What an expert taught stays."""
    if not conversations_own(actor=actor).filter(pk=conversation.pk).exists():
        actor.require(Ability.BUILD)
    get_object_or_404(Conversation.objects.select_for_update(), pk=conversation.pk)
    emit("conversation.deleted", subject=conversation, actor=actor)
    assertions_erase(conversations=Conversation.objects.filter(pk=conversation.pk))
    Experience.objects.filter(message__conversation=conversation).delete()
    conversation_forget(conversation_id=conversation.pk)
    conversation.delete()
