"""Puts a question to one member, by the steps of the answer path, with nothing recorded."""

import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from uuid import UUID

from django.shortcuts import get_object_or_404

from avatars.chat.answering.consulting import listen, red_flag
from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.answering.path import opinion
from avatars.memory.owners import Owner
from avatars.profiles.models import Avatar
from avatars.teams.envelopes import Envelope
from avatars.teams.models import Agent, Team
from avatars.teams.remote.outreach import Outreach
from avatars.teams.remote.placing import agents_placed
from avatars.teams.roster import Roster, roster_of
from brainhub.brain.models import Experience


@dataclass
class Meeting:
    """A team at work on one inquiry."""

    team: Team
    inquiry: Inquiry
    outreach: Outreach | None = None  # Without it, the team's outside agents take no part.
    heard_by: set[UUID] = field(default_factory=set)

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.team.pk)

    @property
    def agents(self) -> dict[UUID, Agent]:
        return self.outreach.agents if self.outreach else {}

    @property
    def names(self) -> dict[UUID, str]:
        """Of the avatars, and then of the outside agents."""
        return self.roster.names | {pk: agent.name for pk, agent in self.agents.items()}

    def about(self, question: str, *, with_agents: bool = True) -> "Meeting":
        """For a part of the request."""
        asked = self.inquiry
        part = Meeting(self.team, Inquiry(asked.avatar, question, public=asked.public, owner=asked.owner))
        part.outreach = self.outreach if with_agents else None
        part.roster = self.roster
        return part

    def best_placed(self) -> tuple[list[UUID], list[UUID]]:
        leaders, others = self.roster.best_placed(self.inquiry)
        fitting, near = agents_placed(self.agents.values(), self.inquiry)
        return [*leaders, *fitting], [*others, *near]

    def ranking(self) -> list[UUID]:
        """Every member, the best placed first."""
        leaders, others = self.best_placed()
        return list(dict.fromkeys([*leaders, *others, *self.names]))

    def ask(self, member_id: UUID, *, kind: str = "answer", **constraints: object) -> Envelope:
        if self.outreach and member_id in self.agents:
            return self.outreach.ask(member_id, self.inquiry, kind=kind)
        began, own = time.monotonic(), self._put_to(member_id)
        result = replace(opinion(own), speaker=own)
        return Envelope(kind, own.question, own.avatar.name, constraints, result, seconds=time.monotonic() - began)

    def alarm(self) -> Envelope | None:
        """The red flag of a member whom the pattern did not ask."""
        for member_id in dict.fromkeys([*self.roster.by_findings(self.inquiry), self.holder]):
            if member_id and member_id not in self.heard_by and (practice := (own := self._put_to(member_id)).practice):
                listen(own, practice)
                if flag := red_flag(own):
                    return Envelope("answer", own.question, own.avatar.name, result=replace(flag, speaker=own))
        return None

    def _put_to(self, member_id: UUID) -> Inquiry:
        asked = self.inquiry
        self.heard_by.add(member_id)
        member = get_object_or_404(Avatar.objects.select_related("mind__domain"), pk=member_id)
        own = Inquiry(member, asked.question, public=asked.public, owner=self._owner(member), turn=asked.turn)
        own.vector = asked.vector
        # A consultation's findings stay with the member who gathered them, unless the team shares its context.
        if self.team.shares_context or member_id == self.holder:
            own.last_interview, own.last_status = asked.last_interview, asked.last_status
        return own

    @property
    def holder(self) -> UUID | None:
        """The member who gave the conversation's last answer."""
        last = self.inquiry.last_answer
        return (
            last.experience.mind_id
            if last and last.experience and last.experience.mind_id in self.roster.names
            else None
        )

    @property
    def awaited(self) -> UUID | None:
        """The member or agent who asked a question, to which this may be the reply."""
        if self.outreach and self.outreach.awaited:
            return self.outreach.awaited
        return self.holder if self.inquiry.last_status == Experience.Status.ASKING else None

    def _owner(self, member: Avatar) -> Owner | None:
        owner = self.inquiry.owner
        return Owner.of(owner.end_user, member, owner.conversation_id) if owner else None
