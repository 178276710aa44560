"""Models, completions and errors in the shapes of OpenAI's API."""

import time
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from rest_framework.response import Response

from avatars.gateways.streaming import ANSWER, ERROR, KEEP_ALIVE, WAITING, Event, frame
from avatars.profiles.models import Avatar
from brainhub.language.llm.calls import estimate_tokens

Json = dict[str, Any]

DONE = "data: [DONE]\n\n"
ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
ERROR_CODES = {
    "not_authenticated": "invalid_api_key",
    "rate_limited": "rate_limit_exceeded",
    "quota_exceeded": "insufficient_quota",
}


def model_body(avatar: Avatar) -> Json:
    created = int(avatar.created_at.timestamp())
    return {"id": avatar.pk, "object": "model", "created": created, "owned_by": "brainhub", "name": avatar.name}


def error_body(response: Response, param: str | None = None) -> Json:
    """Of the response that REST would give."""
    error, status = response.data["error"], response.status_code
    kind = "server_error" if status >= 500 else ERROR_TYPES.get(status, "invalid_request_error")
    code = ERROR_CODES.get(error["code"], error["code"])
    return {"error": {"message": error["message"], "type": kind, "param": param, "code": code}}


@dataclass(frozen=True, slots=True)
class Completion:
    """One reply. An `answer` is what REST would give."""

    model: UUID
    prompt: str
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid4().hex}")
    created: int = field(default_factory=lambda: int(time.time()))

    def whole(self, answer: Mapping[str, Any]) -> Json:
        message = {"role": "assistant", "content": answer["text"], "refusal": None}
        choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": "stop"}
        return self._body("chat.completion", choices=[choice], usage=self._usage(answer), **_extras(answer))

    async def frames(self, events: AsyncGenerator[Event, None], *, with_usage: bool) -> AsyncGenerator[str, None]:
        """The protocol cannot take text back, so none is sent until the answer is final."""
        no_usage: Json = {"usage": None} if with_usage else {}
        async with aclosing(events):
            yield self._chunk({"role": "assistant", "content": ""}, **no_usage)
            async for event in events:
                if event.kind == WAITING:
                    yield KEEP_ALIVE
                elif event.kind == ERROR:
                    yield frame(error_body(event.data))
                elif event.kind == ANSWER:
                    yield self._chunk({"content": event.data["text"]}, **no_usage)
                    yield self._chunk({}, "stop", **no_usage, **_extras(event.data))
                    if with_usage:
                        yield frame(self._body("chat.completion.chunk", choices=[], usage=self._usage(event.data)))
        yield DONE

    def _chunk(self, delta: Json, finish_reason: str | None = None, **more: Any) -> str:
        choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish_reason}
        return frame(self._body("chat.completion.chunk", choices=[choice], **more))

    def _body(self, kind: str, **more: Any) -> Json:
        return {"id": self.id, "object": kind, "created": self.created, "model": self.model, **more}

    def _usage(self, answer: Mapping[str, Any]) -> dict[str, int]:
        asked, told = estimate_tokens(self.prompt), estimate_tokens(answer["text"])
        return {"prompt_tokens": asked, "completion_tokens": told, "total_tokens": asked + told}


def _extras(answer: Mapping[str, Any]) -> Json:
    about = {name: answer[name] for name in ("id", "conversation", "avatar", "status", "confidence", "options")}
    return {"citations": answer["citations"], "answer": about}
