from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.teams.models import Tool
from avatars.teams.tools.selectors import tool_list
from avatars.teams.tools.services import FIELDS, MAX_SECRET, tool_remove, tool_save
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class ToolSerializer(serializers.ModelSerializer):
    secret = serializers.CharField(
        max_length=MAX_SECRET,
        write_only=True,
        required=False,
        allow_blank=True,
        help_text="Left out, the saved secret is kept for the same `url`. Empty, it is removed.",
    )
    has_secret = serializers.BooleanField(read_only=True)

    class Meta:
        model = Tool
        fields = ["id", *FIELDS, "secret", "has_secret", "created_at"]


class Tools(Endpoint):
    @lists(ToolSerializer)
    def get(self, request: Request) -> Response:
        """The workspace's tools."""
        return self.page(tool_list(actor=self.actor), ToolSerializer)

    @extend_schema(request=ToolSerializer, responses={201: ToolSerializer})
    def post(self, request: Request) -> Response:
        """Register a tool that goals may call."""
        return self.reply(tool_save(actor=self.actor, **self.valid(ToolSerializer)), ToolSerializer, status=201)


class ToolDetail(Endpoint):
    def tool(self, tool_id: UUID) -> Tool:
        return get_object_or_404(tool_list(actor=self.actor), pk=tool_id)

    @extend_schema(responses=ToolSerializer)
    def get(self, request: Request, tool_id: UUID) -> Response:
        """A tool with its settings."""
        return self.reply(self.tool(tool_id), ToolSerializer)

    @extend_schema(request=ToolSerializer, responses=ToolSerializer)
    def patch(self, request: Request, tool_id: UUID) -> Response:
        """Change a tool's settings."""
        tool = tool_save(actor=self.actor, tool=self.tool(tool_id), **self.valid(ToolSerializer, partial=True))
        return self.reply(tool, ToolSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tool_id: UUID) -> Response:
        """Remove a tool, and its secret."""
        tool_remove(actor=self.actor, tool=self.tool(tool_id))
        return Response(status=204)
