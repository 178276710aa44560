"""The tools. Each calls the view of a REST route, so that scopes, validation, results and errors are the same."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.api import Ask
from avatars.chat.serializers import QuestionSerializer
from avatars.expertise.consulting.api import Consult
from avatars.expertise.consulting.serializers import ConsultRequestSerializer
from avatars.memory.api import MAX_NAME, Memories, MemoriesInput
from avatars.profiles.documents.api import Search
from avatars.profiles.documents.serializers import SearchSerializer
from avatars.profiles.lessons.api import AvatarSkills
from avatars.profiles.lessons.serializers import NewSkillInput
from avatars.profiles.selectors import avatar_list
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Actor
from brainhub.web.api import IdField, exception_handler


class AvatarPath(serializers.Serializer):
    avatar = IdField(source="avatar_id", help_text="An id from `list_avatars`.")


class UserPath(serializers.Serializer):
    user = serializers.CharField(max_length=MAX_NAME, help_text="Your own name for your end user.")


class AvatarSummarySerializer(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    domain = serializers.CharField(source="mind.domain.path")
    mission = serializers.CharField(source="mind.mission")
    is_team = serializers.BooleanField()


class AvatarSummaries(Endpoint):
    """Unlike the REST list, it has the teams too, and only what it takes to choose whom to ask."""

    def post(self, request: Request) -> Response:
        avatars = avatar_list(actor=self.actor).order_by("created_at")
        return Response({"results": AvatarSummarySerializer(avatars, many=True).data})


@dataclass(frozen=True, slots=True)
class Tool:
    description: str
    view: type[Endpoint]
    path: type[serializers.Serializer] = serializers.Serializer  # What the REST route has in its address.
    body: type[serializers.Serializer] = serializers.Serializer
    read_only: bool = False

    def call(self, actor: Actor, arguments: Mapping[str, Any]) -> Response:
        given = {name: value for name, value in arguments.items() if value is not None}
        if actor.avatar_id and not given.get("avatar"):
            given["avatar"] = str(actor.avatar_id)
        # A blank id would read as one that does not exist, which hides that one is needed.
        path = self.path(data={name: value for name, value in given.items() if value != ""})
        try:
            path.is_valid(raise_exception=True)
        except exceptions.APIException as error:
            return cast(Response, exception_handler(error, {}))
        known = _field_names(self.body)
        body = {name: value for name, value in given.items() if name in known}
        return self.view.as_view(throttle_classes=[])(_post(actor, body), **path.validated_data)


@cache
def _field_names(serializer: type[serializers.Serializer]) -> frozenset[str]:
    return frozenset(serializer().get_fields())


def _post(actor: Actor, body: Mapping[str, Any]) -> HttpRequest:
    content = json.dumps(body).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
    request: Any = ASGIRequest({"method": "POST", "path": "/mcp", "headers": headers}, io.BytesIO(content))
    request.actor = actor
    return request


TOOLS = {
    "list_avatars": Tool(
        "The avatars (replica experts) and teams that this key can reach, with the ids that the other tools take.",
        AvatarSummaries,
        read_only=True,
    ),
    "ask": Tool(
        "Ask an avatar or a team. The answer has its text, a status and citations. "
        "To follow up, pass its `conversation` back with the same `user`. Needs the scope `chat`.",
        Ask,
        AvatarPath,
        QuestionSerializer,
    ),
    "search": Tool(
        "The `k` passages of an avatar's documents that best match a query. Needs the scope `read` or `build`.",
        Search,
        AvatarPath,
        SearchSerializer,
        read_only=True,
    ),
    "consult": Tool(
        "Have an avatar conclude from findings, by its rules and cases. "
        "If it asks a question, call again with all the findings so far and the new one.",
        Consult,
        AvatarPath,
        ConsultRequestSerializer,
    ),
    "remember": Tool(
        "Add messages to what avatars remember of an end user. "
        "A job reads them, and later answers to that user draw on them. Needs the scope `chat` or `teach`.",
        Memories,
        UserPath,
        MemoriesInput,
    ),
    "teach": Tool(
        "Teach an avatar a skill: to give `response` to requests like the `examples`. "
        "It holds from the next answer on. Needs the scope `teach`.",
        AvatarSkills,
        AvatarPath,
        NewSkillInput,
    ),
}
