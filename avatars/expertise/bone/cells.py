"""What one cell of a decision table tests or concludes."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from avatars.expertise.vocabulary import MEMBERS_APART, NO, UNKNOWN, YES, Kind, Role, Term, fold
from brainhub.language.quantities import read_number
from brainhub.rules import Conclusion
from brainhub.rules.syntax import Compare, Condition, Holds, In, Not, Value
from brainhub.rules.tokens import NUMBER

ANY = UNKNOWN | {"*", "–", "--", "——", "/", "any", "任意", "不限"}
TICKS = YES | {"x"}

_SIGNS = {
    ">=": (">=", "=>", "≥", "⩾", "≧", "at least", "大于等于", "不低于", "不小于"),
    "<=": ("<=", "=<", "≤", "⩽", "≦", "at most", "up to", "小于等于", "不超过", "不高于", "不大于"),
    ">": (">", "over", "above", "more than", "大于", "高于", "超过"),
    "<": ("<", "under", "below", "less than", "小于", "低于"),
}
_OPERATORS = {sign: operator for operator, signs in _SIGNS.items() for sign in signs}
_ENDINGS = {"+": ">=", "or more": ">=", "以上": ">=", "or less": "<=", "以下": "<="}
_FIGURE = r"[-+]?(?:\d+(?:[.,]\d+)*|\.\d+)"
_QUANTITY = rf"{_FIGURE} ?[^\d\s,;~<>=.+-]*?"
_BOUND = re.compile(rf"({'|'.join(_OPERATORS)}) ?({_QUANTITY})", re.IGNORECASE)
_OPEN_ENDED = re.compile(rf"({_QUANTITY}) ?及?({'|'.join(map(re.escape, _ENDINGS))})", re.IGNORECASE)
_RANGE = re.compile(rf"({_QUANTITY}) ?(?:-|–|—|~|〜|\.\.|to|至|到) ?({_QUANTITY})", re.IGNORECASE)
_BOTH = re.compile(r" ?(?:\band\b|&|且|,) ?(?=[<>≥≤])| (?=[<>≥≤])", re.IGNORECASE)
_EITHER = re.compile(rf"{MEMBERS_APART.pattern}|\sor\s|或者?", re.IGNORECASE)
_NEGATION = re.compile(r"(?:!=|<>|≠|not\s|不等于|不是|非\s)\s*", re.IGNORECASE)
_PROHIBITION = re.compile(r"(?:!=|<>|≠|never\s|forbid\s|禁用|禁止)[\s:：]*", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d{1,2}-(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d+月\d+日", re.I)


class BadCell(ValueError):
    """Its message is for the user."""


@dataclass(slots=True)
class Column:
    index: int
    term: Term  # The vocabulary's, or a guess from the header and the cells.
    concludes: bool
    unit: str  # Where none is known, the first that a cell names.

    def says_nothing(self, cell: str) -> bool:
        return fold(cell) in ANY and not self._is_value(cell)

    def conditions(self, cell: str) -> list[Condition]:
        name, plain = self.term.name, " ".join(unicodedata.normalize("NFKC", cell).replace("−", "-").split())
        if self.term.kind == Kind.FLAG:
            return [Holds(name) if self._flag(cell) else Not(Holds(name))]
        if self._is_value(cell):
            return [Compare(name, "=", cell)]
        if _DATE.fullmatch(plain):
            raise BadCell(_("This is a date. A spreadsheet makes one of a range such as 1-3, so write “1 to 3”."))
        if bounds := self._bounds(plain):
            return bounds
        if re.fullmatch(r"\d+,\d+", cell):
            raise BadCell(_("Write one number with a decimal point, or a space after the comma for two."))
        negation = _NEGATION.match(plain)
        listed = _EITHER.split(plain[negation.end() :] if negation else cell.lstrip("=＝"))
        if not (values := tuple(self._value(each.strip()) for each in listed if each.strip())):
            raise BadCell(_("A value is missing."))
        if len(values) > 1:
            return [Not(In(name, values)) if negation else In(name, values)]
        return [Compare(name, "!=" if negation else "=", values[0])]

    def conclusions(self, cell: str) -> list[Conclusion]:
        name = self.term.name
        prohibition = None if self._is_value(cell) or self.term.role != Role.OUTCOME else _PROHIBITION.match(cell)
        if self.term.kind == Kind.FLAG and not prohibition:
            return [Conclusion(name, None if self._flag(cell) else "no")]
        text = cell[prohibition.end() :] if prohibition else cell
        listed = MEMBERS_APART.split(text) if prohibition or self.term.kind == Kind.SET else [text]
        if not (words := [each.strip() for each in listed if each.strip()]):
            raise BadCell(_("A value is missing."))
        return [Conclusion(name, Decimal(w) if NUMBER.fullmatch(w) else w, bool(prohibition)) for w in words]

    def _is_value(self, cell: str) -> bool:
        return self.term.spell(cell) in self.term.values

    def _flag(self, cell: str) -> bool:
        if fold(cell) not in TICKS | NO:
            raise BadCell(_("Write yes or no."))
        return fold(cell) in TICKS

    def _bounds(self, plain: str) -> list[Condition]:
        name = self.term.name
        if span := _RANGE.fullmatch(plain):
            high, low = self._number(span[2]), self._number(span[1])
            if low > high:
                raise BadCell(_("Write the lower number of a range first."))
            return [Compare(name, ">=", low), Compare(name, "<=", high)]
        if open_ended := _OPEN_ENDED.fullmatch(plain):
            return [Compare(name, _ENDINGS[open_ended[2].lower()], self._number(open_ended[1]))]
        parts = _BOTH.split(plain)
        bounds = [bound for part in parts if (bound := _BOUND.fullmatch(part))]
        if len(bounds) < len(parts):
            return []
        return [Compare(name, _OPERATORS[bound[1].lower()], self._number(bound[2])) for bound in bounds]

    def _value(self, word: str) -> Value:
        if NUMBER.fullmatch(word) or self.term.kind == Kind.NUMBER or (self.unit and re.fullmatch(_QUANTITY, word)):
            return self._number(word)
        if word[0] in "<>≥≤＜＞" or _RANGE.fullmatch(word):
            raise BadCell(_("Write one comparison or range of numbers, such as “>= 38.5” or “38-39”."))
        return word

    def _number(self, text: str) -> Decimal:
        if written := re.fullmatch(rf"({_FIGURE}) ?(\D*)", text.strip()):
            figure, unit = written.groups()
            thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", figure)
            figure, self.unit = figure.replace(",", "" if thousands else "."), self.unit or unit
            if NUMBER.fullmatch(figure) and fold(unit) in ("", fold(self.unit)):
                return Decimal(figure)
            if (number := read_number(f"{figure} {unit}", self.unit)) is not None:
                return Decimal(f"{number:.6g}")
        if self.unit:
            raise BadCell(_("Write a number in %(unit)s.") % {"unit": self.unit})
        raise BadCell(_("Write a number."))
