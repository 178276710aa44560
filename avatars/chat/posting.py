"""Messages that answer no question just asked. An open chat page shows them as they come."""

from functools import partial
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import Q, QuerySet

from avatars.chat.models import Conversation, Message


@transaction.atomic
def message_post(*, conversation: Conversation, role: str, text: str, **fields: Any) -> Message:
    message = Message.objects.create(conversation=conversation, role=role, text=text, **fields)
    Conversation.objects.filter(pk=conversation.pk).update(updated_at=message.created_at)
    nudge = partial(async_to_sync(get_channel_layer().group_send), group_of(conversation.pk), {"type": "posted"})
    # Robust: the message stands even if Valkey is away, and the page catches up later.
    transaction.on_commit(lambda: nudge(), robust=True)
    return message


def messages_posted(*, conversation: Conversation) -> QuerySet[Message]:
    turns = (Message.Role.USER, Message.Role.RECEIPT)
    unasked = Q(experience=None) | Q(role=Message.Role.FOLLOW_UP)
    return conversation.messages.filter(unasked).exclude(role__in=turns).order_by("created_at")


def group_of(conversation_id: UUID) -> str:
    return f"conversation.{conversation_id}"
