from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.events.audit.exports import audit_csv
from brainhub.events.audit.selectors import audit_list
from brainhub.tenants.access import Endpoint
from brainhub.tenants.models import JournalEntry
from brainhub.web.schema import lists


class AuditEntrySerializer(serializers.ModelSerializer):
    user_email = serializers.CharField(source="user.email", allow_null=True, read_only=True)
    key_name = serializers.CharField(source="key.name", allow_null=True, read_only=True)

    class Meta:
        model = JournalEntry
        fields = ["kind", "subject", "data", "user", "user_email", "key", "key_name", "created_at"]


class AuditFilter(serializers.Serializer):
    by = serializers.UUIDField(required=False, help_text="The id of a person or of a key.")
    topic = serializers.CharField(required=False, help_text="Such as `account`, or `account.signed_in`.")
    since = serializers.DateField(required=False, help_text="The first day, in UTC.")
    until = serializers.DateField(required=False, help_text="The last day, in UTC.")


class Audit(Endpoint):
    @lists(AuditEntrySerializer, filters=AuditFilter)
    def get(self, request: Request) -> Response:
        """Who changed what, newest first."""
        return self.page(audit_list(actor=self.actor, **self.valid(AuditFilter)), AuditEntrySerializer, order="-id")


class AuditFile(Endpoint):
    @extend_schema(parameters=[AuditFilter], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> HttpResponse:
        """The audit log for a spreadsheet."""
        return audit_csv(audit_list(actor=self.actor, **self.valid(AuditFilter)))
