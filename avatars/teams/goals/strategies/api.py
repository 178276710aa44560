from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.selectors import avatar_get
from avatars.teams.goals.strategies import services
from avatars.teams.goals.strategies.frames import unnumbered
from avatars.teams.goals.strategies.selectors import frame_of, strategy_list
from brainhub.brain.models import Holding
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class StrategyInput(serializers.Serializer):
    problem = serializers.CharField(max_length=services.MAX_PROBLEM, help_text="Its kind, with X for the subject.")
    text = serializers.CharField(max_length=services.MAX_WORDS, help_text="The steps, in plain words.")


class WorkedExample(serializers.Serializer):
    problem = serializers.CharField(max_length=services.MAX_PROBLEM)
    steps = serializers.ListField(child=serializers.CharField(), max_length=services.MAX_STEPS)


class WorkedExamples(serializers.Serializer):
    examples = serializers.ListField(child=WorkedExample(), max_length=services.MAX_EXAMPLES)


class StrategySerializer(serializers.Serializer):
    id = serializers.UUIDField(source="insight_id", help_text="That of the skill.")
    name = serializers.CharField(source="version.name")
    problems = serializers.SerializerMethodField()
    steps = serializers.SerializerMethodField()
    learned = serializers.ChoiceField(services.Way.choices, source="version.body.strategy")
    version = serializers.IntegerField(source="version.number")
    own = serializers.BooleanField(source="is_own")

    def get_problems(self, holding: Holding) -> list[str]:
        return [frame_of(each.text) for each in holding.examples.all() if each.positive]

    def get_steps(self, holding: Holding) -> list[str]:
        return unnumbered(holding.version.text)


class Strategies(Endpoint):
    @lists(StrategySerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """An avatar's strategies for reaching goals."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.page(strategy_list(actor=self.actor, avatar=avatar), StrategySerializer)

    @extend_schema(request=StrategyInput, responses={201: StrategySerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Tell a strategy in plain words."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        told = services.strategy_tell(actor=self.actor, avatar=avatar, **self.valid(StrategyInput))
        return self.reply(told, StrategySerializer, status=201)


class StrategyExamples(Endpoint):
    @extend_schema(request=WorkedExamples, responses={201: StrategySerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """Have a strategy generalised from two or more worked examples."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        observed = services.strategy_observe(actor=self.actor, avatar=avatar, **self.valid(WorkedExamples))
        return self.reply(observed, StrategySerializer, status=201)
