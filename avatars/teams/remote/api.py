from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.teams.models import Agent
from avatars.teams.remote.selectors import agent_list
from avatars.teams.remote.services import MAX_KEY, agent_remove, agent_save
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class AgentInput(serializers.Serializer):
    url = serializers.CharField(max_length=500, help_text="The agent's address, or its card's, which ends in `.json`.")
    key = serializers.CharField(
        max_length=MAX_KEY,
        required=False,
        allow_blank=True,
        help_text="Sent as a bearer token. Left out, the saved key is kept for the same `url`. Empty, it is removed.",
    )


class AgentSkillSerializer(serializers.Serializer):
    name = serializers.CharField(allow_blank=True)
    description = serializers.CharField(allow_blank=True)
    examples = serializers.ListField(child=serializers.CharField())


class AgentSerializer(serializers.ModelSerializer):
    skills = AgentSkillSerializer(many=True)
    has_key = serializers.BooleanField()

    class Meta:
        model = Agent
        fields = ["id", "url", "name", "description", "skills", "endpoint", "has_key", "created_at"]


class Agents(Endpoint):
    @lists(AgentSerializer)
    def get(self, request: Request) -> Response:
        """The outside agents that teams may ask."""
        return self.page(agent_list(actor=self.actor), AgentSerializer)

    @extend_schema(request=AgentInput, responses={201: AgentSerializer})
    def post(self, request: Request) -> Response:
        """Add an outside A2A agent by reading its card. It joins a team through the team's `agents`."""
        return self.reply(agent_save(actor=self.actor, **self.valid(AgentInput)), AgentSerializer, status=201)


class AgentDetail(Endpoint):
    def agent(self, agent_id: UUID) -> Agent:
        return get_object_or_404(agent_list(actor=self.actor), pk=agent_id)

    @extend_schema(responses=AgentSerializer)
    def get(self, request: Request, agent_id: UUID) -> Response:
        """An outside agent."""
        return self.reply(self.agent(agent_id), AgentSerializer)

    @extend_schema(request=AgentInput, responses=AgentSerializer)
    def patch(self, request: Request, agent_id: UUID) -> Response:
        """Read the card again, whether or not the address or key changes."""
        agent = agent_save(actor=self.actor, agent=self.agent(agent_id), **self.valid(AgentInput, partial=True))
        return self.reply(agent, AgentSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, agent_id: UUID) -> Response:
        """Remove an agent from the workspace and its teams, with its key."""
        agent_remove(actor=self.actor, agent=self.agent(agent_id))
        return Response(status=204)
