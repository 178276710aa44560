"""The days that words such as "last Friday" and "下周三" stand for. Weeks begin on Monday."""

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

Days = tuple[date, date]
# From the match, the day on which it was said, and the way in which the sentence looks: -1 back, 1 ahead, 0 neither.
_Reader = Callable[[re.Match[str], date, int], Days]

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NEAR = {
    "day before yesterday": -2,
    "day after tomorrow": 2,
    "yesterday": -1,
    "last night": -1,
    "tomorrow": 1,
    **dict.fromkeys(["today", "tonight", "this morning", "this afternoon", "this evening", "今天", "今晚", "今早"], 0),
    "大前天": -3,
    "大后天": 3,
    "前天": -2,
    "后天": 2,
    "昨天": -1,
    "昨晚": -1,
    "昨日": -1,
    "明天": 1,
    "明晚": 1,
    "明早": 1,
}
_SHIFTS = {"last": -1, "past": -1, "this": 0, "next": 1, "上上": -2, "上": -1, "这": 0, "本": 0, "下": 1, "下下": 2}
_SHIFTS |= {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2}
_UNITS = {"天": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "年": "year", "周末": "weekend"}

_MONTH = (
    r"(?P<month>january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b)"
)
_COUNT = rf"(?P<count>\d{{1,3}}|an?|(?:a )?couple of|{'|'.join(_NUMBERS)})"
_UNIT = r"(?P<unit>day|week|fortnight|month|year)s?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?:,? (?P<year>(?:19|20)\d\d))?"
_FIGURE = r"[\d一二两三四五六七八九十]{1,3}"
_BACK = re.compile(r"\b(?:was|were|did|had|went|got|saw|met|took|made|came|bought|began|since|I \w+ed)\b|[了过]", re.I)
_AHEAD = re.compile(
    r"\b(?:will|going to|plan\w*|am|is|are|have|until)\b|['’](?:ll|m)\b|[要将会有]|打算|计划|准备", re.I
)


@dataclass(frozen=True, slots=True)
class Moment:
    words: str
    start: date
    end: date  # The last day, which for a single day is the first.


def resolve(text: str, at: datetime, *, looking: int | None = None) -> list[Moment]:
    """The times that a text names, in order. `at` is when it was said, in the speaker's zone.

    A bare "Friday" or "April" lies the way of the sentence's tense, or of `looking` (-1 back, 1 ahead).
    """
    if looking is None:
        looking = -1 if _BACK.search(text) else 1 if _AHEAD.search(text) else 0
    found: list[tuple[int, int, Moment]] = []
    taken: set[int] = set()
    for pattern, read in _PATTERNS:
        for match in pattern.finditer(text):
            if taken.isdisjoint(span := range(*match.span())):
                taken.update(span)
                try:
                    found.append((*match.span(), Moment(match[0], *read(match, at.date(), looking))))
                except (ValueError, OverflowError):  # No such day, as with 30 February.
                    continue
    return [moment for _, _, moment in sorted(found, key=lambda each: each[0])]


def number(words: str) -> int:
    words = words.lower()
    if words.isdecimal():
        return int(words)
    if words.isascii():
        return _NUMBERS.index(words) + 1 if words in _NUMBERS else 2 if "couple" in words else 1
    tens, ten, ones = words.replace("两", "二").rpartition("十")
    return (10 * "〇一二三四五六七八九".index(tens or "一") if ten else 0) + "〇一二三四五六七八九".index(ones)


def _month_of(year: int, month: int) -> Days:
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])


def _shifted(today: date, unit: str, by: int) -> Days:
    unit = _UNITS.get(unit, unit.lower())
    if unit == "year":
        return date(today.year + by, 1, 1), date(today.year + by, 12, 31)
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + by, 12)
        return _month_of(year, month + 1)
    if unit == "day":
        return today + timedelta(by), today + timedelta(by)
    monday = today + timedelta(7 * by * (2 if unit == "fortnight" else 1) - today.weekday())
    return monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6)


def _near(match: re.Match[str], today: date, looking: int) -> Days:
    return _shifted(today, "day", _NEAR[match["near"].lower()])


def _period(match: re.Match[str], today: date, looking: int) -> Days:
    return _shifted(today, match["unit"], _SHIFTS[match["shift"].lower()])


def _counted(match: re.Match[str], today: date, looking: int) -> Days:
    count = number(match["count"]) * (-1 if match[0].lower().endswith(("ago", "前")) else 1)
    days = {"week": 7, "fortnight": 14}.get(_UNITS.get(match["unit"], match["unit"].lower()))
    return _shifted(today, "day", count * days) if days else _shifted(today, match["unit"], count)


