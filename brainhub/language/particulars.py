"""The codes and numbers that a request names. An encoder barely tells them apart, and yet the answer turns on them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from brainhub.language.terms import is_code, terms
from brainhub.language.text import HAN

_CHARACTERS_READ = 2000
_FEW = 5  # Examples.
# The asker's own reference, which the next asker will not share.
_REFERENCE = re.compile(
    r"(?:\b(?:order|booking|ticket|invoice|account|tracking|reference|parcel|package)(?: (?:number|no\.?|id))?(?: is)?"
    r"|订单号?|单号|账号)[ :#是]*[a-z-]*\d[a-z\d-]{2,}|\+?\d(?:[ -]?\d){8,}",
    re.IGNORECASE | re.ASCII,
)
# A lone letter is a name after words such as "model", as a capital within a sentence, or beside Chinese.
_LETTER_NAME = re.compile(
    r"(?:(?i:\b(?:model|series|vitamin|version|tier|grade|hepatitis) )(?=[a-z])"
    r"|(?i:\b(?:plan|type|size|class|option|form|product|package) )(?!a \w)(?=[a-z])"
    r"|(?<=[A-Za-z\d] )(?!A [A-Z])(?=[A-Z])"
    rf"|(?<=[{HAN}]) ?|(?<![A-Za-z\d])(?=. ?[型款类版]))"
    r"([A-HJ-Za-hj-z])(?![A-Za-z\d&/-]|['’](?!s)|\.[A-Za-z])"
)


@dataclass(frozen=True, slots=True)
class Particulars:
    codes: frozenset[str]  # As in "VK-3127" and "Model A".
    numbers: frozenset[str]

    def __bool__(self) -> bool:
        return bool(self.codes or self.numbers)


@lru_cache(maxsize=50_000)
def _particulars(text: str) -> Particulars:
    text = _REFERENCE.sub(" ", unicodedata.normalize("NFKC", text))
    found = terms(text)
    letters = (letter.lower() for letter in _LETTER_NAME.findall(text))
    return Particulars(
        codes=frozenset([*filter(is_code, found), *letters]),
        numbers=frozenset(term for term in found if term[0].isdigit()),
    )


def particulars(text: str) -> Particulars:
    return _particulars(text[:_CHARACTERS_READ])


@dataclass(frozen=True, slots=True)
class Subject:
    """The particulars of a set of examples."""

    fixed: Particulars  # Those that the examples agree on.
    seen: Particulars

    def excludes(self, asked: Particulars) -> bool:
        """Whether something that no example names stands in place of something that they agree on."""
        return bool(
            (self.fixed.codes - asked.codes and asked.codes - self.seen.codes)
            or (self.fixed.numbers - asked.numbers and asked.numbers - self.seen.numbers)
        )


def subject_of(examples: Sequence[str]) -> Subject:
    named = [particulars(example) for example in examples]
    codes = [each.codes for each in named if each.codes]
    numbers = [each.numbers for each in named if each.numbers]
    nothing: frozenset[str] = frozenset()
    return Subject(
        fixed=Particulars(
            # One code among many examples is a passing detail, and so is a number that most of them do without.
            codes=frozenset.intersection(*codes) if len(codes) > 1 or (codes and len(named) <= _FEW) else nothing,
            numbers=frozenset.intersection(*numbers) if 2 * len(numbers) > len(named) else nothing,
        ),
        seen=Particulars(codes=nothing.union(*codes), numbers=nothing.union(*numbers)),
    )
