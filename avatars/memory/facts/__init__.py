"""What holds of a user, and what once did."""

from avatars.memory.facts.attention import attention_of, facts_attend
from avatars.memory.facts.learning import facts_learn
from avatars.memory.facts.selectors import facts_current, facts_search
from avatars.memory.facts.services import conversation_forget, fact_correct, fact_forget, impression_note

__all__ = [
    "attention_of",
    "conversation_forget",
    "fact_correct",
    "fact_forget",
    "facts_attend",
    "facts_current",
    "facts_learn",
    "facts_search",
    "impression_note",
]
