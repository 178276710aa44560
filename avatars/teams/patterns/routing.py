"""The best-placed member answers, or hands the request on."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import URGENT, choose
from avatars.chat.answering.inquiry import Candidate
from avatars.teams.envelopes import Envelope, Hearsay
from avatars.teams.members import Meeting
from brainhub.brain.models import Experience
from brainhub.language.text import normalize

Status = Experience.Status


def route(meeting: Meeting) -> Envelope:
    """Nobody is asked twice, and no more members than the budget allows, so a circle of hand-offs ends."""
    leaders, others = meeting.best_placed()
    if meeting.awaited:
        leaders, others = [meeting.awaited], [*leaders, *others]
    if not leaders and len(meeting.names) <= meeting.team.budget:
        others += meeting.names
    visited: dict[UUID, Envelope] = {}
    turn = leaders[: meeting.team.budget] or others[:1]
    while turn:
        summary = _summary(visited)
        visited |= {member: meeting.ask(member, **summary) for member in turn}
        results = [result for member in turn if (result := visited[member].result) and result.status != Status.UNKNOWN]
        best = _best(results)
        named = _named(best, meeting.names) if best else None
        if best and not named:
            return Envelope("route", meeting.inquiry.question, result=best, parts=list(visited.values()))
        waiting = [member for member in (named, *others) if member and member not in visited]
        turn = waiting[:1] if len(visited) < meeting.team.budget else []
    return Envelope(
        "route", meeting.inquiry.question, result=nobody(meeting, list(visited.values())), parts=list(visited.values())
    )


def nobody(meeting: Meeting, asked: list[Envelope]) -> Candidate:
    """The gap is the best-placed member's, so that its expert sees it."""
    with meeting.inquiry.in_its_language():
        text = _("I don't know. Nobody in this team can answer that.")
    speaker = asked[0].result.speaker if asked and asked[0].result else None
    return Candidate(text, 0, _("No member of the team would take the question."), Status.UNKNOWN, speaker=speaker)


def _best(results: list[Candidate]) -> Candidate | None:
    """A boundary is not got round by asking someone else."""
    guarded = [each for each in results if each.precedence == URGENT] or [
        r for r in results if r.status == Status.REFUSED
    ]
    return guarded[0] if guarded else choose([replace(each, weak=False) for each in results])


def _named(result: Candidate, names: Mapping[UUID, str]) -> UUID | None:
    """A taught reply or a boundary's hands off by naming a colleague, as in "@Billing". Others' words cannot."""
    is_foreign = result.citations or isinstance(result, Hearsay)
    said = "" if is_foreign or result.status == Status.HANDED_OFF else normalize(result.text)
    fitting = [member for member, name in names.items() if f"@{normalize(name)}" in said] if "@" in said else []
    return max(fitting, key=lambda member: len(names[member]), default=None)


def _summary(visited: Mapping[UUID, Envelope]) -> dict[str, str]:
    return {"summary": "\n".join(f"{each.who}: {each.text}" for each in visited.values())} if visited else {}
