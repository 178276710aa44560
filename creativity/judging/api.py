from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from creativity.judging import services
from creativity.judging.selectors import ballot_next, scores_get
from creativity.judging.statistics import MARKS


class RaterInput(serializers.Serializer):
    user = serializers.CharField(required=False, max_length=255, help_text="Your name for the person who rates.")


class BallotFilter(RaterInput):
    after = serializers.CharField(required=False, max_length=64, help_text="A ticket to skip for now.")


class BallotSerializer(serializers.Serializer):
    ticket = serializers.CharField(help_text="Stands for the idea, for this rater only.")
    problem = serializers.CharField()
    text = serializers.CharField()


class NextBallotSerializer(serializers.Serializer):
    idea = BallotSerializer(allow_null=True)
    left = serializers.IntegerField()


class MarksSerializer(serializers.Serializer):
    novelty = serializers.IntegerField(min_value=MARKS[0], max_value=MARKS[-1])
    usefulness = serializers.IntegerField(min_value=MARKS[0], max_value=MARKS[-1])
    feasibility = serializers.IntegerField(min_value=MARKS[0], max_value=MARKS[-1])


class RatingInput(RaterInput, MarksSerializer):
    ticket = serializers.CharField(max_length=64)


class MethodScoreSerializer(serializers.Serializer):
    rated = serializers.IntegerField(help_text="Ideas with at least one rating.")
    ratings = serializers.IntegerField()
    passed = serializers.IntegerField(help_text="Ideas whose mean marks are all 3 or more.")
    share = serializers.FloatField(allow_null=True)
    interval = serializers.ListField(child=serializers.FloatField(), allow_null=True, help_text="Wilson's, at 95%.")
    kappa = serializers.FloatField(allow_null=True)
    diversity = serializers.FloatField(allow_null=True)
    score = serializers.FloatField(allow_null=True, help_text="The harmonic mean of share, kappa and diversity.")


class PanelSerializer(serializers.Serializer):
    model = serializers.CharField(help_text="Empty for people.")
    methods = serializers.DictField(child=MethodScoreSerializer(), help_text="`collision`, `single` and `random`.")


class IdeaScoresSerializer(serializers.Serializer):
    people = PanelSerializer()
    models = PanelSerializer(many=True)
    potential = serializers.FloatField(allow_null=True)
    pairs = serializers.IntegerField(help_text="The pairs of domains that the potential is summed over.")


class NextBallot(Endpoint):
    @extend_schema(parameters=[BallotFilter], responses=NextBallotSerializer)
    def get(self, request: Request) -> Response:
        """The next idea for this rater, with nothing that tells how it was made."""
        ballot, left = ballot_next(actor=self.actor, **self.valid(BallotFilter))
        return self.reply({"idea": ballot, "left": left}, NextBallotSerializer)


class Ratings(Endpoint):
    @extend_schema(request=RatingInput, responses={201: MarksSerializer})
    def post(self, request: Request) -> Response:
        """Rate an idea. A rating is final."""
        return self.reply(services.rating_give(actor=self.actor, **self.valid(RatingInput)), MarksSerializer, 201)


class ModelRatings(Endpoint):
    @extend_schema(request=None, responses={202: JobStartedSerializer})
    def post(self, request: Request) -> Response:
        """Have the language model rate what it has not rated yet. The job's result is `{rated, unusable}`."""
        return job_started(services.model_ratings_request(actor=self.actor))


class IdeaScores(Endpoint):
    @extend_schema(responses=IdeaScoresSerializer)
    def get(self, request: Request) -> Response:
        """How ideas fare against their controls. A figure that is undefined is null."""
        return self.reply(scores_get(actor=self.actor), IdeaScoresSerializer)
