"""Counts which topics users bring up with which requests, and remembers a reply to the avatar's own question."""

from typing import Any

from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.initiative.selectors import topic_asked
from avatars.chat.initiative.topics import statement_from, topics_in
from avatars.chat.models import Message, Relevance, Tally
from avatars.memory.facts import facts_learn
from avatars.memory.models import Episode
from avatars.memory.owners import Owner
from brainhub.tenants.models import EndUser

RECENT = 1000  # Answers of the avatar, among which those who asked are counted.


def curiosity_note(*, inquiry: Inquiry, asked: Message, reply: Message, previous: Message | None) -> None:
    """Call it once the turn is remembered, under the respondent's lock."""
    if not (owner := inquiry.owner) or owner.is_anonymous:
        return
    if wanted := topic_asked(reply):
        _tally(inquiry, owner, reply, wanted, is_asked=True)
    if any("takes" in step for step in reply.trace):
        _remember(owner, asked, topic_asked(previous))
    # A statement that nothing answered belongs with the request before it.
    elif answer := next((each for each in (reply, previous) if each and _source(each.citations, each.used)), None):
        for topic in sorted(topics_in(asked.text, asked.created_at) - {topic_asked(previous)}):
            _tally(inquiry, owner, answer, topic, is_asked=False)


def _remember(owner: Owner, asked: Message, topic: str) -> None:
    statement = statement_from(asked.text, topic, asked.created_at)
    if statement and (episode := owner.rows(Episode).filter(message_id=str(asked.pk), text=asked.text).first()):
        episode.text = statement  # Only for the reader. The episode keeps what was said.
        facts_learn(owner=owner, episodes=[episode])


def _tally(inquiry: Inquiry, owner: Owner, answer: Message, topic: str, *, is_asked: bool) -> None:
    if not (source := _source(answer.citations, answer.used)):
        return
    relevance, _ = Relevance.objects.get_or_create(
        respondent_id=inquiry.avatar.respondent_id, source=source, topic=topic
    )
    Tally.objects.get_or_create(relevance=relevance, end_user=owner.end_user, defaults={"asked": is_asked})
    if is_asked:
        return
    answers = Message.objects.filter(experience__mind=inquiry.avatar.mind_id, role=Message.Role.AVATAR)
    named = answers.exclude(experience__end_user__kind=EndUser.Kind.KEY).order_by("-created_at")
    rows = named.values_list("experience__end_user", "citations", "used")[:RECENT]
    askers = {user for user, citations, used in rows if _source(citations, used) == source}
    # Those who were asked had no chance to tell unasked, so they count on neither side.
    tallies = dict(relevance.tallies.values_list("end_user", "asked"))
    tellers = {user for user, was_asked in tallies.items() if not was_asked}
    relevance.tellers, relevance.askers = len(tellers), len(tellers | (askers - tallies.keys()))
    relevance.save(update_fields=["tellers", "askers"])


def _source(citations: list[dict[str, Any]], used: list[dict[str, Any]]) -> str | None:
    return citations[0]["document_id"] if citations else used[0]["insight_id"] if used else None
