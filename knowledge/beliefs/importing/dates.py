"""Dates as people type them. Pure."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from email.utils import parsedate_to_datetime

LONGEST = 60
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
YEARS = range(1000, 3000)

_TIME = re.compile(r"t?(上午|下午)? ?(\d\d?)[:时点](\d\d?)(?:[:分](\d\d?)(?:\.\d+)?)?[分秒]? ?(?:([ap])\.?m\.?)?")
_ZONE = re.compile(r" ?(?:z|utc|gmt)? ?([+-]\d\d:?\d\d)?")
_YEAR_LAST = re.compile(r"(\d\d?)[/.-] ?(\d\d?)[/.-] ?(?:\d{4}|\d\d)(?!\d)")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|at|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b|(?:星期|周).")
_HAN_DIGITS = str.maketrans("〇零○一二三四五六七八九", "000123456789")


def days_come_first(texts: Iterable[str]) -> bool | None:
    """Whether a column's 03/04/2024 is in April, by those that read only one way. None if they do not tell."""
    pairs = [(int(found[1]), int(found[2])) for text in texts if (found := _YEAR_LAST.match(_plain(text)))]
    lead = sum((first > 12) - (second > 12) for first, second in pairs)
    return lead > 0 if lead else None


def is_ambiguous(text: str) -> bool:
    return read_moment(text) != read_moment(text, day_first=False)


def read_moment(text: str, *, day_first: bool = True) -> datetime | None:
    """In UTC unless it names a zone. A month or a year alone is its first day. None if it is no date."""
    if len(text) <= LONGEST:
        for read in (lambda: _typed(_plain(text), day_first), lambda: parsedate_to_datetime(text)):
            with suppress(ValueError, OverflowError):
                if (moment := read()).year in YEARS:
                    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:LONGEST]).casefold().strip().translate(_HAN_DIGITS)
    return re.sub(r"(\d?)十(\d?)", lambda tens: f"{tens[1] or 1}{tens[2] or 0}", plain)


def _typed(text: str, day_first: bool) -> datetime:
    if re.fullmatch(r"[2-7]\d{4}(?:\.\d+)?", text):  # A cell that has lost its date format.
        return EXCEL_EPOCH + timedelta(days=float(text))
    if re.fullmatch(r"\d{8}(?:t\d{4,6}z?)?", text):
        return datetime.fromisoformat(text.upper())
    hour = minute = second = 0
    zone: tzinfo | None = None
    if clock := _TIME.search(text):
        hour, minute, second = int(clock[2]), int(clock[3]), int(clock[4] or 0)
        if half := clock[1] or clock[5]:
            hour = hour % 12 + 12 * (half in ("p", "下午"))
        if not (named := _ZONE.fullmatch(text, clock.end())):
            raise ValueError(text)
        zone, text = datetime.strptime(named[1] or "Z", "%z").tzinfo, text[: clock.start()]
    year, month, day = _day(_FILLER.sub(" ", text), day_first)
    return datetime(year, month, day, hour, minute, second, tzinfo=zone)


def _day(text: str, day_first: bool) -> tuple[int, int, int]:
    numbers, words = [int(each) for each in re.findall(r"\d+", text)], re.findall(r"[^\W\d年月日号]+", text)
    named = [number for word in words for number, name in enumerate(MONTHS, 1) if word[2:] and name.startswith(word)]
    if len(named) != len(words):
        raise ValueError(text)
    match named, numbers:
        case [month], [year] if year in YEARS:
            return year, month, 1
        case [month], [first, last]:
            return (first, month, last) if first in YEARS else (_year(last), month, first)
        case [], [year, *rest] if (year in YEARS or "年" in text) and len(rest) < 3:
            month, day = (*rest, 1, 1)[:2]
            return _year(year), month, day
        case [], [month, year] if year in YEARS:
            return year, month, 1
        case [], [first, second, year]:
            is_day = first > 12 or (day_first and second <= 12)
            return (_year(year), second, first) if is_day else (_year(year), first, second)
    raise ValueError(text)


def _year(number: int) -> int:
    return number if number > 99 else number + (2000 if number < 70 else 1900)
