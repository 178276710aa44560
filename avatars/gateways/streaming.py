"""An answer as it is being given, and REST's route that sends it as server-sent events."""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.answering.wording import RESET
from avatars.chat.models import Message
from avatars.chat.selectors import REVIEWERS
from avatars.chat.serializers import QuestionSerializer, answer_data
from avatars.chat.services import ask, conversation_continued
from avatars.profiles.selectors import avatar_get
from brainhub.providers.calling import cancelled_when
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.questions import questions_check
from brainhub.tenants.scope import tenant_scope
from brainhub.web.api import Outage, error_body, exception_handler
from brainhub.web.outages import is_outage

logger = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 10
KEEP_ALIVE = ": waiting\n\n"
STEP, TEXT, ANSWER, ERROR, WAITING = "step", "text", "answer", "error", "waiting"


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    data: Any = None  # For an error, the response that REST would have given.


def answer_events(actor: Actor, asking: Callable[..., Message]) -> AsyncGenerator[Event, None]:
    """Calls `asking(listener=...)` once it is read, and ends with an answer or an error.

    The texts since the last reset add up to the answer's. Closing it cancels the call to the language model.
    """
    return _events(actor, asking, translation.get_language())


async def _events(actor: Actor, asking: Callable[..., Message], language: str | None) -> AsyncGenerator[Event, None]:
    loop, gone = asyncio.get_running_loop(), threading.Event()
    queue: asyncio.Queue[Event] = asyncio.Queue()

    def work() -> Any:
        relay = _Relay(lambda event: loop.call_soon_threadsafe(queue.put_nowait, event), actor.can(*REVIEWERS))
        with tenant_scope(actor.tenant_id), translation.override(language), cancelled_when(gone.is_set):
            answer = asking(listener=relay.hear)
            relay.settle(answer.text)
            return answer_data(answer, actor)

    async def run() -> None:
        try:
            # In the request's own thread, so that the connection which the view opened is handed back too.
            queue.put_nowait(Event(ANSWER, await database_sync_to_async(work)()))
        except Exception as error:
            with translation.override(language):
                queue.put_nowait(Event(ERROR, error_response(error)))

    working = asyncio.create_task(run())
    try:
        event = Event(WAITING)
        while event.kind not in (ANSWER, ERROR):
            try:
                event = await asyncio.wait_for(queue.get(), KEEP_ALIVE_SECONDS)
            except TimeoutError:
                event = Event(WAITING)
            yield event
    finally:
        gone.set()
        await asyncio.wait([working])


@dataclass(slots=True)
class _Relay:
    send: Callable[[Event], object]
    shows_steps: bool
    told: str = ""

    def hear(self, kind: str, words: str) -> None:
        if kind in (TEXT, RESET):
            self.told = self.told + words if kind == TEXT else ""
            self.send(Event(kind, {"text": words}))
        elif self.shows_steps:
            self.send(Event(STEP, {"step": kind, "detail": words}))

    def settle(self, text: str) -> None:
        """Some replies, such as the receipt of a message for a person, are never told to a listener."""
        if not text.startswith(self.told):
            self.hear(RESET, "")
        if rest := text.removeprefix(self.told):
            self.hear(TEXT, rest)


def error_response(error: Exception) -> Response:
    """What REST says of an error, a fault of our own included."""
    if (response := exception_handler(error, {})) is not None:
        return response
    logger.error("A request could not be answered.", exc_info=error)
    if is_outage(error):
        return error_response(Outage())
    return Response(error_body("server_error", _("Something went wrong on our side. Ask again in a moment.")), 500)


def frame(data: Any, *, event: str = "") -> str:
    # In ASCII, since some clients also break lines at Unicode's separators.
    line = f"data: {json.dumps(data, cls=DjangoJSONEncoder)}\n\n"
    return f"event: {event}\n{line}" if event else line


def event_stream(frames: AsyncGenerator[str, None]) -> StreamingHttpResponse:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(frames, content_type="text/event-stream; charset=utf-8", headers=headers)


class AskStream(Endpoint):
    idempotent = False

    @extend_schema(
        request=QuestionSerializer,
        responses={(200, "text/event-stream"): OpenApiResponse(str, description="Events whose `data` is JSON.")},
    )
    def post(self, request: Request, avatar_id: UUID) -> StreamingHttpResponse:
        """Ask an avatar, and get server-sent events: `step`, `text`, `reset`, and last an `answer` or an `error`."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        asked = self.valid(QuestionSerializer)
        # `ask` checks these too, but by then the status has been sent.
        self.actor.require(Ability.CHAT)
        questions_check()
        if asked.get("conversation"):
            conversation_continued(self.actor, avatar, asked["conversation"], asked.get("user"))
        return event_stream(_frames(answer_events(self.actor, partial(ask, actor=self.actor, avatar=avatar, **asked))))


async def _frames(events: AsyncGenerator[Event, None]) -> AsyncGenerator[str, None]:
    async with aclosing(events):
        async for event in events:
            if event.kind == WAITING:
                yield KEEP_ALIVE
            else:
                yield frame(event.data.data if event.kind == ERROR else event.data, event=event.kind)
