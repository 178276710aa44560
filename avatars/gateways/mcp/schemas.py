"""A tool's JSON Schema, from the serializers that validate its arguments."""

from typing import Any

from rest_framework import serializers
from rest_framework.schemas.openapi import AutoSchema

from avatars.expertise.consulting.serializers import ValuesField
from avatars.gateways.mcp.tools import Tool


class _Inline(AutoSchema):
    """DRF's own mapper, since drf-spectacular's refers to components that a tool's schema cannot reach."""

    def map_field(self, field: serializers.Field) -> dict[str, Any]:
        return {"type": "object"} if isinstance(field, ValuesField) else super().map_field(field)

    def map_serializer(self, serializer: Any) -> dict[str, Any]:
        schema = super().map_serializer(serializer)
        for each in schema["properties"].values():
            each.pop("nullable", None)  # OpenAPI's word, which strict clients refuse.
        return schema


def input_schema(tool: Tool, *, has_avatar: bool) -> dict[str, Any]:
    """`has_avatar` says that the key is bound to one, which then need not be named."""
    path, body = (_Inline().map_serializer(each()) for each in (tool.path, tool.body))
    required = [*path.get("required", ()), *body.get("required", ())]
    return {
        "type": "object",
        "properties": path["properties"] | body["properties"],
        "required": [name for name in required if not (has_avatar and name == "avatar")],
    }
