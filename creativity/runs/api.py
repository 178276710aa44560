from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.serializers import user_field
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Actor
from brainhub.web.api import IdField
from brainhub.web.schema import lists
from creativity.models import Attempt, Idea, Run
from creativity.runs.selectors import adoption_of, idea_list, run_list
from creativity.runs.services import MAX_PROBLEM, idea_adopt, idea_roll_back, run_cancel, run_start


class ProblemInput(serializers.Serializer):
    problem = serializers.CharField(max_length=MAX_PROBLEM)
    user = user_field()


class IdeationQueuedSerializer(serializers.Serializer):
    job = serializers.UUIDField(source="job_id")
    run = serializers.UUIDField(source="pk")


class IdeationAttemptSerializer(serializers.ModelSerializer):
    domain = serializers.CharField(source="source.path")
    collision = serializers.FloatField(source="collision.score", allow_null=True)

    class Meta:
        model = Attempt
        fields = ["domain", "status", "collision"]


class IdeationSerializer(serializers.ModelSerializer):
    attempts = serializers.SerializerMethodField()

    class Meta:
        model = Run
        fields = ["id", "avatar", "problem", "origin", "status", "entropy", "note", "attempts", "created_at"]

    @extend_schema_field(IdeationAttemptSerializer(many=True))
    def get_attempts(self, run: Run) -> Any:
        """Outsiders are not told which other domains there are."""
        actor = self.context["actor"]
        return (
            IdeationAttemptSerializer(run.attempts.all(), many=True).data
            if actor.can(*INSIDERS) and not actor.avatar_id
            else []
        )


class IdeaSerializer(serializers.ModelSerializer):
    adoption = serializers.SerializerMethodField(help_text="Empty, `on_trial`, `active` or `rolled_back`.")

    class Meta:
        model = Idea
        fields = [
            *("id", "run", "text", "experiment", "worded_by", "domains", "mechanism", "pairs", "citations", "level"),
            *("flaw", "flaw_detail", "insight", "adoption", "created_at"),
        ]

    def get_adoption(self, idea: Idea) -> str:
        return adoption_of(idea)


class IdeaListFilter(serializers.Serializer):
    run = IdField(required=False)
    insight = IdField(required=False, help_text="Finds the idea that an insight came from.")


class AvatarIdeas(Endpoint):
    @lists(IdeaSerializer, filters=IdeaListFilter)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """Its ideas, newest first. One that was dropped has a `flaw`."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        ideas = idea_list(actor=self.actor).filter(run__avatar=avatar, **self.valid(IdeaListFilter))
        return self.page(ideas, IdeaSerializer, order="-created_at")

    @extend_schema(request=ProblemInput, responses={202: IdeationQueuedSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Look for ideas. The job's result has `ideas`, `dropped`, and a `note` where there are none."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        run = run_start(actor=self.actor, avatar=avatar, **self.valid(ProblemInput))
        return self.reply(run, IdeationQueuedSerializer, status=202)


def _with_attempts(actor: Actor) -> QuerySet[Run]:
    return run_list(actor=actor).prefetch_related("attempts__source", "attempts__collision")


class Ideations(Endpoint):
    @lists(IdeationSerializer)
    def get(self, request: Request) -> Response:
        """Searches for ideas, newest first."""
        return self.page(_with_attempts(self.actor), IdeationSerializer, order="-created_at")


class IdeationDetail(Endpoint):
    @extend_schema(responses=IdeationSerializer)
    def get(self, request: Request, ideation_id: UUID) -> Response:
        """A search for ideas, and how far it has come."""
        return self.reply(get_object_or_404(_with_attempts(self.actor), pk=ideation_id), IdeationSerializer)


class IdeationCancel(Endpoint):
    @extend_schema(request=None, responses=IdeationSerializer)
    def post(self, request: Request, ideation_id: UUID) -> Response:
        """Stop a search for ideas."""
        runs = run_list(actor=self.actor)
        run_cancel(actor=self.actor, run=get_object_or_404(runs, pk=ideation_id))
        return self.reply(_with_attempts(self.actor).get(pk=ideation_id), IdeationSerializer)


class IdeaEndpoint(Endpoint):
    def idea(self, idea_id: UUID) -> Idea:
        return get_object_or_404(idea_list(actor=self.actor), pk=idea_id)


class IdeaDetail(IdeaEndpoint):
    @extend_schema(responses=IdeaSerializer)
    def get(self, request: Request, idea_id: UUID) -> Response:
        """An idea with its citations."""
        return self.reply(self.idea(idea_id), IdeaSerializer)


class IdeaAdopt(IdeaEndpoint):
    @extend_schema(request=None, responses=IdeaSerializer)
    def post(self, request: Request, idea_id: UUID) -> Response:
        """Make it the avatar's answer to its problem, on trial."""
        idea_adopt(actor=self.actor, idea=self.idea(idea_id))
        return self.reply(self.idea(idea_id), IdeaSerializer)


class IdeaRollback(IdeaEndpoint):
    @extend_schema(request=None, responses=IdeaSerializer)
    def post(self, request: Request, idea_id: UUID) -> Response:
        """Take back the adoption of an idea."""
        idea_roll_back(actor=self.actor, idea=self.idea(idea_id))
        return self.reply(self.idea(idea_id), IdeaSerializer)
