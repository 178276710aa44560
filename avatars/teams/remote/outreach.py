"""A team's dealings with its outside agents, over one answer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID, uuid4

from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.answering.skills import refusal
from avatars.chat.models import Message
from avatars.teams.envelopes import Envelope, Hearsay
from avatars.teams.models import Agent, AgentThread
from avatars.teams.remote.wording import fault_text
from brainhub.brain.models import Experience
from brainhub.net import FetchError, PrivateAddress, Unreachable
from brainhub.providers.sealing import unseal

CALL_SECONDS = 15.0
ANSWER_SECONDS = 25.0  # For all calls together.
MOST_AT_ONCE = 8  # Calls to one agent. This ends a loop that passes through other software.
MOST_RELAYS = 3
RELAYED = "via-teams:"
CONFIDENCE = 0.5  # An agent states none, and shows no evidence.
Status = Experience.Status


@dataclass
class Outreach:
    inquiry: Inquiry
    spent: float = 0
    failures: dict[UUID, str] = field(default_factory=dict)  # One that has failed is not waited for again.
    heard: dict[UUID, Hearsay] = field(default_factory=dict)

    @cached_property
    def agents(self) -> dict[UUID, Agent]:
        seated = Agent.objects.filter(seats__team=self.inquiry.avatar.pk).order_by("seats__pk")
        return {each.pk: each for each in seated}

    @cached_property
    def awaited(self) -> UUID | None:
        """The agent whose question this message replies to. A new question is no reply."""
        last = self.inquiry.last_answer
        if not last or self.inquiry.said.rstrip().endswith(("?", "？")):
            return None
        return next((pk for pk, each in self._threads.items() if each.asked_in_id == last.pk), None)

    def ask(self, agent_id: UUID, inquiry: Inquiry, *, kind: str) -> Envelope:
        """`inquiry` is the team's own, or that of a part of it, which its boundaries have not yet seen."""
        agent, began = self.agents[agent_id], time.monotonic()
        with inquiry.in_its_language():
            who = _("%(name)s (outside agent)") % {"name": agent.name}
        if refused := refusal(inquiry):
            return Envelope(kind, inquiry.question, result=refused)
        if not (obstacle := self._obstacle(agent)):
            with _slot(agent) as is_free:
                result = self._hear(agent, inquiry, who) if is_free else _silence(_("The agent is busy."))
        else:
            result = _silence(obstacle)
        self.spent += (seconds := time.monotonic() - began)
        return Envelope(kind, inquiry.question, who, result=result, seconds=seconds)

    def is_quoted_in(self, result: Candidate) -> bool:
        return any(each.words in result.text for each in self.heard.values())

    def keep(self, result: Candidate, answer: Message) -> None:
        """Called as the answer is recorded, which may be the team's `result` or something that outranked it."""
        is_told = answer.reason == result.reason
        if is_told and self.is_quoted_in(result):
            Experience.objects.filter(pk=answer.pk).update(reply="")  # The brain learns from experiences.
        # Locked, since an agent may have been removed while it was answering.
        for agent in Agent.objects.filter(pk__in=self.heard).order_by("pk").select_for_update(no_key=True):
            thread, asks = self._threads[agent.pk], self.heard[agent.pk].status == Status.ASKING
            is_put = is_told and asks and self.heard[agent.pk].words in result.text
            fields = {
                "context_id": thread.context_id,
                "task_id": thread.task_id,
                "asked_in": answer if is_put else None,
            }
            AgentThread.objects.update_or_create(agent=agent, conversation_id=answer.conversation_id, defaults=fields)

    def _obstacle(self, agent: Agent) -> str:
        team_id = self.inquiry.avatar.pk
        if team_id.hex in self._relays or len(self._relays) >= MOST_RELAYS or str(team_id) in agent.endpoint:
            return _("The agent was not asked, so that the question does not go round in a circle.")
        if self.spent >= ANSWER_SECONDS:
            return _("The agent was not asked, since others had used up the time.")
        return self.failures.get(agent.pk, "")

    @sensitive_variables("key")
    def _hear(self, agent: Agent, inquiry: Inquiry, who: str) -> Candidate:
        from avatars.teams.remote import wire

        if (key := unseal(agent.sealed_key, url=agent.url)) is None:
            return _silence(_("The agent's key can no longer be read. An admin must enter it again."))
        thread, is_reply = self._threads.get(agent.pk) or AgentThread(), agent.pk == self.awaited
        try:
            reply = wire.send(
                agent,
                inquiry.said if is_reply else inquiry.question,
                key=key,
                user=self._pseudonym(agent),
                context_id=thread.context_id,
                task_id=thread.task_id if is_reply else "",
                seconds=min(CALL_SECONDS, ANSWER_SECONDS - self.spent),
            )
        except FetchError as error:
            if thread.pk:
                thread.delete()  # The agent may have forgotten it, and would refuse it for ever.
            self.failures[agent.pk] = fault_text(Unreachable() if isinstance(error, PrivateAddress) else error)
            return _silence(self.failures[agent.pk])
        if not reply.text:
            return _silence(_("The agent gave no answer."))
        thread.context_id, thread.task_id = reply.context_id, reply.task_id
        self._threads[agent.pk] = thread
        with inquiry.in_its_language():
            text = _("%(name)s says: %(text)s") % {"name": who, "text": reply.text}
        reason = _("These are an outside agent's words. Nothing here has checked them.")
        status = Status.ASKING if reply.task_id else Status.ANSWERED
        self.heard[agent.pk] = Hearsay(
            text, CONFIDENCE, reason, status, is_final=True, words=reply.text, origin=agent.endpoint
        )
        return self.heard[agent.pk]

    @cached_property
    def _threads(self) -> dict[UUID, AgentThread]:
        if not (self.agents and (owner := self.inquiry.owner)):
            return {}
        threads = AgentThread.objects.filter(conversation=owner.conversation_id, agent__in=self.agents)
        return {each.agent_id: each for each in threads}

    @cached_property
    def _relays(self) -> list[str]:
        """The teams that have passed this question on, as the last of them named its user."""
        name = self.inquiry.owner.end_user.name if self.inquiry.owner else ""
        return name.split(":")[1:-1] if name.startswith(RELAYED) else []

    def _pseudonym(self, agent: Agent) -> str:
        """Keeps conversations apart in another Brainhub's memory, and tells it which teams are waiting."""
        conversation = self.inquiry.owner.conversation_id if self.inquiry.owner else None
        token = salted_hmac("brainhub.teams.agent", f"{agent.pk} {conversation or uuid4()}", algorithm="sha256")
        relays = [each for each in self._relays if each.isascii() and each.isalnum()]
        return RELAYED + ":".join([*relays, self.inquiry.avatar.pk.hex, token.hexdigest()[:32]])


def _silence(reason: str) -> Candidate:
    return Candidate(reason, 0, reason, Status.UNKNOWN)


@contextmanager
def _slot(agent: Agent) -> Iterator[bool]:
    names = (f"agent-call:{agent.pk}:{number}" for number in range(MOST_AT_ONCE))
    taken = next((name for name in names if cache.add(name, 1, timeout=2 * ANSWER_SECONDS)), None)
    try:
        yield taken is not None
    finally:
        if taken:
            cache.delete(taken)
