from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.expertise.models import Training
from avatars.expertise.training.selectors import training_get, training_list, trainings_compare
from avatars.expertise.training.services import training_request, training_restore
from avatars.profiles.selectors import avatar_get
from brainhub.events.api import JobStartedSerializer, job_started
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class TrainingSerializer(serializers.ModelSerializer):
    in_use = serializers.BooleanField()

    class Meta:
        model = Training
        fields = ["id", "number", "in_use", "rule_count", "case_count", "expert", "pooled", "measures", "created_at"]


class WholeTrainingSerializer(TrainingSerializer):
    class Meta(TrainingSerializer.Meta):
        fields = [*TrainingSerializer.Meta.fields, "rules", "shared_rules"]


class ComparisonSerializer(serializers.Serializer):
    before = TrainingSerializer()
    after = TrainingSerializer()
    rules_added = serializers.ListField(child=serializers.CharField())
    rules_removed = serializers.ListField(child=serializers.CharField())
    cases_added = serializers.ListField(child=serializers.CharField())
    cases_removed = serializers.ListField(child=serializers.CharField())
    findings_changed = serializers.ListField(child=serializers.CharField())


class Trainings(Endpoint):
    @lists(TrainingSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The versions of the avatar's model, newest first. `measures` is null until they have been taken."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        return self.page(training_list(actor=self.actor, avatar=avatar), TrainingSerializer, order="-number")

    @extend_schema(request=None, responses={202: JobStartedSerializer})
    def post(self, request: Request, avatar_id: UUID) -> Response:
        """A job that is done once the model is up to date. Every change of rules or cases queues one by itself."""
        return job_started(training_request(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id)))


class TrainingEndpoint(Endpoint):
    def training(self, avatar_id: UUID, number: int) -> Training:
        return training_get(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id), number=number)


class TrainingDetail(TrainingEndpoint):
    @extend_schema(responses=WholeTrainingSerializer)
    def get(self, request: Request, avatar_id: UUID, number: int) -> Response:
        """One version of the model, with its measures."""
        return self.reply(self.training(avatar_id, number), WholeTrainingSerializer)


class TrainingComparison(TrainingEndpoint):
    @extend_schema(responses=ComparisonSerializer)
    def get(self, request: Request, avatar_id: UUID, number: int, other: int) -> Response:
        """What changed from one version to the other."""
        comparison = trainings_compare(self.training(avatar_id, number), self.training(avatar_id, other))
        return self.reply(comparison, ComparisonSerializer)


class TrainingRestore(TrainingEndpoint):
    @extend_schema(request=None, responses=TrainingSerializer)
    def post(self, request: Request, avatar_id: UUID, number: int) -> Response:
        """Bring back a version with its rules, findings and cases. In force when it returns."""
        training_restore(actor=self.actor, avatar=avatar_get(actor=self.actor, avatar_id=avatar_id), number=number)
        return self.reply(self.training(avatar_id, number), TrainingSerializer)
