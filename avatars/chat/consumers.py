"""The chat socket. It takes `{question, conversation?}` and sends steps, text, and then the answer or an error.

A `reset` takes back the text so far. After `{follow: conversation}` it also sends what is `posted` there.
"""

import asyncio
import json
import logging
import threading
from functools import partial
from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from avatars.chat.answering.wording import RESET
from avatars.chat.doors import SESSION_VISITOR, Door, address_admit
from avatars.chat.following import Follower
from avatars.chat.posting import group_of
from avatars.chat.serializers import QuestionSerializer
from avatars.chat.services import MAX_QUESTION, ask
from avatars.profiles.selectors import actor_for_link
from brainhub.providers.calling import cancelled_when
from brainhub.tenants.actors import Actor
from brainhub.tenants.sockets import ANSWERING, FORBIDDEN, ActorConsumer
from brainhub.web.api import TooMany

logger = logging.getLogger(__name__)

MAX_WAITING = 20  # Questions on one socket.


class ChatConsumer(ActorConsumer):
    def identify(self) -> Actor | None:
        if not (token := self.route.get("token")):
            return super().identify()
        visitor = self.scope["session"].get(SESSION_VISITOR)
        return actor_for_link(token=token, visitor=visitor) if visitor else None

    async def connect(self) -> None:
        self.closed = threading.Event()
        self.turn = asyncio.Lock()
        self.replies: set[asyncio.Task] = set()
        self.route = self.scope["url_route"]["kwargs"]
        wanted = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        self.language = wanted if wanted in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        try:
            await self.as_actor(self.door)
        except (PermissionDenied, Http404):
            await self.close(FORBIDDEN)
        else:
            await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        if conversation_id := _followed(text_data or ""):
            follower = Follower(conversation_id, self.language, self.door)
            await self.follow(group_of(conversation_id), follower, refused=partial(self._send, {"type": "unfollowed"}))
            return
        if len(self.replies) >= MAX_WAITING:
            await asyncio.wait(self.replies, return_when=asyncio.FIRST_COMPLETED)
        # In a task of its own, or the socket's closing would not be heard until the answer was ready.
        task = asyncio.create_task(self._reply_in_turn(text_data or ""))
        self.replies.add(task)
        task.add_done_callback(self.replies.discard)

    async def disconnect(self, code: int) -> None:
        self.closed.set()
        await asyncio.gather(self.unfollow(), *self.replies)

    async def posted(self, message: dict[str, Any]) -> None:
        self.nudged.set()

    async def _send(self, message: dict[str, Any]) -> None:
        try:
            if not self.closed.is_set():
                await self.send_json(message)
        except OSError:
            self.closed.set()

    async def _reply_in_turn(self, frame: str) -> None:
        async with self.turn:
            if not self.closed.is_set():
                await self._reply(frame)

    async def _reply(self, frame: str) -> None:
        with translation.override(self.language), cancelled_when(self.closed.is_set):
            try:
                reply = await self.as_actor(partial(self._answer, frame), threads=ANSWERING)
            except (PermissionDenied, Http404, NotFound):
                reply = {"type": "error", "text": _("This conversation is no longer open to you. Reload the page.")}
            except TooMany as refusal:
                reply = {"type": "error", "text": str(refusal.detail)}
            except Exception:
                logger.exception("A question could not be answered.")
                reply = {"type": "error", "text": _("Something went wrong on our side. Ask again in a moment.")}
        await self._send(reply)

    def door(self, actor: Actor) -> Door:
        return Door.open(actor, self.route.get("avatar_id"))

    def _answer(self, frame: str, actor: Actor) -> dict[str, Any]:
        door = self.door(actor)
        asked = QuestionSerializer(data=_parse(frame))
        if not asked.is_valid():
            return {
                "type": "error",
                "text": _("Ask a question of up to %(count)d characters.") % {"count": MAX_QUESTION},
            }

        if actor.visitor and not actor.user_name:
            address_admit((self.scope.get("client") or [""])[0], "questions")

        def listener(step: str, words: str) -> None:
            kind = step if step in ("text", RESET) else "step"
            if kind != "step" or door.reviews:
                async_to_sync(self._send)({"type": kind, "text": words})

        question, conversation = asked.validated_data["question"], asked.validated_data.get("conversation")
        answer = ask(actor=actor, avatar=door.avatar, question=question, conversation=conversation, listener=listener)
        html = render_to_string("chat/_turns.html", {"door": door, "turns": [answer]})
        return {"type": "answer", "conversation": str(answer.conversation_id), "html": html}


def _parse(frame: str) -> Any:
    try:
        return json.loads(frame)
    except (ValueError, RecursionError):
        return None


def _followed(frame: str) -> UUID | None:
    try:
        return UUID(str(_parse(frame)["follow"]))
    except (TypeError, KeyError, ValueError):
        return None
