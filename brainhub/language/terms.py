"""The terms by which a text is found: English stems, Chinese characters and their pairs, numbers and codes."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from brainhub.language.stemming import stem
from brainhub.language.text import HAN, normalize

MAX_TERM_LENGTH = 40

# Scripts that are written without spaces between words: Chinese, and kana beside it.
_UNSPACED = f"{HAN}\u3041-\u3096\u30a1-\u30fa\u30fc"
_LETTER_OR_DIGIT = rf"[^\W_{_UNSPACED}]"
_TOKEN = re.compile(
    rf"(?P<unspaced>[{_UNSPACED}]+)|{_LETTER_OR_DIGIT}+(?:(?:[-_]|(?<=\d)[.:](?=\d)){_LETTER_OR_DIGIT}+)*"
)
_UNSPACED_START = re.compile(f"[{_UNSPACED}]")
_JOINER = re.compile(r"[-_]")
_RUN = re.compile(r"\d+(?:[.:]\d+)*|\D+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_CLITIC = re.compile(r"(?<=\w)['’](?:s|re|ve|ll|d|m|t)\b")
_ACCENT = re.compile("[\u0300-\u036f]")
_HYPHEN = re.compile("[\u2010\u2011]")
_CODE = re.compile(r"[a-z]+\d")


def terms(text: str) -> list[str]:
    """The text's terms in order, with repeats.

    A code gives its joined form and its parts, so `VK-3127` and `vk3127` both give `vk3127`, `vk` and `3127`.
    """
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", normalize(text))))
    text = _HYPHEN.sub("-", _CLITIC.sub("", _THOUSANDS.sub("", text)))
    found: list[str] = []
    for token in _TOKEN.finditer(text):
        if run := token["unspaced"]:
            found.extend(run)
            found.extend(a + b for a, b in pairwise(run))
        else:
            found.extend(term[:MAX_TERM_LENGTH] for term in _spaced_terms(token.group()))
    return found


def is_code(term: str) -> bool:
    """Whether the term names one exact thing, as `vk3127` and `v2.10` do, so that a near miss is no match."""
    return _CODE.match(term) is not None


def is_unspaced(term: str) -> bool:
    """Whether the term is a Chinese character or a pair of them."""
    return _UNSPACED_START.match(term) is not None


def _spaced_terms(token: str) -> Iterator[str]:
    if token.isalpha():
        yield stem(token)
        return
    parts = [run for part in _JOINER.split(token) for run in _RUN.findall(part)]
    if len(parts) > 1 and not token[0].isdigit() and any(part[0].isdigit() for part in parts):
        yield _JOINER.sub("", token)
    yield from map(stem, parts)
