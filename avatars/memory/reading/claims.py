"""One thing that someone says of themselves, and how it bears on another."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Literal

from brainhub.language.terms import is_unspaced, terms

Kind = Literal["profile", "preference", "person", "plan", "event", "health"]

_PASTS = (
    "went:go gone:go bought:buy met:meet saw:see seen:see took:take made:make got:get had:have ran:run ate:eat "
    "drank:drink wrote:write sold:sell built:build broke:break won:win lost:lose found:find left:leave began:begin "
    "gave:give paid:pay flew:fly drove:drive rode:ride swam:swim sent:send fed:feed dug:dig spoke:speak came:come "
    "fell:fall taught:teach sang:sing spent:spend caught:catch kept:keep threw:throw grew:grow read:read put:put"
    " cut:cut"
)
PASTS = dict(pair.split(":") for pair in _PASTS.split())
_LIGHT = (
    "i me my a an the some any to of in on at for about with and or is am are was were be been do does did have has it "
    "that this will would going also too now still really very just again already last next first you what when"
)
_LIGHT_HAN = re.compile(r"我们|[我的了是在有也还都很个只过要会吗呢]|现在|已经|一[个只条台辆位]")
_SPELLINGS = {"favorite": "favourite", "color": "colour", "mum": "mother", "mom": "mother", "dad": "father"}
_WORD = re.compile("[a-z]+")


@cache
def _light() -> frozenset[str]:
    return frozenset(terms(_LIGHT))


def gist(text: str) -> frozenset[str]:
    """The terms that carry a text's sense, whatever its tense and case. Chinese gives characters."""
    plain = _WORD.sub(lambda word: PASTS.get(word[0]) or _SPELLINGS.get(word[0], word[0]), text.lower())
    return frozenset(term for term in terms(_LIGHT_HAN.sub(" ", plain)) if len(term) == 1 or not is_unspaced(term)) - (
        _light()
    )


def topic_of(thing: str) -> str:
    """The topic of "my kiln" and of "我的窑"."""
    return "my " + " ".join(_SPELLINGS.get(word, word) for word in thing.lower().split())


@dataclass(frozen=True)
class Claim:
    kind: Kind
    topic: str
    value: str
    text: str = ""
    sole: bool = False  # The topic has one value at a time.
    denied: bool = False
    lasting: bool = False
    starts_on: date | None = None
    ends_on: date | None = None

    @cached_property
    def sense(self) -> tuple[frozenset[str], date | None]:
        """Equal for two wordings of one value. The same deed on another day is another event."""
        if self.kind in ("plan", "event"):
            return frozenset() if self.sole else gist(self.value), self.starts_on
        return gist(self.value) or frozenset([self.value.lower()]), None

    def repeats(self, other: "Claim") -> bool:
        return (self.topic, self.sense, self.denied) == (other.topic, other.sense, other.denied)

    def replaces(self, older: "Claim") -> bool:
        if self.topic != older.topic or self.repeats(older):
            return False
        if self.denied and not older.denied:
            if older.kind == "health":  # No allergy to milk says nothing of goat's milk.
                return self.sense == older.sense
            # "I no longer have a sister" names no value, and "I no longer have a bike" covers the red one.
            return not self.value or self.sense[0] <= older.sense[0]
        if older.denied:
            return not self.denied and (not older.value or self.sense == older.sense)
        return self.sole and older.sole
