from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.events.models import Job
from brainhub.events.selectors import entry_list, job_list
from brainhub.tenants.access import Endpoint
from brainhub.tenants.models import JournalEntry
from brainhub.web.schema import lists


class JobSerializer(serializers.ModelSerializer):
    error = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = ["id", "kind", "status", "progress", "result", "error", "created_at", "finished_at"]

    def get_error(self, job: Job) -> str | None:
        return job.error or None


class JobStartedSerializer(serializers.Serializer):
    job = serializers.UUIDField(source="pk")


def job_started(job: Job) -> Response:
    return Response(JobStartedSerializer(job).data, status=202)


class EntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = JournalEntry
        fields = ["position", "kind", "subject", "data", "user", "key", "created_at"]


class EntryFilter(serializers.Serializer):
    after = serializers.IntegerField(required=False, min_value=0, help_text="The last position already seen.")
    kind = serializers.CharField(required=False, help_text="Such as `document.ready`, or `document`.")


class Jobs(Endpoint):
    @lists(JobSerializer)
    def get(self, request: Request) -> Response:
        """Jobs, newest first."""
        return self.page(job_list(actor=self.actor), JobSerializer, order="-created_at")


class JobDetail(Endpoint):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, job_id: UUID) -> Response:
        """How far a job has come, and its result."""
        return Response(JobSerializer(get_object_or_404(job_list(actor=self.actor), pk=job_id)).data)


class Journal(Endpoint):
    @lists(EntrySerializer, filters=EntryFilter)
    def get(self, request: Request) -> Response:
        """Every change, in commit order."""
        return self.page(entry_list(actor=self.actor, **self.valid(EntryFilter)), EntrySerializer, order="position")
