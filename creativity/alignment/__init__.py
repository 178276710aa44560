"""Lays one map on another, a concept to a concept, and says how far the two overlap. Pure: no Django, no database."""

from creativity.alignment.matching import align
from creativity.alignment.shortlist import promise, signature
from creativity.alignment.sides import texts_of

__all__ = ["align", "promise", "signature", "texts_of"]
