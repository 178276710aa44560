from avatars.character.models.character import Character
from avatars.character.models.values import Inkling, Tenet

__all__ = ["Character", "Inkling", "Tenet"]
