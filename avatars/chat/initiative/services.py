"""How follow-ups come to be."""

from datetime import date, datetime, timedelta
from typing import cast
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.initiative.selectors import follow_ups_waiting
from avatars.chat.initiative.timing import EXPIRY, day_after
from avatars.chat.initiative.words import is_question, wish_in
from avatars.chat.models import Conversation, FollowUp, Message
from avatars.chat.models.initiative import Urgency
from avatars.memory.facts import facts_current
from avatars.memory.models import Fact, Preferences
from avatars.memory.owners import Owner
from brainhub.brain.models import Experience
from brainhub.events.queue import job_enqueue
from brainhub.language.privacy import PLACEHOLDER
from brainhub.language.questions import subject_terms
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser

DUE_JOB = "chat.follow_ups"
TURN_JOB = "chat.follow_ups_at_turn"
MAX_TEXT = 4000
MAX_WAITING = 50  # For one user.
FURTHEST = timedelta(days=730)


@transaction.atomic
def follow_up_schedule(
    *,
    actor: Actor,
    conversation: Conversation,
    text: str,
    urgency: str = Urgency.PAUSE,
    subject: str = "",
    due_at: datetime | None = None,
) -> FollowUp:
    """An expert's or a partner's own words, for the avatar to say at the right moment."""
    actor.require(Ability.TEACH)
    now = timezone.now()
    get_object_or_404(Conversation.objects.select_for_update(no_key=True), pk=conversation.pk)
    if conversation.end_user.kind == EndUser.Kind.KEY:
        raise ValidationError(_("This conversation names no user, so there is nobody to follow up with."))
    if urgency == Urgency.SUBJECT and not subject_terms(subject):
        raise ValidationError({"subject": _("Name the subject in a few words.")})
    if due_at and not now - EXPIRY < due_at < now + FURTHEST:
        raise ValidationError({"due_at": _("Give a time within the next two years.")})
    if follow_ups_waiting().filter(end_user=conversation.end_user).count() >= MAX_WAITING:
        raise ValidationError(_("%(count)d follow-ups already wait for this user.") % {"count": MAX_WAITING})
    follow_up = FollowUp.objects.create(
        conversation=conversation,
        end_user=conversation.end_user,
        kind=FollowUp.Kind.SCHEDULED,
        urgency=urgency,
        text=text,
        subject=subject,
        due_at=max(due_at or now, now),
    )
    emit("follow_up.scheduled", subject=follow_up, actor=actor, conversation=conversation.pk, urgency=urgency)
    job_enqueue(DUE_JOB)
    return follow_up


@transaction.atomic
def follow_up_cancel(*, actor: Actor, follow_up: FollowUp) -> None:
    actor.require(Ability.TEACH)
    if not follow_ups_waiting().filter(pk=follow_up.pk).update(state=FollowUp.State.DROPPED):
        raise ValidationError(_("This follow-up is no longer waiting."))
    emit("follow_up.cancelled", subject=follow_up, actor=actor, conversation=follow_up.conversation_id)


def follow_ups_note(*, inquiry: Inquiry, asked: Message, reply: Message, previous: Message | None) -> None:
    """Keeps what this turn leaves open. Call it in the transaction that records the turn."""
    user = asked.conversation.end_user
    if user.kind == EndUser.Kind.KEY:
        return
    if wish := wish_in(asked.text):
        Preferences.objects.update_or_create(end_user=user, defaults={"follow_ups": wish != "stop"})
        if wish == "stop":
            follow_ups_waiting().filter(end_user=user).update(state=FollowUp.State.DROPPED)
        elif wish == "tell" and previous and previous.status == Experience.Status.UNKNOWN:
            # With no revision it is tried at once, since something may have been learned between the two messages.
            _answer_await(inquiry, previous, urgency=Urgency.NOW, revision=None)
    elif Preferences.of(user).follow_ups:
        if reply.status == Experience.Status.UNKNOWN and is_question(asked.text):
            _answer_await(inquiry, reply, urgency=Urgency.PAUSE, revision=inquiry.repertoire.revision)
        job_enqueue(TURN_JOB, subject=asked.pk)


def _answer_await(inquiry: Inquiry, unanswered: Message, *, urgency: Urgency, revision: UUID | None) -> None:
    experience, conversation = cast(Experience, unanswered.experience), unanswered.conversation
    if experience.reply == PLACEHOLDER:  # A question about the user, which only they can answer.
        return
    waiting = follow_ups_waiting().filter(end_user=experience.end_user_id)
    same = waiting.filter(
        unanswered__experience__mind=experience.mind_id, unanswered__experience__request_key=experience.request_key
    )
    is_asked_for = urgency == Urgency.NOW
    if same.exists():
        if is_asked_for:
            same.update(urgency=urgency)
    elif is_asked_for or waiting.count() < MAX_WAITING:
        fields = {
            "conversation": conversation,
            "end_user_id": experience.end_user_id,
            "kind": FollowUp.Kind.ANSWER,
            "urgency": urgency,
            "revision": revision,
            "public": inquiry.public,
            "visibility": inquiry.avatar.visibility,
        }
        FollowUp.objects.get_or_create(unanswered=unanswered, defaults=fields)


@transaction.atomic
def plans_await(*, owner: Owner, conversation: Conversation, now: datetime) -> None:
    """A follow-up for each dated plan, from the avatar that was told of it."""
    here = Conversation.objects.filter(end_user=owner.end_user, respondent=conversation.respondent_id)
    plans = facts_current(owner).filter(
        Q(conversation_id__in=here.values("pk")) | Q(conversation_id=None),
        ~Exists(FollowUp.objects.filter(plan=OuterRef("pk"))),
        kind=Fact.Kind.PLAN,
        denied=False,
        ends_on__range=((now - EXPIRY).date(), (now + FURTHEST).date()),
    )
    zone = Preferences.of(owner.end_user).zone
    new = [
        FollowUp(
            conversation_id=plan.conversation_id or conversation.pk,
            end_user=owner.end_user,
            kind=FollowUp.Kind.PLAN,
            urgency=Urgency.VISIT,
            plan=plan,
            due_at=day_after(cast(date, plan.ends_on), zone),
        )
        for plan in plans[:MAX_WAITING]
    ]
    FollowUp.objects.bulk_create(new, ignore_conflicts=True)
