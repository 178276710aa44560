"""Keeps one chat page up with what is posted to its conversation. A push only says that there is something to read."""

import asyncio
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import translation

from avatars.chat.posting import group_of, messages_posted
from avatars.chat.selectors import conversations_own
from brainhub.tenants.actors import Actor

if TYPE_CHECKING:
    from avatars.chat.consumers import ChatConsumer

POLL_SECONDS = 60  # Mends a lost push, and renews the group membership, which Valkey may have dropped.
MAX_CATCH_UP = 200


class Follower:
    def __init__(self, socket: "ChatConsumer", conversation_id: UUID) -> None:
        self.socket, self.conversation_id = socket, conversation_id
        self.sent: set[UUID] = set()
        self.nudged = asyncio.Event()
        self.task = asyncio.create_task(self._follow())

    async def stop(self) -> None:
        self.task.cancel()
        await self.socket.channel_layer.group_discard(group_of(self.conversation_id), self.socket.channel_name)

    async def _follow(self) -> None:
        socket = self.socket
        try:
            while True:
                self.nudged.clear()
                await socket.channel_layer.group_add(group_of(self.conversation_id), socket.channel_name)
                for frame in await socket.as_actor(self._news):
                    await socket.send_json(frame)
                try:
                    await asyncio.wait_for(self.nudged.wait(), POLL_SECONDS)
                except TimeoutError:
                    continue
        except (PermissionDenied, Http404):
            await socket.send_json({"type": "unfollowed"})
        except Exception:
            await socket.close(4500)  # The page reconnects and catches up.
            raise

    def _news(self, actor: Actor) -> list[dict[str, Any]]:
        """Read with the actor's rights of this moment. A new socket gets it all, and the page skips what it has."""
        door = self.socket.door(actor)
        own = conversations_own(actor=actor).filter(respondent_id=door.avatar.respondent_id)
        posted = messages_posted(conversation=get_object_or_404(own, pk=self.conversation_id))
        news = [each for each in posted.reverse()[:MAX_CATCH_UP] if each.pk not in self.sent][::-1]
        self.sent.update(each.pk for each in news)
        with translation.override(self.socket.language):
            pages = [render_to_string("chat/_turns.html", {"door": door, "turns": [each]}) for each in news]
        return [{"type": "posted", "id": str(each.pk), "html": html} for each, html in zip(news, pages, strict=True)]
