"""Asks for a fact that usually matters for this kind of request, and takes the reply."""

from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.chat.answering.courtesies import from_courtesies
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.initiative.selectors import topic_asked
from avatars.chat.initiative.topics import (
    FEWEST_TELLERS,
    TOPICS,
    declines,
    generic,
    matters,
    statement_from,
    topics_in,
)
from avatars.chat.models import Relevance, Tally
from avatars.memory.models import Preferences
from brainhub.brain.learning.feedback import WORD_FOR_WORD
from brainhub.brain.models import Experience
from brainhub.tenants.prepared import prepared


def wonder(inquiry: Inquiry, told: Candidate) -> Candidate:
    """Adds its question to an answer that the listener has already been told."""
    owner = inquiry.owner
    if not owner or owner.is_anonymous or told.status != Experience.Status.ANSWERED or told.interview or told.options:
        return told
    if not (source := _source(told)) or not (wanted := _missing(inquiry, source)):
        return told
    detail = _("%(tellers)d of the %(askers)d users who got this answer told of a topic that is not known of this one.")
    inquiry.note("word", detail % {"tellers": wanted.tellers, "askers": wanted.askers})
    inquiry.trace[-1]["wonders"] = wanted.topic
    with inquiry.in_its_language():
        question = _("People who ask this often tell me one more thing. %(question)s")
        addition = "\n\n" + question % {"question": TOPICS[wanted.topic].question}
    inquiry.tell("text", addition)
    return replace(told, text=told.text + addition)


def fact_taken(inquiry: Inquiry) -> Candidate | None:
    """The reply to a bare "Lyon", or to a refusal. `curiosity_note` remembers it when the turn is recorded."""
    if (topic := topic_asked(inquiry.last_answer)) not in TOPICS:
        return None
    is_declined = declines(inquiry.said)
    if not is_declined and not statement_from(inquiry.said, topic, timezone.now()):
        return None
    inquiry.restate(inquiry.said)
    if any(from_courtesies(inquiry)) or (inquiry.skill and inquiry.skill.closeness >= WORD_FOR_WORD):
        return None
    reason = _("The message replies to the avatar's own question.")
    inquiry.note("recall", reason)
    inquiry.trace[-1]["takes"] = topic
    with inquiry.in_its_language():
        text = _("All right. I will not ask again.") if is_declined else _("Thank you. I will remember that.")
    return Candidate(text, 1, reason, is_final=True)


def _source(told: Candidate) -> str | None:
    return told.citations[0].document_id if told.citations else str(told.used[0].insight_id) if told.used else None


def _missing(inquiry: Inquiry, source: str) -> Relevance | None:
    if not (owner := inquiry.owner):
        return None
    unasked = _unasked(inquiry.avatar.respondent_id, source, owner.end_user.pk)
    usual = [each for each in unasked if matters(tellers=each.tellers, askers=each.askers)]
    if not usual or Preferences.of(owner.end_user).direct:
        return None
    known = {generic(fact.topic) for fact in inquiry.facts} | topics_in(inquiry.said, timezone.now())
    return next((each for each in usual if each.topic not in known), None)


@prepared
def _unasked(respondent_id: UUID, source: str, end_user_id: UUID) -> QuerySet[Relevance]:
    counted = Relevance.objects.filter(
        respondent=respondent_id, source=source, topic__in=TOPICS, tellers__gte=FEWEST_TELLERS
    )
    # What they have told and then had forgotten is not asked for either.
    told = Tally.objects.filter(end_user=end_user_id).values("relevance__topic")
    return counted.exclude(topic__in=told).order_by("-tellers", "topic")
