"""How alike two texts are in their letters and words, whatever they mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from brainhub.language.terms import is_unspaced, terms
from brainhub.language.text import HAN, normalize

_DIMENSIONS = 1024
_CHARACTERS_READ = 600
_SPACED_WORD = re.compile(rf"[^\W_{HAN}]+")
_PIECES, _WORDS, _PAIRS = 0.5, 0.25, 0.25  # Shares of the likeness.


def spellings(texts: Sequence[str]) -> np.ndarray:
    """One unit row a text, or zeros where it has no words. A row depends on its text alone."""
    packed = b"".join(_spelling(text[:_CHARACTERS_READ]) for text in texts)
    rows = np.frombuffer(packed, dtype=np.int8).reshape(len(texts), _DIMENSIONS).astype(np.float32)
    rows /= np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows), 1))[:, np.newaxis]
    return rows


@lru_cache(maxsize=30_000)
def _spelling(text: str) -> bytes:
    found = terms(text)
    # A Chinese character does the work of a piece of a word, and two of them that of a word.
    characters = {term for term in found if len(term) == 1 and is_unspaced(term)}
    units = [term for term in found if term in characters or not is_unspaced(term)]
    spaced = [f" {word} " for word in _SPACED_WORD.findall(normalize(text))]
    pieces = {word[start : start + size] for word in spaced for size in (3, 4) for start in range(len(word) - size + 1)}
    row = (
        _hashed(pieces | characters, _PIECES)
        + _hashed({f"={term}" for term in found if term not in characters}, _WORDS)
        + _hashed({f"{a}+{b}" for a, b in pairwise(["", *units, ""]) if units}, _PAIRS)
    )
    return np.rint(row * 127 / (np.abs(row).max() or 1)).astype(np.int8).tobytes()


def _hashed(features: set[str], share: float) -> np.ndarray:
    hashes = np.array([crc32(feature.encode()) for feature in features], dtype=np.int64)
    # With a sign each, features that share a place cancel out on average.
    signs = (hashes >> 31) * 2.0 - 1
    return np.bincount(hashes % _DIMENSIONS, signs, _DIMENSIONS) * (share / max(len(features), 1)) ** 0.5
