from avatars.character.models.character import Character, Proposal
from avatars.character.models.values import Inkling, Tenet

__all__ = ["Character", "Inkling", "Proposal", "Tenet"]
