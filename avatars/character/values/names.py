"""The form in which the names of things are compared."""

import re

from brainhub.language.scripts import simplified
from brainhub.language.stemming import stem
from brainhub.language.text import HAN, normalize

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+[+#]*")
_ARTICLES = {"a", "an", "the"}


def key_of(name: str) -> str:
    """Equal for "a sugary drink" and "Sugary drinks", and for 可樂 and 可乐."""
    units = _UNIT.findall(simplified(normalize(name)))
    return " ".join(map(stem, units[1:] if len(units) > 1 and units[0] in _ARTICLES else units))


def holds(whole: str, part: str) -> bool:
    """Whether one key has the other among its words."""
    return bool(part) and f" {part} " in f" {whole} "