def _weekday(match: re.Match[str], today: date, looking: int) -> Days:
    name, shift = match["weekday"].lower(), (match["shift"] or "").lower()
    weekday = WEEKDAYS.index(name) if name.isascii() else "一二三四五六日".index(name.replace("天", "日"))
    ahead = weekday - today.weekday()
    if week := match.groupdict().get("week"):
        ahead += 7 * _SHIFTS[week.lower()]
    elif shift in ("last", "past"):
        ahead = -(-ahead % 7 or 7)
    elif shift and shift != "this":
        ahead += 7 * _SHIFTS[shift]
    else:
        ahead = -(-ahead % 7) if looking < 0 else ahead % 7
    return _shifted(today, "day", ahead)


def _dated(match: re.Match[str], today: date, looking: int) -> Days:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
    if "month" not in parts:
        return date(int(parts["year"]), 1, 1), date(int(parts["year"]), 12, 31)
    month = MONTHS.index(parts["month"][:3]) + 1 if parts["month"][:3] in MONTHS else number(parts["month"])
    day = number(parts["day"]) if "day" in parts else None
    shift = parts.get("shift", "")
    gap = (month - today.month) * 31 + (day - today.day if day else 0)
    if "year" in parts:
        year = int(parts["year"])
    elif shift in ("last", "next"):
        year = today.year + (-(gap >= 0) if shift == "last" else gap <= 0)
    elif shift:
        year = today.year + _SHIFTS[shift]
    elif looking:
        year = today.year + (looking if gap * looking < 0 else 0)
    else:
        year = today.year - round(gap / 372)
    return (date(year, month, day),) * 2 if day else _month_of(year, month)


def _day_of_month(match: re.Match[str], today: date, looking: int) -> Days:
    day = _shifted(today, "month", _SHIFTS[match["shift"]])[0].replace(day=number(match["day"]))
    return day, day


_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})"
# The more exact come first, and keep their words.
_READERS: list[tuple[str, _Reader]] = [
    (r"\b(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)\b", _dated),
    (rf"\b{_DAY} (?:of )?{_MONTH}\b{_YEAR}\b", _dated),
    (rf"\b{_MONTH} (?:the )?{_DAY}\b{_YEAR}\b", _dated),
    (rf"\b{_MONTH},? (?P<year>(?:19|20)\d\d)\b", _dated),
    (rf"\b{_MONTH} (?:of )?(?P<shift>this) year\b", _dated),
    (rf"\b(?:in|since|during|until|(?P<shift>last|next|this(?! may))) {_MONTH}\b", _dated),
    (rf"(?P<shift>上上?|下下?|这|本)个?月(?P<day>{_FIGURE})[日号]", _day_of_month),
    (
        rf"(?:(?P<year>\d{{4}}) ?年 ?|(?P<shift>[前去今明后])年)?(?P<month>{_FIGURE}) ?月份?(?: ?"
        rf"(?P<day>{_FIGURE}) ?[日号])?",
        _dated,
    ),
    (r"\b(?:in|since) (?P<year>(?:19|20)\d\d)\b", _dated),
    (r"(?P<year>(?:19|20)\d\d) ?年", _dated),
    (rf"\b(?P<shift>){_WEEKDAY} (?:of )?(?P<week>last|this|next) week\b", _weekday),
    (rf"\b(?:(?P<shift>last|past|this|next) |(?<!every )){_WEEKDAY}\b", _weekday),
    (
        r"(?<![每一两])(?:(?P<shift>上上?|下下?|这|本)个?)?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![次直])",
        _weekday,
    ),
    (rf"(?:\b(?:the )?|(?=[^ -~]))(?P<near>{'|'.join(_NEAR)})(?![a-z])", _near),
    (rf"\b{_COUNT} {_UNIT} (?:ago|from now)\b", _counted),
    (rf"\bin {_COUNT} {_UNIT}\b", _counted),
    (rf"(?P<count>{_FIGURE}) ?个?(?P<unit>天|周|星期|礼拜|月|年)[以之]?[前后]", _counted),
    (r"\b(?P<shift>last|past|this|next) (?P<unit>weekend|week|month|year)\b", _period),
    (r"(?P<shift>上上?|下下?|这|本)个?(?P<unit>周末|周|星期|礼拜|月)", _period),
    (r"(?P<shift>[前去今明后])(?P<unit>年)", _period),
]
_PATTERNS = [(re.compile(pattern, re.I | re.A), read) for pattern, read in _READERS]
