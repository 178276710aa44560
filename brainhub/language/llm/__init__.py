"""Talking to any OpenAI-compatible provider. The official client is imported only once a call is made."""

from brainhub.language.llm.calls import Cancelled, Endpoint, Fault, ProviderError, Reply
from brainhub.language.llm.client import converse

__all__ = ["Cancelled", "Endpoint", "Fault", "ProviderError", "Reply", "converse"]
