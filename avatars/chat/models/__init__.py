from avatars.chat.models.conversations import Conversation, Message, Retraction

__all__ = ["Conversation", "Message", "Retraction"]
