"""The user's memory in a chat: it answers questions about them, and takes in what they say."""

import re
from collections.abc import Iterator
from datetime import datetime

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import URGENT
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.models import Message
from avatars.memory.episodes import Said, episodes_add
from avatars.memory.facts import fact_forget, facts_attend, facts_learn
from avatars.memory.facts.answers import answer_for
from avatars.memory.facts.learning import USER
from avatars.memory.models import Episode, Fact, Preferences
from avatars.memory.owners import Owner
from avatars.memory.reading.claims import Claim
from avatars.memory.reading.questions import question_in
from avatars.memory.reading.statements import claims_in, is_plain_statement
from avatars.memory.reading.words import is_passing
from brainhub.brain.models import Experience
from brainhub.brain.texts import vector_of

LAST_RESORT = -2

_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our)\b|我", re.IGNORECASE)


def from_memory(inquiry: Inquiry) -> Iterator[Candidate]:
    if not (owner := inquiry.owner):
        return
    # The zone costs a query, and only moves the days.
    if question_in(inquiry.said, timezone.now()):
        yield from _answers(inquiry, owner, timezone.now().astimezone(Preferences.of(owner.end_user).zone))
    elif is_plain_statement(inquiry.said) and any(map(_needs_no_help, claims_in(inquiry.said, timezone.now()))):
        with inquiry.in_its_language():
            text = _("Thank you. I will remember that.")
        yield Candidate(
            text, 1, _("The message tells of the user, and asks nothing."), precedence=LAST_RESORT, is_final=True
        )


def _answers(inquiry: Inquiry, owner: Owner, now: datetime) -> Iterator[Candidate]:
    question = question_in(inquiry.said, now)
    with inquiry.in_its_language():
        answer = question and answer_for(owner=owner, question=question, now=now)
    if not answer:
        return
    reason = _("Answered from what you have told it.") if answer.is_known else _("You have not told it this.")
    yield Candidate(
        answer.text,
        confidence=1 if answer.is_known else 0,
        reason=reason,
        status=Experience.Status.ANSWERED if answer.is_known else Experience.Status.UNKNOWN,
        precedence=URGENT if answer.is_meant else LAST_RESORT,
        is_final=True,
        is_personal=answer.is_known or answer.is_meant,
        recalled=answer.recalled,
        forgotten=answer.forgotten,
    )


def _needs_no_help(claim: Claim) -> bool:
    """ "I lost my card" and "my chain is rusty" are requests in all but form, so they stay gaps to be taught."""
    return not is_passing(claim.topic) and (claim.kind not in ("event", "plan") or claim.starts_on is not None)


def is_worth_keeping(inquiry: Inquiry) -> bool:
    """Of someone who will not be known again, a question that says nothing of them is not."""
    is_impersonal = inquiry.said.rstrip().endswith(("?", "？")) and not _FIRST_PERSON.search(inquiry.said)
    return inquiry.owner is not None and not (inquiry.owner.is_anonymous and is_impersonal)


def vector_of_message(inquiry: Inquiry) -> np.ndarray:
    worked_out = vars(inquiry).get("vector") if inquiry.question == inquiry.said else None
    return vector_of(inquiry.said) if worked_out is None else worked_out


def remember(inquiry: Inquiry, asked: Message, chosen: Candidate | None = None) -> list[Episode]:
    """Called in the transaction that records the message."""
    if not (owner := inquiry.owner):
        return []
    if chosen and chosen.recalled:
        facts_attend(ids=chosen.recalled)
    if chosen and chosen.forgotten is not None:
        for pk in chosen.forgotten:
            # One at a time, as forgetting one may reword the next.
            for fact in owner.rows(Fact).filter(pk=pk):
                fact_forget(fact=fact)
        owner.rows(Episode).filter(pk__in=chosen.forgotten).delete()
        return []  # The request names what is to be forgotten.
    if not is_worth_keeping(inquiry):
        return []
    at = asked.created_at.astimezone(Preferences.of(owner.end_user).zone)
    episodes = episodes_add(owner=owner, said=[Said(str(asked.pk), USER, asked.text, at, vector_of_message(inquiry))])
    facts_learn(owner=owner, episodes=episodes)
    return episodes
