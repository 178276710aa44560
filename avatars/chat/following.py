"""What has been posted to a conversation that one chat page has not been sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import translation

from avatars.chat.doors import Door
from avatars.chat.models import Conversation
from avatars.chat.posting import messages_posted
from avatars.chat.selectors import conversations_own
from brainhub.tenants.actors import Actor
from brainhub.tenants.sockets import Frames

MAX_CATCH_UP = 200


@dataclass(frozen=True, slots=True)
class Follower:
    conversation_id: UUID
    language: str
    door: Callable[[Actor], Door]
    sent: set[UUID] = field(default_factory=set)

    def has_news(self) -> bool:
        latest = messages_posted(conversation=Conversation(pk=self.conversation_id)).reverse()[:MAX_CATCH_UP]
        return not self.sent.issuperset(latest.values_list("pk", flat=True))

    def news(self, actor: Actor) -> Frames:
        """Read with the actor's rights of this moment. A new socket gets it all, and the page skips what it has."""
        door = self.door(actor)
        own = conversations_own(actor=actor).filter(respondent_id=door.avatar.respondent_id)
        posted = messages_posted(conversation=get_object_or_404(own, pk=self.conversation_id))
        news = [each for each in posted.reverse()[:MAX_CATCH_UP] if each.pk not in self.sent][::-1]
        self.sent.update(each.pk for each in news)
        with translation.override(self.language):
            pages = [render_to_string("chat/_turns.html", {"door": door, "turns": [each]}) for each in news]
        return [{"type": "posted", "id": str(each.pk), "html": html} for each, html in zip(news, pages, strict=True)]
