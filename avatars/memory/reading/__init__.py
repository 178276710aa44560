"""Reads what people say of themselves, in English and Chinese. Pure, and with no language model."""

from avatars.memory.reading.secrets import without_secrets

__all__ = ["without_secrets"]
