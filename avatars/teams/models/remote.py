from django.db import models

from avatars.chat.models import Conversation, Message
from avatars.teams.models.teams import Team
from brainhub.tenants.models import Record, TenantModel


class Agent(Record):
    """An agent elsewhere that speaks A2A. All but its address and key are from its card, as that was last read."""

    url = models.CharField(max_length=500)
    sealed_key = models.TextField(blank=True)
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True)
    skills = models.JSONField(default=list)
    endpoint = models.CharField(max_length=2000)
    binding = models.CharField(max_length=16)
    protocol_version = models.CharField(max_length=16, blank=True)
    remote_tenant = models.CharField(max_length=200, blank=True)
    teams: models.ManyToManyField = models.ManyToManyField(Team, through="AgentSeat", related_name="agents")

    def __str__(self) -> str:
        return self.name

    @property
    def has_key(self) -> bool:
        return bool(self.sealed_key)


class AgentSeat(TenantModel):
    team = models.ForeignKey(Team, models.CASCADE, related_name="agent_seats")
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="seats")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "agent"], name="one_agent_seat")]


class AgentThread(TenantModel):
    """The agent's own names for one conversation, and for the task in which it awaits a reply."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="threads")
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    context_id = models.TextField(blank=True)
    task_id = models.TextField(blank=True)
    asked_in = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")  # It put the agent's question.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["conversation", "agent"], name="one_agent_thread")]
