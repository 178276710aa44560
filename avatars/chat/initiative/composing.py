"""What a follow-up says. It is worked out at delivery, so nothing that was deleted or rolled back is told."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import cast

from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.answering.path import answer
from avatars.chat.initiative.timing import EXPIRY
from avatars.chat.initiative.words import in_language_of, is_question, plan_question, plan_subject, quoted, settles
from avatars.chat.models import FollowUp, Message
from avatars.memory.models import Episode, Fact
from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience
from brainhub.language.text import sentence_spans
from brainhub.tenants.models import EndUser, Membership

LOOK_BACK = 300  # In messages, for word of how a plan went.


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    inquiry: Inquiry | None = None  # These two only for an answer.
    found: Candidate | None = None


def subject_of(follow_up: FollowUp) -> str:
    if follow_up.plan:
        return plan_subject(follow_up.plan.text)
    return _asked(follow_up).request if follow_up.unanswered else follow_up.subject


def is_moot(follow_up: FollowUp, *, now: datetime) -> bool:
    if now - follow_up.due_at > EXPIRY:
        return True
    if follow_up.plan:
        return _is_settled(follow_up.plan, now)
    if not follow_up.unanswered:
        return False
    asked = _asked(follow_up)
    same = Experience.objects.filter(end_user=asked.end_user_id, mind=asked.mind_id, request_key=asked.request_key)
    return same.filter(status=Experience.Status.ANSWERED, created_at__gt=asked.created_at).exists()


def _is_settled(plan: Fact, now: datetime) -> bool:
    """Whether the user has changed it, called it off, or told how it went."""
    if plan.valid_until or plan.denied or plan.kind != Fact.Kind.PLAN or not plan.starts_on:
        return True
    newer = Fact.objects.filter(
        end_user=plan.end_user_id, avatar=plan.avatar_id, kind=Fact.Kind.PLAN, valid_from__gt=plan.valid_from
    )
    # "My interview is on Friday now" may be worded too differently to have replaced it.
    moved = newer.filter(speaker="", ends_on__isnull=False).values_list("text", flat=True)[:LOOK_BACK]
    if any(plan_subject(text).split() == plan_subject(plan.text).split() for text in moved):
        return True
    later = Episode.objects.filter(end_user=plan.end_user_id, avatar=plan.avatar_id, at__gt=plan.valid_from)
    said = later.exclude(mentions__fact=plan).filter(speaker=Message.Role.USER).order_by("-at")
    return any(
        settles(text[start:end], plan.text, has_begun=at.astimezone(now.tzinfo).date() >= plan.starts_on)
        for text, at in said.values_list("text", "at")[:LOOK_BACK]
        for start, end in sentence_spans(text)
        if not is_question(text[start:end])
    )


def compose(follow_up: FollowUp, avatar: Avatar, *, today: date) -> Draft | None:
    """None while the question still has no answer."""
    if plan := follow_up.plan:
        days = {"starts_on": cast(date, plan.starts_on), "ends_on": cast(date, plan.ends_on)}
        return Draft(plan_question(plan.text, **days, today=today))
    return _answered(follow_up, avatar) if follow_up.unanswered else Draft(follow_up.text)


def _answered(follow_up: FollowUp, avatar: Avatar) -> Draft | None:
    user, question = follow_up.end_user, _asked(follow_up).request
    has_left = user.kind == EndUser.Kind.MEMBER and not Membership.objects.filter(user=user.user_id).exists()
    reach = Avatar.Visibility.values  # From the narrowest.
    if has_left or reach.index(avatar.visibility) < reach.index(follow_up.visibility):
        return None
    inquiry = Inquiry(avatar, question, public=follow_up.public)
    with in_language_of(question):
        outcome = answer(inquiry)
        found = outcome.worded
        is_grounded = found.citations or found.used or found.stances
        if found.status != Experience.Status.ANSWERED or found.interview or not is_grounded:
            return None
        preface = _("You asked: “%(question)s” I can answer that now.") % {"question": quoted(question)}
    return Draft(f"{preface}\n\n{found.text}", inquiry, replace(found, text=outcome.chosen.text))


def _asked(follow_up: FollowUp) -> Experience:
    return cast(Experience, cast(Message, follow_up.unanswered).experience)
