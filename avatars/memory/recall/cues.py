"""What an episode is found by, and what a query looks for: words, days and a speaker."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from avatars.memory.reading.times import Moment, resolve
from brainhub.language.questions import subject_terms
from brainhub.language.scripts import simplified
from brainhub.language.terms import terms
from knowledge.library.search.query import query_terms

MAX_CHARACTERS = 20_000
MAX_MOMENTS = 4
DAYS_OF_A_SHORT_TIME = 10  # A longer time is known by its months.
DAYS_OF_A_VAGUE_TIME = 190  # A longer time tells too little.
DAYS_UNTIL_TOLD = 7  # People tell of a thing some days after it.

_TELLS_TIME = re.compile(
    r"\b(?:tonight|tomorrow|ago|last|next|recently|since|weekend|weeks?|months?|years?|\w+day|(?:19|20)\d\d)\b"
    r"|[今昨前明后][天晚年]|去年|最近|[上下这本]个?(?:周|星期|礼拜|月)|周[一二三四五六日末]|星期|\d[年月日号]",
    re.IGNORECASE,
)
_ASKS_WHEN = re.compile(
    r"^\W*when\b|\bhow long\b|\b(?:what|which) (?:day|date|month|year)\b|什么时候|何时|多久|哪一?[天年]|几[月号]",
    re.IGNORECASE,
)
_NAMES_MONTH = re.compile(
    r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[\d一二三四五六七八九十]月", re.IGNORECASE
)
_NAMES_YEAR = re.compile(r"\d{4}|年|\b(?:last|next|this)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cues:
    words: tuple[str, ...]
    days: Mapping[str, float]  # Terms of the calendar, each with how well it fits, up to 1.
    asks_when: bool


def episode_terms(text: str, at: datetime) -> set[str]:
    """Its words, the day on which it was said, and the days that it speaks of."""
    text = simplified(text[:MAX_CHARACTERS])
    found = set(subject_terms(text))
    for moment in (Moment("", at.date(), at.date()), *resolve(text, at)[:MAX_MOMENTS]):
        for yearly in (False, True):
            found.update(_calendar_terms(moment, yearly))
            if (moment.end - moment.start).days < DAYS_OF_A_SHORT_TIME:
                found.add(_month(moment.start, yearly))
    return found


def read_cues(query: str, now: datetime) -> Cues:
    query = simplified(query)
    days: dict[str, float] = {}
    rest = query
    for moment in resolve(query, now, looking=-1)[:MAX_MOMENTS]:
        yearly = bool(_NAMES_MONTH.search(moment.words)) and not _NAMES_YEAR.search(moment.words)
        if not (within := _calendar_terms(moment, yearly)):
            continue
        for later in range(1, min(2 * DAYS_UNTIL_TOLD, (date.max - moment.end).days)):
            days.setdefault(_day(moment.end + timedelta(later), yearly), math.exp(-later / DAYS_UNTIL_TOLD))
        days.update(dict.fromkeys(within, 1.0))
        # "Friday" may also be a word that was said, where the digits of a date are not.
        if any(map(str.isdigit, moment.words)):
            rest = rest.replace(moment.words, " ")
    return Cues(query_terms(rest), days, bool(_ASKS_WHEN.search(query)))


def speakers_named(words: Iterable[str], speakers: Iterable[str]) -> dict[str, set[str]]:
    """The speakers whom a query names, in full or by first name, each with the terms of their name."""
    asked, named = set(words), {}
    for speaker in speakers:
        name = terms(simplified(speaker))
        if name and (asked.issuperset(name) or (speaker.istitle() and speaker.isascii() and name[0] in asked)):
            named[speaker] = set(name)
    return named


def asks(text: str) -> bool:
    return "?" in text or "？" in text


def tells_time(text: str) -> bool:
    return _TELLS_TIME.search(text) is not None


def _calendar_terms(moment: Moment, yearly: bool) -> set[str]:
    length = (moment.end - moment.start).days + 1
    if length > DAYS_OF_A_VAGUE_TIME:
        return set()
    term = _day if length <= DAYS_OF_A_SHORT_TIME else _month
    return {term(moment.start + timedelta(offset), yearly) for offset in range(length)}


def _month(day: date, yearly: bool) -> str:
    """`yearly` leaves the year out, for "in June"."""
    return f"#{'' if yearly else day.year}-{day.month}"


def _day(day: date, yearly: bool) -> str:
    return f"{_month(day, yearly)}-{day.day}"
