"""What the OpenAPI schema says of every route: errors, and the envelope of a list."""

from functools import cache
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers

from brainhub.web.api import MAX_PAGE

_TEXT = {"type": "string"}
_ERROR = {
    "type": "object",
    "properties": {"error": {"type": "object", "properties": {"code": _TEXT, "message": _TEXT}}},
}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            refusal = {"description": "The request is at fault.", "content": {"application/json": {"schema": _ERROR}}}
            operation["responses"]["4XX"] = refusal
        return operation

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"


@cache
def _page_of(item: Any) -> serializers.Serializer:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{item.__name__.removesuffix('Serializer')}Page", fields)


def lists(item: Any, *, filters: type[serializers.Serializer] | None = None) -> Any:
    """Describes a handler that returns `Endpoint.page(..., item)`."""
    limit = OpenApiParameter("limit", int, description=f"Up to {MAX_PAGE}; 100 unless given.")
    return extend_schema(responses=_page_of(item), parameters=[limit, filters] if filters else [limit])
