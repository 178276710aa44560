"""When two requests or two replies are the same."""

import hashlib
import re
from functools import lru_cache

import numpy as np

from brainhub.language.encoders import default_encoder
from brainhub.language.questions import subject_terms
from brainhub.language.text import HAN, normalize

_PAUSES = re.compile(rf"[?!。、;\"“”'’]|[.,:](?!\d)|(?<=[{HAN}]) | (?=[{HAN}])")
_STEP_NUMBER = re.compile(r"^\s*\d{1,2}[.)、](?!\d)", re.MULTILINE)
# What search ignores and a reply depends on: signs, currencies, and the letter of "plan A".
_MARKS = re.compile(r"(?<!\w)[-−]?\d+|[$€£¥%]|(?<=[a-z] )[A-HJ-Z]\b")
_NEGATION = re.compile(r"\b(?:no|not|never|cannot|without|nor)\b|n['’]t\b|[不没无勿禁别未]")
_QUALIFIER = re.compile(
    r"\b(?:rarely|seldom|hardly|sometimes|only|unless|except|avoid|stop|formerly|before|after)\b"
    r"|很少|偶尔|只有|仅|除非|除了|避免|停止|之前|之后"
)


def text_key(text: str) -> str:
    """Equal for texts that differ only in letter case, width, spacing and punctuation."""
    plain = " ".join(_PAUSES.sub("", normalize(text)).split()) or text
    return hashlib.blake2b(plain.encode(errors="replace"), digest_size=16).hexdigest()


@lru_cache(maxsize=4096)
def substance(reply: str) -> frozenset[str]:
    """The terms that carry what a reply says."""
    unnumbered = _STEP_NUMBER.sub("", reply)
    return frozenset([*subject_terms(unnumbered), *(f"#{mark}" for mark in _MARKS.findall(unnumbered))])


def agrees(reply: str, other: str) -> bool:
    """Whether one reply says no more than the other. In doubt they differ, which at worst stops a transfer."""
    if text_key(reply) == text_key(other):
        return True
    return _sense(reply) == _sense(other) and (_lies_within(reply, other) or _lies_within(other, reply))


def _lies_within(part: str, whole: str) -> bool:
    """In the same order too: "switch off, then open" is not "open, then switch off"."""
    if not substance(part) or not substance(part) <= substance(whole):
        return False
    remaining = iter(subject_terms(_STEP_NUMBER.sub("", whole)))
    return all(term in remaining for term in subject_terms(_STEP_NUMBER.sub("", part)))


def _sense(reply: str) -> tuple[bool, set[str]]:
    plain = normalize(reply)
    return bool(_NEGATION.search(plain)), set(_QUALIFIER.findall(plain))


@lru_cache(maxsize=4096)
def vector_of(text: str) -> np.ndarray:
    """Remembered, because flows come back to the same requests for every lesson."""
    return default_encoder().encode([text])[0]
