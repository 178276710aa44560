"""How a team answers: in chat as a provider of candidates, and for a goal's questions."""

import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.utils import timezone

from avatars.chat.answering.choosing import CONSULTATION
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.answering.path import opinion
from avatars.chat.inbox import notices
from avatars.chat.models import Handoff, Message
from avatars.profiles.models import Avatar
from avatars.teams.envelopes import Envelope
from avatars.teams.members import Meeting
from avatars.teams.models import Goal, Step, Team
from avatars.teams.patterns import PATTERNS
from avatars.teams.remote.outreach import Outreach
from brainhub.brain.models import Experience

Status = Experience.Status
LAST_RESORT = -2  # Its precedence: below whatever else the team's own avatar has to say.


def from_team(inquiry: Inquiry) -> Iterator[Candidate]:
    if not inquiry.avatar.is_team:
        return
    tree = _convene(inquiry, outreach := Outreach(inquiry))
    if not (result := tree.result):
        return
    for each in _walk(tree):
        if each.who:
            inquiry.note("gather", f"{each.who}: {each.result.reason if each.result else ''}")
    inquiry.trace += result.speaker.trace if result.speaker else []
    inquiry.afterwards.append(partial(_keep, inquiry.avatar, tree))
    if outreach.heard:
        inquiry.afterwards.append(partial(outreach.keep, result))
    if result.status != Status.UNKNOWN:
        is_courtesy = not (result.used or result.citations or result.advice or result.stances)
        least = CONSULTATION if not is_courtesy else 0 if outreach.is_quoted_in(result) else -1
        yield replace(result, precedence=max(result.precedence, least))
    elif inquiry.awaits_person:
        yield replace(result, precedence=LAST_RESORT)
    else:
        with inquiry.in_its_language():
            text = f"{result.text}\n\n{notices.outlook(respondent_id=inquiry.avatar.respondent_id)}"
        yield replace(result, text=text, precedence=LAST_RESORT, hands_off=Handoff.Reason.UNCLAIMED)


def consult(avatar: Avatar, question: str) -> Envelope:
    """What an avatar or a team would tell a member of the workspace. Nothing is recorded, and no model words it."""
    inquiry = Inquiry(avatar, question)
    result = opinion(inquiry)
    if not avatar.is_team or result.status != Status.UNKNOWN:
        return Envelope("answer", question, avatar.name, result=result)
    tree = _convene(inquiry)  # With no outside agents: a goal's questions may be made from documents.
    return replace(
        tree, who=", ".join(dict.fromkeys(each.who for each in _walk(tree) if each.who and each.is_answered))
    )


def _convene(inquiry: Inquiry, outreach: Outreach | None = None) -> Envelope:
    began, team = time.monotonic(), Team.objects.get(pk=inquiry.avatar.pk)
    pattern = Team.Pattern.ROUTE if outreach and outreach.awaited else team.pattern  # A reply is for the one who asked.
    tree = PATTERNS[pattern](meeting := Meeting(team, inquiry, outreach))
    if not (tree.result and tree.result.status == Status.HANDED_OFF) and (alarm := meeting.alarm()):
        tree = replace(tree, result=alarm.result, parts=[*tree.parts, alarm])
    return replace(tree, seconds=time.monotonic() - began)


def _walk(envelope: Envelope) -> Iterator[Envelope]:
    yield envelope
    for part in envelope.parts:
        yield from _walk(part)


def _keep(front: Avatar, tree: Envelope, answer: Message) -> None:
    """The tree of who did what. It goes with its answer."""
    goal = Goal(avatar=front, end_user=answer.conversation.end_user, answer=answer, kind=Goal.Kind.ASK, text=tree.task)
    steps, now = list[Step](), timezone.now()

    def add(envelope: Envelope, parent: Step | None) -> None:
        step = Step(
            goal=goal,
            parent=parent,
            kind=envelope.kind,
            status=Step.Status.FAILED
            if envelope.result and envelope.result.status == Status.UNKNOWN
            else Step.Status.DONE,
            who=envelope.who or front.name,
            task=envelope.task,
            constraints=envelope.constraints,
            evidence=envelope.evidence,
            result=envelope.text,
            seconds=envelope.seconds,
            created_at=now + timedelta(microseconds=len(steps)),
        )
        steps.append(step)
        for part in envelope.parts:
            add(part, step)

    add(tree, None)
    goal.status = Goal.Status.FAILED if steps[0].status == Step.Status.FAILED else Goal.Status.DONE
    goal.steps_taken, goal.seconds, goal.result = (
        len(steps),
        tree.seconds,
        {"text": tree.text, "citations": tree.evidence},
    )
    goal.save(force_insert=True)
    Step.objects.bulk_create(steps)
