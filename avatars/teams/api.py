from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.serializers import AnswerSerializer, QuestionSerializer
from avatars.chat.services import ask
from avatars.profiles.selectors import INSIDERS
from avatars.profiles.services import avatar_delete
from avatars.teams.models import Team
from avatars.teams.services import MAX_BUDGET, MAX_MEMBERS, MAX_TEAM_AGENTS, team_create, team_list, team_update
from brainhub.tenants.access import Endpoint
from brainhub.web.api import IdField
from brainhub.web.schema import lists


class TeamInput(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    pattern = serializers.ChoiceField(Team.Pattern.values)
    members = serializers.ListField(child=IdField(), max_length=MAX_MEMBERS)
    agents = serializers.ListField(
        child=IdField(), max_length=MAX_TEAM_AGENTS, required=False, help_text="Outside agents, from `/agents`."
    )
    budget = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_BUDGET, help_text="Members in a chain of hand-offs, or rounds."
    )
    shares_context = serializers.BooleanField(required=False)


class TeamSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="front.name")
    members = serializers.SerializerMethodField()
    agents = serializers.SerializerMethodField()

    class Meta:
        model = Team
        fields = ["id", "name", "pattern", "members", "agents", "budget", "shares_context", "created_at"]

    def get_members(self, team: Team) -> list[UUID]:
        return [seat.avatar_id for seat in team.seats.all()] if self.context["actor"].can(*INSIDERS) else []

    def get_agents(self, team: Team) -> list[UUID]:
        return [seat.agent_id for seat in team.agent_seats.all()] if self.context["actor"].can(*INSIDERS) else []


class TeamEndpoint(Endpoint):
    def team(self, team_id: UUID) -> Team:
        return get_object_or_404(team_list(actor=self.actor), pk=team_id)


class Teams(Endpoint):
    @lists(TeamSerializer)
    def get(self, request: Request) -> Response:
        """The workspace's teams."""
        return self.page(team_list(actor=self.actor).prefetch_related("seats", "agent_seats"), TeamSerializer)

    @extend_schema(request=TeamInput, responses={201: TeamSerializer})
    def post(self, request: Request) -> Response:
        """Create a team. Its id also works wherever an avatar's does."""
        return self.reply(team_create(actor=self.actor, **self.valid(TeamInput)), TeamSerializer, status=201)


class TeamDetail(TeamEndpoint):
    @extend_schema(responses=TeamSerializer)
    def get(self, request: Request, team_id: UUID) -> Response:
        """A team with its members."""
        return self.reply(self.team(team_id), TeamSerializer)

    @extend_schema(request=TeamInput, responses=TeamSerializer)
    def patch(self, request: Request, team_id: UUID) -> Response:
        """Change a team's name, pattern, members or budget."""
        team = self.team(team_id)
        return self.reply(
            team_update(actor=self.actor, team=team, **self.valid(TeamInput, partial=True)), TeamSerializer
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, team_id: UUID) -> Response:
        """Delete a team with its conversations and goals. Its members stay."""
        avatar_delete(actor=self.actor, avatar=self.team(team_id).front)
        return Response(status=204)


class TeamAsk(TeamEndpoint):
    @extend_schema(request=QuestionSerializer, responses=AnswerSerializer)
    def post(self, request: Request, team_id: UUID) -> Response:
        """Ask a team. The answer's `avatar` is the member who answered."""
        front = self.team(team_id).front
        return self.reply(ask(actor=self.actor, avatar=front, **self.valid(QuestionSerializer)), AnswerSerializer)
