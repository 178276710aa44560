"""Which finding a number belongs to, and its value in that finding's unit."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from avatars.expertise.reading.cues import Cue
from avatars.expertise.reading.lexicon import Lexicon, Link
from avatars.expertise.reading.marks import BREAKS, REACH, Mark, Stance
from avatars.expertise.reading.tokens import prepare
from avatars.expertise.vocabulary import Kind, Term, Value
from brainhub.language.quantities import (
    DEGREES,
    TEMPERATURE,
    TIME,
    Quantity,
    read_number,
    split_unit,
    unit_named,
    unit_of,
)

AGE = "age"  # A time, but "34 years old" is never a duration, nor "for three days" an age.
FEVER_FROM = 38  # °C
_BODY = {"°C": (34, 43), "°F": (93, 110)}
_NAMES_AGE = re.compile(r"\bage\b|年龄|月龄|年纪|岁数")
_NAMES_UNIT = re.compile(r"\b(?:hours|days|weeks|months|years|minutes|kg|cm|mm|km|psi)\b|(?<= )[cf]$|天(?=数)|月(?=龄)")
_IMPLIED = (
    (re.compile(r"\b(?:temperature|temp|fever)\b|体温|温度"), "°C"),
    (_NAMES_AGE, "years"),
    (re.compile(r"\bduration\b|病程|持续时间"), "days"),
)
_AGE_AFTER = re.compile(r"[ -]old\b|大(?![便概约])|的?(?:宝宝|婴儿|孩子)| of age")
_AGE_BEFORE = re.compile(
    r"(?:\b(?:i am|s?he is|(?:son|daughter|child|baby) is|aged?|turned)(?: only| just)? |宝宝|今年)$"
)
_ENDS = re.compile(r" ?(?:$|[,.;!。\n]|and\b|with\b|but\b)")
_RECURS_BEFORE = re.compile(r"(?:\b(?:every|per|times|once|twice|in|within|next) |每隔?|孕)$")
_RECURS_AFTER = re.compile(r" (?:pregnant|later)|[^,。\n]{0,3}[0-9一两二三四五六七八九十几]+多?[次回遍]|以?后")
_UNKNOWN_UNIT = re.compile(r" ?(?:[ap]m\b|o'clock|st\b|nd\b|rd\b|th\b|[:/]\d|[点号个片粒月楼]|of\b|pills|tablets)")
_SINCE = (
    (re.compile("day before yesterday|前天"), 2),
    (re.compile("yesterday|last night|昨"), 1),
    (re.compile("today|this morning|今天|今早"), 0.5),
    (re.compile("last week|上周|上个?星期"), 7),
)
_LASTS = ("for", "since", "about", "over", "nearly", "almost", "after", "and")
_AGO = re.compile(r" (?:ago|back|later)\b")
_WEATHER = re.compile(r"\b(?:outside|outdoors|weather|room)\b|室[外内温]|气温|外面|天气")
_RANGE = re.compile(r" ?(?:-|~|to|or|到|至) ?\d")


@dataclass(frozen=True, slots=True)
class Gauge:
    name: str
    unit: str
    dimension: str


class Measures:
    def __init__(self, lexicon: Lexicon) -> None:
        self._gauges = {term.name: _gauge(term) for term in lexicon.terms.values() if term.kind == Kind.NUMBER}
        self._fever = lexicon.groups.get("fever")
        self._is_clinical = bool({"fever", "cough", "headache", "vomiting"} & lexicon.groups.keys())
        self._by_dimension: dict[str, list[Gauge]] = defaultdict(list)
        self._by_unit: dict[tuple[str, str], list[Gauge]] = defaultdict(list)
        for gauge in self._gauges.values():
            self._by_dimension[gauge.dimension].append(gauge)
            self._by_unit[gauge.dimension, unit_named(gauge.unit).name].append(gauge)

    def read(
        self, text: str, sentences: list[list[Mark]], asked: Term | None
    ) -> Iterator[tuple[Mark, str, float | bool]]:
        """Each number that is stated, with the finding that it gives."""
        expected = self._gauges.get(asked.name) if asked else None
        last = None
        for whole in sentences:
            sentence = [mark for at, mark in enumerate(whole) if not self._is_period(text, whole, at, expected)]
            for position, mark in enumerate(sentence):
                if mark.cue == Cue.SORRY:
                    expected = last or expected
                if not (quantity := mark.quantity) or mark.stance in (Stance.UNSAID, Stance.UNSURE):
                    continue
                dimension = self._dimension(text, quantity)
                if not quantity.unit and asked and asked.name == self._fever and 35 <= quantity.value <= 110:
                    dimension = dimension or TEMPERATURE
                if dimension == TEMPERATURE and self._is_clinical and _is_weather(text, quantity):
                    continue
                gauge = self._named(text, sentence, position, dimension)
                if not gauge and expected and _fits(expected, dimension, is_named=True):
                    gauge = expected if dimension or _stands_alone(text, quantity, sentence, position) else None
                gauge = gauge or self._only(text, quantity, dimension)
                if gauge and mark.stance == Stance.DENIED:
                    expected = gauge  # "Not 39, it is 38."
                elif gauge:
                    last, expected = gauge, None if gauge == expected else expected
                    if gauge.dimension == "length" and not quantity.unit and text[quantity.end - 1] == "k":
                        quantity = replace(quantity, unit="m", dimension="length")  # A run of 5k.
                    yield mark, gauge.name, self._convert(quantity, gauge)
                if mark.stance == Stance.STATED and self._shows_fever(quantity, gauge, asked):
                    yield mark, f"{self._fever}", _on_body_scale(quantity, "°C") >= FEVER_FROM

    def _is_period(self, text: str, sentence: list[Mark], position: int, expected: Gauge | None) -> bool:
        """Whether it is the time that an amount is counted over: "5,000 a month", 收入一个月5000."""
        mark = sentence[position]
        if not mark.quantity or self._dimension(text, mark.quantity) != TIME:
            return False
        before, after = (
            list(takewhile(lambda each: each.cue not in BREAKS, marks))
            for marks in (sentence[max(0, position - 4) : position][::-1], sentence[position + 1 : position + 5])
        )
        if mark.word in ("a", "an") and any(each.quantity for each in before[:2]):
            return before[0].word not in _LASTS and not _AGO.match(text, mark.quantity.end)
        if not any(each.quantity and each.quantity.dimension not in (TIME, TEMPERATURE) for each in before + after):
            return False
        gauge = self._named(text, sentence, position, TIME) or expected
        # In "tenure 3 years and income 5000" the other number has a finding of its own.
        named = {sense.name for each in before + after for sense in each.senses if sense.name in self._gauges}
        return gauge is not None and not gauge.dimension and not named - {gauge.name}

    def since(self, asked: Term, answer: str) -> dict[str, Value | None]:
        """How long it has been, from an answer such as "since yesterday"."""
        gauge = self._gauges.get(asked.name)
        days = next((days for pattern, days in _SINCE if pattern.search(answer)), None)
        if gauge is None or gauge.dimension != TIME or days is None:
            return {}
        return {gauge.name: float(f"{read_number(f'{days} days', gauge.unit):.5g}")}

    def value(self, term: Term, given: str) -> float | None:
        """A text that is one quantity. A bare 102 for the temperature of a body is in Fahrenheit."""
        gauge = self._gauges[term.name]
        number = replace(term, unit=gauge.unit).read(given)
        if not isinstance(number, float):
            return None
        if self._is_of_body(gauge) and unit_of(given) in ("", DEGREES):
            return self._convert(Quantity(0, 0, number), gauge)
        if number == read_number(given):
            return number
        return round(number, 2) if gauge.dimension == TEMPERATURE else float(f"{number:.5g}")

    def _is_of_body(self, gauge: Gauge) -> bool:
        is_body = self._is_clinical or "体温" in gauge.name or "body" in gauge.name.lower()
        return is_body and gauge.dimension == TEMPERATURE

    def _shows_fever(self, quantity: Quantity, gauge: Gauge | None, asked: Term | None) -> bool:
        """A temperature tells of a fever where that was asked, or where no finding takes the number itself."""
        if not self._fever or self._fever in self._gauges:
            return False
        is_asked = asked is not None and asked.name == self._fever
        if quantity.dimension != TEMPERATURE and (quantity.unit or not is_asked):
            return False
        celsius = _on_body_scale(quantity, "°C")
        return (FEVER_FROM <= celsius <= 43 and (is_asked or not gauge)) or (is_asked and 35 <= celsius < 37.3)

    def _dimension(self, text: str, quantity: Quantity) -> str:
        before, written = text[max(0, quantity.start - 24) : quantity.start], text[quantity.start : quantity.end]
        if quantity.dimension == TIME:
            is_age = bool(re.search("岁|yo$|y/o", written) or _AGE_AFTER.match(text, quantity.end))
            is_age = is_age or bool(quantity.unit in ("years", "months") and _AGE_BEFORE.search(before))
            return AGE if is_age else TIME
        if quantity.unit:
            return quantity.dimension
        if spelled := re.match(r" ?([^\s,.;!?。、()]{1,12})", text[quantity.end : quantity.end + 14]):
            for length in range(len(spelled[1]), 0, -1):
                is_whole = length == len(spelled[1]) or not spelled[1][length].isascii()
                if is_whole and spelled[1][:length] in self._by_dimension.keys() - {AGE, TIME}:
                    return spelled[1][:length]
        is_age = bool(_AGE_BEFORE.search(before) and _ENDS.match(text, quantity.end)) and quantity.value % 1 == 0
        return AGE if is_age else ""

    def _named(self, text: str, sentence: list[Mark], position: int, dimension: str) -> Gauge | None:
        """The nearest finding that is named in the same clause and can take the number."""
        quantity = sentence[position].quantity
        if quantity and not dimension and _UNKNOWN_UNIT.match(text, quantity.end):
            return None
        before = sentence[max(0, position - REACH) : position][::-1]
        after = sentence[position + 1 : position + 4]
        # "3 cigarettes" names its finding after the number, unless another number follows that name.
        is_taken = any(mark.cue == Cue.NUMBER for mark in after)
        for marks in (before, [] if is_taken else after):
            for mark in marks:
                is_link = marks is before and mark.word in (":", "(", ")")
                if (mark.cue in BREAKS and not is_link and dimension) or mark.cue in (Cue.STOP, Cue.BUT):
                    break
                if not dimension and mark.quantity and not _RANGE.match(text, mark.quantity.end):
                    break
                for sense in mark.senses:
                    gauge, is_named = self._gauges.get(sense.name), sense.link != Link.SUBJECT
                    if not gauge or not _fits(gauge, dimension, is_named=is_named):
                        continue
                    if dimension or is_named or (quantity and _is_body(quantity, gauge)):
                        return gauge
                if not dimension and mark.cue == Cue.MENTION:
                    break
        return None

    def _only(self, text: str, quantity: Quantity, dimension: str) -> Gauge | None:
        before = text[max(0, quantity.start - 12) : quantity.start]
        if dimension == TIME and (_RECURS_BEFORE.search(before) or _RECURS_AFTER.match(text, quantity.end)):
            return None
        if not dimension:
            # 38.5 by itself can only be a temperature, where bodies are the subject.
            gauges = self._by_dimension.get(TEMPERATURE, [])
            is_plain = self._is_clinical and quantity.value % 1 and _ENDS.match(text, quantity.end)
            return gauges[0] if is_plain and len(gauges) == 1 and _is_body(quantity, gauges[0]) else None
        for gauges in (self._by_dimension.get(dimension, []), self._by_unit.get((dimension, quantity.unit), [])):
            if len(gauges) == 1:
                return gauges[0]
        return None

    def _convert(self, quantity: Quantity, gauge: Gauge) -> float:
        if self._is_of_body(gauge):
            return round(_on_body_scale(quantity, unit_named(gauge.unit).name), 2)
        value = quantity.to(gauge.unit)
        return quantity.value if value is None or value == quantity.value else float(f"{value:.5g}")


def _gauge(term: Term) -> Gauge:
    name = prepare(term.name)
    unit = term.unit or split_unit(term.name)[1] or (match.group() if (match := _NAMES_UNIT.search(name)) else "")
    unit = unit or next((unit for pattern, unit in _IMPLIED if pattern.search(name)), "")
    if unit_named(unit).name == DEGREES:
        unit = "°C"
    dimension = unit_named(unit).dimension
    is_age = dimension == TIME and (_NAMES_AGE.search(name) or "岁" in unit)
    return Gauge(term.name, unit, AGE if is_age else dimension)


def _fits(gauge: Gauge, dimension: str, *, is_named: bool) -> bool:
    if gauge.dimension == dimension or not dimension:
        return True
    return is_named and (not gauge.dimension or (gauge.dimension, dimension) == (AGE, TIME))


def _stands_alone(text: str, quantity: Quantity, sentence: list[Mark], position: int) -> bool:
    """Whether a bare number can be the answer, and is not the time of day or a count of something else."""
    return not _UNKNOWN_UNIT.match(text, quantity.end) and sentence[position + 1].cue != Cue.MENTION


def _is_weather(text: str, quantity: Quantity) -> bool:
    before = re.split("[,.。]", text[max(0, quantity.start - 16) : quantity.start])[-1]
    return bool(_WEATHER.search(before + text[quantity.start : quantity.end + 9]))


def _is_body(quantity: Quantity, gauge: Gauge) -> bool:
    return gauge.dimension == TEMPERATURE and any(low <= quantity.value <= high for low, high in _BODY.values())


def _on_body_scale(quantity: Quantity, unit: str) -> float:
    """No body is at 102 °C, so a reading with no scale is on the one that suits it."""
    scale = quantity.unit
    if scale in ("", DEGREES):
        scale = next((name for name, (low, high) in _BODY.items() if low <= quantity.value <= high), unit)
    return unit_named(unit).from_base(unit_named(scale).to_base(quantity.value))
