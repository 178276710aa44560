"""What the OpenAPI schema says of every route: its summary and tag, errors, idempotency, and the envelope of a list."""

import re
from functools import cache
from http import HTTPStatus
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers

from brainhub.web.api import MAX_PAGE
from brainhub.web.schema_examples import REQUESTS, RESPONSES

JSON = "application/json"
# The parts of a path that put a route under each tag. Any other first part is a tag itself.
_SUBJECTS = {
    "answers": "ask answers conversations follow-ups retractions",
    "brain": "brain insights layers transfers",
    "character": "character values",
    "documents": "documents feeds search",
    "goals": "goals notes strategies tools",
    "ideas": "analogies collisions idea-ratings idea-runs idea-scores ideas maps",
    "jobs and journal": "jobs journal",
    "memory": "users",
    "rules and cases": "cases consult consultations findings models rules",
    "tests": "tests",
}
_TAGS = {part: tag for tag, parts in _SUBJECTS.items() for part in parts.split()}
_REFUSALS = {
    "401": "The key is missing, wrong or revoked.",
    "429": "Too many requests, or the month's questions are used up.",
    "4XX": "The request is at fault, or the key may not make it.",
    "503": "Something that the server needs is out of reach. Try again later.",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer", "minimum": 1}}
_EVENT = {
    "type": "object",
    "description": "One event of the stream.",
    "properties": {"event": {"type": "string"}, "data": {"type": "string"}},
}
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "maxLength": 255},
    OpenApiParameter.HEADER,
    description="Sent again with the same key, the request takes effect once and gets the same reply.",
)


class ErrorCauseSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="For programs, such as `not_found`.")
    message = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")


class ErrorSerializer(serializers.Serializer):
    error = ErrorCauseSerializer()


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            self._describe_responses(operation["responses"])
            _add_examples(operation)
        return operation

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_summary(self) -> str:
        """The docstring's first sentence."""
        return re.split(r"\.(?:\s|$)", " ".join(self.get_description().split()))[0]

    def get_tags(self) -> list[str]:
        first, *rest = self._tokenize_path()
        subject = rest[0] if first == "avatars" and rest else first
        return [_TAGS.get(subject, first)]

    def get_override_parameters(self) -> list[Any]:
        return [_IDEMPOTENCY_KEY] if self.method == "POST" and getattr(self.view, "idempotent", False) else []

    def _map_serializer_field(self, field: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        shape = super()._map_serializer_field(field, direction, bypass_extensions)
        if shape and "enum" in shape and "" not in shape["enum"] and _may_be_blank(field):
            shape["enum"] = [*shape["enum"], ""]
        return shape

    def _describe_responses(self, responses: dict[str, Any]) -> None:
        error = self.resolve_serializer(ErrorSerializer, "response").ref
        for status, description in _REFUSALS.items():
            responses.setdefault(status, {"description": description})
        responses["429"]["headers"] = {"Retry-After": _RETRY_AFTER}
        for status, response in responses.items():
            response["description"] = response.get("description") or HTTPStatus(int(status)).phrase
            if status >= "4":
                response.setdefault("content", {JSON: {"schema": error}})
            elif stream := response.get("content", {}).get("text/event-stream"):
                stream["schema"] = _EVENT


def _may_be_blank(field: serializers.Field) -> bool:
    """DRF drops a model's `blank` from a field that is only read."""
    if not (field.read_only and isinstance(field.parent, serializers.ModelSerializer)):
        return False
    model: Any = field.parent.Meta.model
    return any(each.name == field.source and each.blank for each in model._meta.fields)


def _add_examples(operation: dict[str, Any]) -> None:
    name = operation["operationId"]
    if name in REQUESTS:
        content = operation["requestBody"]["content"]
        media = content["multipart/form-data" if "file" in REQUESTS[name] else JSON]
        media["examples"] = {"made-up": {"value": REQUESTS[name]}}
    for status, response in operation["responses"].items():
        if status.isdigit() and (example := RESPONSES.get((name, int(status)))):
            response["content"][JSON]["examples"] = {"made-up": {"value": example}}


@cache
def _page_of(item: Any) -> serializers.Serializer:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{item.__name__.removesuffix('Serializer')}Page", fields)


def lists(item: Any, *, filters: type[serializers.Serializer] | None = None) -> Any:
    """Describes a handler that returns `Endpoint.page(..., item)`."""
    size = {"type": "integer", "minimum": 1, "maximum": MAX_PAGE}
    limit = OpenApiParameter("limit", size, description="100 unless given.")
    cursor = OpenApiParameter("cursor", str, description="As it stands in `next`.")
    return extend_schema(responses=_page_of(item), parameters=[limit, cursor, *([filters] if filters else [])])
