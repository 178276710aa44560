from dataclasses import replace
from datetime import datetime

from django.db.models import Max, QuerySet

from avatars.chat.initiative.timing import CALM, Situation, visit_start
from avatars.chat.models import Conversation, FollowUp, Handoff, Message
from avatars.chat.selectors import conversation_list
from avatars.memory.models import Preferences
from brainhub.brain.models import Experience
from brainhub.tenants.actors import Actor

LONGEST_VISIT = 200  # In messages.


def follow_up_list(*, actor: Actor) -> QuerySet[FollowUp]:
    return FollowUp.objects.filter(conversation__in=conversation_list(actor=actor)).select_related("conversation")


def follow_ups_waiting() -> QuerySet[FollowUp]:
    return FollowUp.objects.filter(state=FollowUp.State.WAITING)


def situation_in(conversation: Conversation, *, now: datetime, has_just_spoken: bool = False) -> Situation:
    """How things stand with its user. The cap and a hand-off hold for all of a tenant's avatars together."""
    user = conversation.end_user_id
    preferences = Preferences.objects.filter(end_user=user).first() or Preferences()
    local = now.astimezone(preferences.zone)
    midnight = local.replace(hour=0, minute=0, second=0, microsecond=0)
    theirs = Message.objects.filter(conversation__end_user=user)
    said = theirs.filter(conversation__respondent=conversation.respondent_id, role=Message.Role.USER)
    spoken = list(said.order_by("-created_at").values_list("created_at", flat=True)[:LONGEST_VISIT])
    answers = conversation.messages.filter(role=Message.Role.AVATAR).select_related("experience")
    last = answers.order_by("created_at").last()
    handed = Experience.objects.filter(end_user=user, status=Experience.Status.HANDED_OFF, created_at__gt=now - CALM)
    situation = Situation(
        now=local,
        opted_in=preferences.follow_ups,
        quiet_from=preferences.quiet_from,
        quiet_until=preferences.quiet_until,
        daily_cap=preferences.daily_cap,
        sent_today=theirs.filter(role=Message.Role.FOLLOW_UP, created_at__gte=midnight).count(),
        with_person=conversation.handoffs.filter(status=Handoff.Status.JOINED).exists(),
        handed_off_at=handed.aggregate(at=Max("created_at"))["at"],
        spoke_at=spoken[0] if spoken else None,
        awaits_reply=bool(last and (last.status == Experience.Status.ASKING or topic_asked(last))),
    )
    return replace(situation, arrived_at=visit_start(spoken)) if has_just_spoken and spoken else situation


def topic_asked(answer: Message | None) -> str:
    """What the avatar asked for out of curiosity, after that answer."""
    return next((step["wonders"] for step in answer.trace if "wonders" in step), "") if answer else ""
