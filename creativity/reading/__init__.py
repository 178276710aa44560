"""Reads concepts and typed relations from prose, in English and Chinese. Pure: no Django, no encoder."""

from creativity.reading.assembly import assemble, key_of, map_of
from creativity.reading.sentences import read

__all__ = ["assemble", "key_of", "map_of", "read"]
