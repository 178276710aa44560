"""Readers turn a file into plain text and its structure. They touch no database."""

from knowledge.library.readers.reading import MAX_CHARACTERS, Block, Kind, Reading, Unreadable
from knowledge.library.readers.registry import EXTENSIONS, MAX_FILE_BYTES, read_file, read_here, read_text
from knowledge.library.readers.tables import plain_text

__all__ = [
    "EXTENSIONS",
    "MAX_CHARACTERS",
    "MAX_FILE_BYTES",
    "Block",
    "Kind",
    "Reading",
    "Unreadable",
    "plain_text",
    "read_file",
    "read_here",
    "read_text",
]
