"""Finds what was said. `candidates` fetches the turns that may fit a query's `cues`, and `ranking` orders them."""

from avatars.memory.recall.finding import Recollection, recall

__all__ = ["Recollection", "recall"]
