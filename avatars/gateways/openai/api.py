from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponseBase
from django.utils.translation import gettext_lazy as _
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.serializers import answer_data
from avatars.gateways.openai import wire
from avatars.gateways.openai.history import ask_after
from avatars.gateways.openai.serializers import ChatCompletionSerializer
from avatars.gateways.streaming import answer_events, error_response, event_stream
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import avatar_get, avatar_list
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability
from brainhub.tenants.questions import questions_check


class ModelNotFound(exceptions.NotFound):
    default_code = "model_not_found"
    default_detail = _("No such model. Give the id of an avatar or a team that this key can reach.")


class OpenAIEndpoint(Endpoint):
    schema = None  # OpenAI describes these routes.
    idempotent = False

    def get_exception_handler(self) -> Any:
        return _refusal

    def avatar(self, model: str) -> Avatar:
        try:
            return avatar_get(actor=self.actor, avatar_id=UUID(model))
        except (ValueError, Http404):
            raise ModelNotFound from None


def _refusal(error: Exception, context: dict[str, Any]) -> Response:
    param = "model" if isinstance(error, ModelNotFound) else None
    if isinstance(error, exceptions.ValidationError) and isinstance(error.detail, dict):
        param = next((str(name) for name in error.detail if name != "non_field_errors"), None)
    response = error_response(error)
    if response.data["error"]["code"] == "quota_exceeded":
        response["X-Should-Retry"] = "false"  # OpenAI's clients would try a 429 twice more.
    response.data = wire.error_body(response, param)
    return response


class Models(OpenAIEndpoint):
    def get(self, request: Request) -> Response:
        avatars = avatar_list(actor=self.actor).order_by("created_at")
        return Response({"object": "list", "data": [wire.model_body(avatar) for avatar in avatars]})


class ModelDetail(OpenAIEndpoint):
    def get(self, request: Request, avatar_id: str) -> Response:
        return Response(wire.model_body(self.avatar(avatar_id)))


class ChatCompletions(OpenAIEndpoint):
    def post(self, request: Request) -> HttpResponseBase:
        self.actor.require(Ability.CHAT)
        asked = self.valid(ChatCompletionSerializer)
        avatar, said = self.avatar(asked["model"]), asked["messages"]
        asking = partial(ask_after, actor=self.actor, avatar=avatar, said=said, user=asked.get("user"))
        completion = wire.Completion(avatar.pk, prompt="\n".join(text for _role, text in said))
        if not asked["stream"]:
            return Response(completion.whole(answer_data(asking(), self.actor)))
        questions_check()
        with_usage = bool(asked["stream_options"].get("include_usage"))
        return event_stream(completion.frames(answer_events(self.actor, asking), with_usage=with_usage))


class UnknownRoute(OpenAIEndpoint):
    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        raise exceptions.NotFound
