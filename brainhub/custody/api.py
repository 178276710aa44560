from django.http import FileResponse, Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.custody.exports import export_delete, export_download, export_get, export_start
from brainhub.custody.models import Export
from brainhub.custody.services import MAX_DAYS, retention_set, tenant_delete
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability
from brainhub.tenants.selectors import tenant_get


class TenantExportSerializer(serializers.ModelSerializer):
    class Meta:
        model = Export
        fields = ["id", "status", "size", "expires_at", "created_at"]


class RetentionSerializer(serializers.Serializer):
    conversation_days = serializers.IntegerField(
        min_value=1, max_value=MAX_DAYS, allow_null=True, help_text="Counted from the last message. Null keeps them."
    )


class TenantErasureSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200, help_text="The workspace's name, to show that you mean it.")


@extend_schema(tags=["workspace"])
class TenantExport(Endpoint):
    @extend_schema(responses=TenantExportSerializer)
    def get(self, request: Request) -> Response:
        """The workspace's export, if it has one."""
        if not (export := export_get(actor=self.actor)):
            raise Http404
        return self.reply(export, TenantExportSerializer)

    @extend_schema(request=None, responses={202: TenantExportSerializer})
    def post(self, request: Request) -> Response:
        """Start an export of all the workspace's data, in place of the last one."""
        return self.reply(export_start(actor=self.actor), TenantExportSerializer, status=202)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Remove the export before it expires. Harmless to repeat."""
        export_delete(actor=self.actor)
        return Response(status=204)


@extend_schema(tags=["workspace"])
class TenantExportFile(Endpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """The zip, once the export is ready."""
        return export_download(actor=self.actor)


@extend_schema(tags=["workspace"])
class Retention(Endpoint):
    @extend_schema(responses=RetentionSerializer)
    def get(self, request: Request) -> Response:
        """How long conversations are kept."""
        self.actor.require_tenant_wide(Ability.MANAGE)
        return self.reply(tenant_get(actor=self.actor), RetentionSerializer)

    @extend_schema(request=RetentionSerializer, responses=RetentionSerializer)
    def patch(self, request: Request) -> Response:
        """Set how long conversations are kept. Those already older are deleted within minutes."""
        self.actor.require_tenant_wide(Ability.MANAGE)
        changes = self.valid(RetentionSerializer, partial=True)
        tenant = retention_set(actor=self.actor, **changes) if changes else tenant_get(actor=self.actor)
        return self.reply(tenant, RetentionSerializer)


@extend_schema(tags=["workspace"])
class TenantErasure(Endpoint):
    idempotent = False  # No tenant is left to keep a receipt.

    @extend_schema(request=TenantErasureSerializer, responses={202: None})
    def post(self, request: Request) -> Response:
        """Delete the workspace and all that it holds. Its keys stop working at once, and it cannot be undone."""
        tenant_delete(actor=self.actor, **self.valid(TenantErasureSerializer))
        return Response(status=202)
