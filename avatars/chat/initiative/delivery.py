"""Says what is due, once."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet

from avatars.chat.initiative.composing import Draft, compose, is_moot, subject_of
from avatars.chat.initiative.selectors import follow_ups_waiting, situation_in
from avatars.chat.initiative.services import plans_await
from avatars.chat.initiative.timing import EXPIRY, STALE, Situation, day_after, holds
from avatars.chat.initiative.words import is_about
from avatars.chat.models import Conversation, FollowUp, Message
from avatars.chat.models.initiative import Urgency
from avatars.chat.posting import message_post
from avatars.memory.owners import Owner
from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience, Mind, Use
from brainhub.brain.texts import text_key
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock

MAX_LOOKED_AT = 100  # In one run.
MAX_ANSWERED = 20

_NOTHING_LEARNED = Q(kind=FollowUp.Kind.ANSWER, revision=F("unanswered__experience__mind__revision"))


def follow_ups_due(*, now: datetime) -> QuerySet[FollowUp]:
    """Those that need no word from the user. A question counts only once its avatar has learned something."""
    timed = follow_ups_waiting().filter(urgency__in=(Urgency.NOW, Urgency.PAUSE), due_at__lte=now)
    news = Q(revision=None) | ~_NOTHING_LEARNED
    return timed.filter(news, end_user__preferences__follow_ups=True)


def follow_ups_deliver(*, now: datetime) -> int:
    """Looks at those that have waited longest for a look, and gives how many it delivered."""
    waiting = follow_ups_waiting()
    waiting.filter(due_at__lt=now - EXPIRY).update(state=FollowUp.State.DROPPED)
    _age(waiting, now)
    due = _loaded(follow_ups_due(now=now)).order_by("checked_at")
    answers = Q(kind=FollowUp.Kind.ANSWER)
    batch = [*due.exclude(answers)[:MAX_LOOKED_AT], *due.filter(answers)[:MAX_ANSWERED]]
    waiting.filter(pk__in=[each.pk for each in batch]).update(checked_at=now)
    return sum(_attempt(each, each.conversation, now=now) for each in batch)


def follow_ups_at_turn(*, message_id: UUID, now: datetime) -> int:
    """After a user's message: at most one follow-up that waited for their visit or for its subject."""
    if not (said := Message.objects.filter(pk=message_id).select_related("conversation__end_user").first()):
        return 0
    here = said.conversation
    if not (avatar := Avatar.objects.filter(respondent=here.respondent_id).first()):
        return 0
    plans_await(owner=Owner.of(here.end_user, avatar, here.pk), conversation=here, now=now)
    theirs = follow_ups_waiting().filter(end_user=here.end_user, conversation__respondent=here.respondent_id)
    _age(theirs, now)
    ready = _loaded(theirs.filter(urgency__in=(Urgency.VISIT, Urgency.SUBJECT))).order_by("due_at")[:MAX_LOOKED_AT]
    return int(any(_attempt(each, here, now=now, said=said) for each in ready))


def _age(follow_ups: QuerySet[FollowUp], now: datetime) -> None:
    """What is old news is not worth bringing up, unless the user asked to be told."""
    old = follow_ups.filter(due_at__lt=now - STALE, urgency__in=(Urgency.PAUSE, Urgency.VISIT))
    old.exclude(kind=FollowUp.Kind.SCHEDULED).update(urgency=Urgency.SUBJECT)


def _loaded(follow_ups: QuerySet[FollowUp]) -> QuerySet[FollowUp]:
    return follow_ups.select_related("conversation", "end_user", "plan", "unanswered__experience")


def _attempt(follow_up: FollowUp, here: Conversation, *, now: datetime, said: Message | None = None) -> bool:
    row = follow_ups_waiting().filter(pk=follow_up.pk)
    on_subject = said is not None and is_about(said.text, subject_of(follow_up))
    if follow_up.urgency == Urgency.SUBJECT and not on_subject:
        return False

    def is_held(situation: Situation) -> bool:
        # A plan's day is read afresh, since the user can correct it, or their zone.
        last_day = follow_up.plan.ends_on if follow_up.plan else None
        due_at = day_after(last_day, situation.now.tzinfo or UTC) if last_day else follow_up.due_at
        return bool(holds(situation, urgency=follow_up.urgency, due_at=due_at, on_subject=on_subject))

    situation = situation_in(here, now=now, has_just_spoken=said is not None)
    if is_moot(follow_up, now=situation.now):
        row.update(state=FollowUp.State.DROPPED)
        return False
    avatar = Avatar.objects.select_related("mind__domain").filter(respondent=here.respondent_id).first()
    if not avatar or follow_up.revision == avatar.mind.revision or is_held(situation):
        return False
    if not (draft := compose(follow_up, avatar, today=situation.now.date())):
        row.update(revision=avatar.mind.revision)
        return False
    with transaction.atomic():
        # One user's follow-ups go out in turn, so that two workers cannot pass the cap between them.
        tenant_lock(f"follow-ups:{here.end_user_id}")
        # Locked, so that a deletion either waits for this message and takes it too, or has already happened.
        is_there = Conversation.objects.select_for_update(no_key=True).filter(pk=here.pk).exists()
        is_fresh = not draft.found or Mind.objects.filter(pk=avatar.mind_id, revision=avatar.mind.revision).exists()
        if not (is_there and is_fresh) or is_held(situation_in(here, now=now, has_just_spoken=said is not None)):
            return False
        if not row.update(state=FollowUp.State.DELIVERED, delivered_at=now):
            return False
        fields = {"id": follow_up.pk, "created_at": now, **_as_answer(follow_up, draft)}
        message_post(conversation=here, role=Message.Role.FOLLOW_UP, text=draft.text, **fields)
        emit("follow_up.delivered", subject=follow_up, conversation=here.pk, urgency=follow_up.urgency)
    return True


def _as_answer(follow_up: FollowUp, draft: Draft) -> dict[str, Any]:
    """An answer has an experience, so that it can be rated, and is corrected if its lesson is recalled."""
    inquiry, found = draft.inquiry, draft.found
    if not inquiry or not found:
        return {}
    experience = Experience.objects.create(
        id=follow_up.pk,
        mind_id=inquiry.avatar.mind_id,
        end_user=follow_up.end_user,
        request=inquiry.question,
        request_key=text_key(inquiry.question),
        reply=found.text,
        status=found.status,
        confidence=found.confidence,
        tier=inquiry.tier,
    )
    Use.objects.bulk_create(
        Use(experience=experience, holding_id=each.holding_id, version_id=each.version_id, closeness=each.closeness)
        for each in found.used
    )
    return {
        "experience": experience,
        "citations": [asdict(citation) for citation in found.citations],
        "used": [{"insight_id": str(each.insight_id), "layer": each.layer, "name": each.name} for each in found.used],
        "reason": found.reason,
        "trace": inquiry.trace,
    }
