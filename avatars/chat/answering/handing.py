"""When a conversation is for a person. Nothing is written here: the hand-off is opened as the answer is recorded."""

from dataclasses import replace
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from avatars.chat.answering.consulting import listen, red_flag
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.inbox import notices
from avatars.chat.inbox.requests import asks_for_person
from avatars.chat.models import Conversation, Handoff, Message
from brainhub.brain.growth.logic import mentioned
from brainhub.brain.models import Experience

UNKNOWN_IN_A_ROW = 3
Status = Experience.Status


def person_asked_for(inquiry: Inquiry, said: str) -> Candidate | None:
    """Goes by what was `said`, which the question before it has not completed."""
    if not asks_for_person(said):
        return None
    inquiry.restate(said)
    reason = _("The message asks for a person.")
    inquiry.note("guard", reason)
    with inquiry.in_its_language():
        text = notices.outlook(respondent_id=inquiry.avatar.respondent_id)
    return Candidate(text, 1, reason, Status.HANDED_OFF, hands_off=Handoff.Reason.REQUESTED)


def after_repeated_failure(inquiry: Inquiry, worded: Candidate) -> Candidate:
    """It stays an "I don't know" among the experiences, so that the gap is still seen."""
    conversation_id = inquiry.owner.conversation_id if inquiry.owner else None
    if (
        not conversation_id
        or inquiry.awaits_person
        or worded.hands_off
        or not worded.status == inquiry.last_status == Status.UNKNOWN
    ):
        return worded
    before = since_last_handoff(conversation_id).values_list("experience__status", flat=True)[: UNKNOWN_IN_A_ROW - 1]
    if list(before) != [Status.UNKNOWN] * (UNKNOWN_IN_A_ROW - 1):
        return worded
    inquiry.note("choose", _("It has not known three times in a row, so the conversation goes to a person."))
    with inquiry.in_its_language():
        text = f"{worded.text}\n\n{notices.outlook(respondent_id=inquiry.avatar.respondent_id)}"
    return replace(worded, text=text, hands_off=Handoff.Reason.UNKNOWN)


def warning_meanwhile(inquiry: Inquiry, conversation: Conversation, previous: Message | None) -> Candidate | None:
    """All that the avatar says while a person has the conversation: a red flag that it has not just raised."""
    if not inquiry.practice:
        return None
    turns = conversation.messages.filter(role__in=(Message.Role.AVATAR, Message.Role.RECEIPT))
    standing = turns.latest("created_at").interview
    # A "yes" now answers the person, not the avatar's last question.
    inquiry.last_interview = standing and {**standing, "pending": None}
    listen(inquiry, inquiry.practice)
    warning = red_flag(inquiry)
    return warning if warning and is_fresh_warning(inquiry, warning, previous) else None


def is_fresh_warning(inquiry: Inquiry, warning: Candidate, previous: Message | None) -> bool:
    """A red flag stands until its finding is corrected, but a "thank you" does not raise it anew."""
    if not (previous and previous.text == warning.text and inquiry.reading and inquiry.practice):
        return True
    reading = inquiry.reading
    return bool(reading.findings or reading.raised or list(mentioned(inquiry.practice.watched, inquiry.question)))


def since_last_handoff(conversation_id: UUID) -> QuerySet[Message]:
    """The answers that no person has dealt with, newest first."""
    dealt_with = Handoff.objects.filter(conversation=conversation_id, active_at__gte=OuterRef("created_at"))
    answers = Message.objects.filter(~Exists(dealt_with), conversation=conversation_id, experience__isnull=False)
    return answers.order_by("-created_at")
