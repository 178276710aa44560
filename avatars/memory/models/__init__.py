from avatars.memory.models.base import Preferences, Remembered
from avatars.memory.models.episodes import Episode
from avatars.memory.models.facts import Fact, Mention

__all__ = ["Episode", "Fact", "Mention", "Preferences", "Remembered"]
