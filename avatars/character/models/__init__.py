from avatars.character.models.character import Character

__all__ = ["Character"]
