"""Finds what was said. `candidates` fetches a few stretches of talk, and `ranking` orders their turns."""

from avatars.memory.recall.finding import Recollection, recall

__all__ = ["Recollection", "recall"]
