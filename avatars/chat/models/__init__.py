from avatars.chat.models.conversations import Conversation, Message, Retraction
from avatars.chat.models.inbox import Handoff, Reply

__all__ = ["Conversation", "Handoff", "Message", "Reply", "Retraction"]
