from uuid import UUID

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.serializers import CitationSerializer
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get
from avatars.teams.forms import KINDS, MAX_LENGTH, MIN_LENGTH, goal_arguments
from avatars.teams.goals import services
from avatars.teams.goals.downloads import MARKDOWN, WORD, WORD_TYPE, download_response
from avatars.teams.models import Goal, Step
from avatars.teams.services import team_list
from brainhub.tenants.access import Endpoint
from brainhub.web.api import IdField
from brainhub.web.schema import lists


def _budget(name: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=1, max_value=services.MAX_BUDGETS[name])


class GoalBudgets(serializers.Serializer):
    max_steps = _budget("max_steps")
    max_tokens = _budget("max_tokens")
    max_seconds = _budget("max_seconds")


class GoalInput(GoalBudgets):
    kind = serializers.ChoiceField([each.value for each in KINDS])
    text = serializers.CharField(max_length=services.MAX_TEXT, help_text="The topic or problem.")
    length = serializers.IntegerField(
        required=False,
        min_value=MIN_LENGTH,
        max_value=MAX_LENGTH,
        help_text="Of a piece: words, or Chinese characters.",
    )
    ask_expert = serializers.BooleanField(required=False, help_text="A study then asks you what nobody else knows.")


class GoalFilters(serializers.Serializer):
    avatar = IdField(required=False, help_text="An avatar's or a team's id.")
    kind = serializers.ChoiceField(Goal.Kind.values, required=False, help_text="`ask` is listed only when it is named.")
    status = serializers.ChoiceField(Goal.Status.values, required=False)
    answer = IdField(required=False, help_text="A team's answer, for the run behind it.")


class GoalExportQuery(serializers.Serializer):
    type = serializers.ChoiceField([MARKDOWN, WORD], default=MARKDOWN)


class GoalReplyInput(serializers.Serializer):
    reply = serializers.CharField(
        max_length=services.MAX_TEXT, allow_blank=True, help_text="Empty to pass. `yes` or `no` for an approval."
    )


class GoalSerializer(serializers.ModelSerializer):
    class Meta:
        model = Goal
        fields = [
            *("id", "avatar", "answer", "kind", "text", "options", "status", "halt", "result", "strategy"),
            *("steps_taken", "tokens", "seconds", "max_steps", "max_tokens", "max_seconds", "created_at"),
        ]
        read_only_fields = fields


class GoalStepSerializer(serializers.ModelSerializer):
    evidence = CitationSerializer(many=True, read_only=True)
    approval = serializers.BooleanField(source="state.approval", default=False, help_text="It asks for yes or no.")

    class Meta:
        model = Step
        fields = [
            *("id", "parent", "kind", "status", "who", "task", "constraints", "evidence", "result"),
            *("question", "approval", "reply", "tokens", "seconds", "created_at"),
        ]


class GoalEndpoint(Endpoint):
    def goal(self, goal_id: UUID) -> Goal:
        return get_object_or_404(services.goal_list(actor=self.actor), pk=goal_id)

    def start(self, avatar: Avatar) -> Response:
        goal = services.goal_start(actor=self.actor, avatar=avatar, **goal_arguments(self.valid(GoalInput)))
        return self.reply(goal, GoalSerializer, status=201)


class AvatarGoals(GoalEndpoint):
    @extend_schema(request=GoalInput, responses={201: GoalSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Give an avatar a goal. It runs in the background: read it until its `status` is no longer `running`."""
        return self.start(avatar_get(actor=self.actor, avatar_id=avatar_id))


class TeamGoals(GoalEndpoint):
    @extend_schema(request=GoalInput, responses={201: GoalSerializer})
    def post(self, request: Request, team_id: UUID) -> Response:
        """Give a team a goal."""
        return self.start(get_object_or_404(team_list(actor=self.actor), pk=team_id).front)


class Goals(Endpoint):
    @lists(GoalSerializer, filters=GoalFilters)
    def get(self, request: Request) -> Response:
        """The goals that this key may see."""
        goals, filters = services.goal_list(actor=self.actor), self.valid(GoalFilters)
        if not filters.keys() & {"kind", "answer"}:
            goals = goals.exclude(kind=Goal.Kind.ASK)
        return self.page(goals.filter(**filters), GoalSerializer)


class GoalDetail(GoalEndpoint):
    @extend_schema(responses=GoalSerializer)
    def get(self, request: Request, goal_id: UUID) -> Response:
        """A goal with its status and result."""
        return self.reply(self.goal(goal_id), GoalSerializer)


class GoalSteps(GoalEndpoint):
    @lists(GoalStepSerializer)
    def get(self, request: Request, goal_id: UUID) -> Response:
        """The goal's tree, oldest step first."""
        return self.page(self.goal(goal_id).steps.all(), GoalStepSerializer)


class GoalCancel(GoalEndpoint):
    @extend_schema(request=None, responses=GoalSerializer)
    def post(self, request: Request, goal_id: UUID) -> Response:
        """Cancel a goal with all its steps. Harmless to repeat."""
        return self.reply(services.goal_cancel(actor=self.actor, goal=self.goal(goal_id)), GoalSerializer)


class GoalResume(GoalEndpoint):
    @extend_schema(request=GoalBudgets, responses=GoalSerializer)
    def post(self, request: Request, goal_id: UUID) -> Response:
        """Go on after a halt. A budget that is used up and not given is doubled."""
        goal = services.goal_resume(actor=self.actor, goal=self.goal(goal_id), **self.valid(GoalBudgets))
        return self.reply(goal, GoalSerializer)


class GoalStepReply(GoalEndpoint):
    @extend_schema(request=GoalReplyInput, responses=GoalStepSerializer)
    def post(self, request: Request, goal_id: UUID, step_id: UUID) -> Response:
        """Answer a step's question, or approve its tool."""
        step = get_object_or_404(self.goal(goal_id).steps, pk=step_id)
        step = services.step_reply(actor=self.actor, step=step, **self.valid(GoalReplyInput))
        return self.reply(step, GoalStepSerializer)


class GoalExport(GoalEndpoint):
    @extend_schema(
        parameters=[GoalExportQuery],
        responses={(200, "text/markdown"): OpenApiTypes.STR, (200, WORD_TYPE): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, goal_id: UUID) -> FileResponse:
        """The result of a goal that is done, with its sources."""
        return download_response(self.goal(goal_id), file_type=self.valid(GoalExportQuery)["type"])
