"""What is known of one name, and the form in which values are compared."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from brainhub.language.text import normalize
from brainhub.rules.tokens import NUMBER

Plain = bool | int | float | Decimal | str | None
Given = Plain | Collection[Plain]
Key = bool | Decimal | str  # True equals 1 here as in Python, so a sheet of ones and zeros reads as yes and no.

_YES = dict.fromkeys(["yes", "true", "present", "是", "有"], True)
_NO = dict.fromkeys(["no", "false", "absent", "否", "无", "没有"], False)
_WORDS: dict[str, Key | None] = {**_YES, **_NO, "": None, "?": None}


def key_of(value: Plain) -> Key | None:
    """Equal for values that differ only in spelling, and None for a value that says nothing."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        word = normalize(value)
        return Decimal(word) if NUMBER.fullmatch(word) else _WORDS.get(word, word)
    number = Decimal(str(value))
    return number if number.is_finite() else None


class Values(dict[Key, list[int]]):
    """Values, each with the rules that concluded it. Summaries are kept, as none is read until all values are in."""

    @cached_property
    def numbers(self) -> list[Decimal]:
        return sorted(value for value in self if isinstance(value, Decimal))

    @cached_property
    def affirming(self) -> list[Key]:
        return [value for value in self if value]


@dataclass(slots=True)
class Fact:
    sure: Values = field(default_factory=Values)
    possible: Values = field(default_factory=Values)  # From rules that could not be decided.

    @classmethod
    def of(cls, given: Given) -> "Fact | None":
        """None where nothing is known. An empty collection is known to hold nothing."""
        values = list(given) if isinstance(given, Collection) and not isinstance(given, str) else [given]
        keys = [key for key in map(key_of, values) if key is not None]
        return cls(Values({key: [] for key in keys})) if keys or not values else None
