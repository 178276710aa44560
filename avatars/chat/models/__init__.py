from avatars.chat.models.conversations import Conversation, Message, Retraction
from avatars.chat.models.inbox import Handoff, Reply
from avatars.chat.models.initiative import FollowUp, Relevance, Tally

__all__ = ["Conversation", "FollowUp", "Handoff", "Message", "Relevance", "Reply", "Retraction", "Tally"]
