from avatars.memory.models.base import Preferences, Remembered
from avatars.memory.models.episodes import Arrival, Episode, EpisodeTerm
from avatars.memory.models.facts import Fact, Mention

__all__ = ["Arrival", "Episode", "EpisodeTerm", "Fact", "Mention", "Preferences", "Remembered"]
