"""The values in a sentence, and the codes that look like values but name a thing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from brainhub.language.quantities import quantities, unit_named, unit_of
from brainhub.language.stemming import stem
from brainhub.language.text import normalize
from knowledge.beliefs.statements import lexicon
from knowledge.beliefs.values import CLOCKS, DATES, WORKDAYS, size_of, value_key

MASK = "\x00"
ROUNDING = 0.04  # Between units: a month is 30 days, and 5 km is 3 miles.
ROUGHLY = 0.15

_LABELS = (
    "model|version|type|plan|tier|series|room|floor|gate|line|route|zone|step|level|grade|class|size|phase|stage|option"
    "|building|terminal|platform|section|chapter|figure|table|product|part|item|error|code|number|firmware|release|unit|no\\."
)
_CODE = re.compile(
    rf"\b(?i:{_LABELS}) #?(?:[A-Z]\b|(?!(?:19|20)\d\d\b)\d+(?:\.\d+)*\b"
    r"(?![,:%]\d| ?(?:%|[ap]m|(?:day|hour|week|month|year|time)s?\b)))"
    r"|(?<![A-Za-z\d])(?!(?i:usd|eur|gbp|cny|rmb)\d)[A-Za-z]{1,12}-?\d[A-Za-z\d]*(?:[.-]\d+)*"
    r"|(?<![A-Za-z\d.])\d+(?:\.\d+){2,}|\b\d+(?:st|nd|rd|th)\b|第[\d一二三四五六七八九十]+"
    r"|\d+ ?(?:世纪|年代)|(?<=[\u4e00-\u9fff])\d+(?=的)"
    r"|(?:型号|版本|套餐|方案|产品)[A-Z](?![A-Za-z])|(?:型号|版本) ?\d+(?:\.\d+)*"
    r"|(?<![A-Za-z])(?:[A-Z]|\d+(?:\.\d+)*|[一二三四五六七八九十]) ?(?:型号?|款|版本?|号[线楼店]?|区|类|级|楼|套餐)"
)
_NAME_BEFORE = re.compile(
    r"(?:(?<=[^.:] )[A-Z]|[a-z][A-Z]|(?<=[\u4e00-\u9fff])[A-Z]"
    r"|^(?!(?:In|On|At|By|For|From|Over|About|Only|The|All|Up|Use|Take|Add|Wait|Allow|Call|Pay|Within|After|Around)\b)[A-Z])"
    r"[A-Za-z]* $"
)
_PHONE = re.compile(r"(?<![\w.])\+?\d{2,5}(?:[ -]\d{3,8}){2,3}\b|\b0\d{2,4}[ -]?\d{4,8}\b|\b\d{3}-\d{4}\b", re.ASCII)
_FREE = re.compile(r"(?<![-\w])free\b(?: of charge)?(?= (?:for|on|to|at|in|with|over)\b|[.!,;]|$)|免费")
_DISCOUNT = re.compile(r"(?:\d(?:\.?\d)?|[一二三四五六七八九]{1,2}) ?折(?![叠断])")
_SYMBOL = re.compile(r" ?(?i:[kmgt]b|nm|k?wh?|v|m?ah|[kmg]?hz|rpm|db|[mg]bps)(?![A-Za-z])")
_AFTER_NAME = re.compile(r"[.,:;]|$| (?:is|are|was|has|can|of|[a-z]+s (?:\W?\d|an?\b|the\b|for\b|at\b))")
_RANGE = re.compile(r" ?[-–—~～至到] ?| to | until ")
_OPEN_RANGE = re.compile(r"(?:\bone|[一二两三四五六七八九十]|\d+)(?:[-–~至到]| to )$")
_BOUNDS = {
    "min": r"at least|no (?:less|fewer) than|minimum(?: of)?|不[得能]?[少低]于|至少|最少",
    "max": r"at most|up to|no (?:more|later|longer) than|not exceed|maximum(?: of)?|within|不[得能可]?超过|最多",
    "over": r"more than|over|above|after|exceeds?|older than|超过|多于|高于|满",
    "under": r"less than|fewer than|under|below|before|少于|低于|不到|不足|未满",
    "about": r"about|around|approximately|roughly|nearly|almost|大?约",
}
_BOUND = re.compile("(?<![a-z])(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _BOUNDS.items()) + ") ?$", re.IGNORECASE)
_BOUND_AFTER = re.compile("(?P<max>[以之]?内)|(?P<over>以上|[以之]?后)|(?P<under>以下|[以之]?前)|(?P<about>左右)")
_COUNTED = re.compile(
    r"[一二两三四五六七八九十]{1,3}(?=[名位人件台张份本间]|个(?!人))(?<!一)|一(?=个工作日)"
    r"|\bone(?= (?:business|working))"
)


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    text: str
    key: str
    kind: str  # Only those of one kind can differ: a date, a year, a clock time, a dimension, or "" for a count.
    bound: str = ""  # min, max, over, under or about.
    opening: int = 0  # Where the words of its bound begin.


def figures_in(text: str) -> tuple[list[Figure], list[tuple[int, int]]]:
    """The values in order, and the spans of the codes."""
    found: list[Figure] = []
    codes: list[tuple[int, int]] = []
    rest = re.sub(r"(?<=s)['’](?= )", " ", text)  # "Two weeks' notice"

    def take(start: int, end: int, kind: str | None) -> None:
        nonlocal rest
        rest = rest[:start] + MASK * (end - start) + rest[end:]
        if kind is None:
            codes.append((start, end))
        else:
            found.append(_figure(text, start, end, kind))

    if re.search(r"[\d月点點]|noon|midnight|midday", text):
        for kind, patterns in (("date", DATES), ("clock", CLOCKS), ("phone", (_PHONE,))):
            for pattern in patterns:
                for match in pattern.finditer(rest):
                    if not re.fullmatch(r"[一两]点|\d+ may", match.group()):
                        take(match.start(), match.start() + len(match.group().rstrip()), kind)
    for match in _DISCOUNT.finditer(rest):
        take(*match.span(), "discount")
    for match in _CODE.finditer(rest):
        take(*match.span(), None)
    for start, end, dimension in list(_amounts(rest)):
        is_year = re.fullmatch(r"(?:1\d|20)\d\d(?: ?年)?", text[start:end])
        is_named = not dimension and not is_year and _is_name(text, start, end)
        take(start, end, None if is_named else "year" if is_year else dimension)
    for match in _FREE.finditer(rest):
        found.append(Figure(match.start(), match.start() + len(word := match.group()[:4]), word, word, "money"))
    return [_bounded(text, each) for each in _ranges(text, sorted(found, key=lambda each: each.start))], codes


def _is_name(text: str, start: int, end: int) -> bool:
    """The number in "Aurora 300" or "widget 12 weighs 2 kg"."""
    if not text[start:end].replace(".", "").isdigit() or not (before := re.search(r"([A-Za-z]+) $", text[:start])):
        return False
    word = before[1].lower()
    is_noun = word not in lexicon.GRAMMAR and stem(word) not in lexicon.LIGHT and not word.endswith(("s", "ed"))
    return bool(_NAME_BEFORE.search(text[:start]) or (is_noun and _AFTER_NAME.match(text, end)))


def _amounts(text: str) -> Iterator[tuple[int, int, str]]:
    spans = {each.start: (each.end, each.dimension) for each in quantities(text)}
    for match in _COUNTED.finditer(text):
        if not any(start < match.end() and match.start() < end for start, (end, _) in spans.items()):
            spans[match.start()] = (match.end(), "")
    for start, (end, dimension) in spans.items():
        if re.match(r"an? (?!hundred|thousand|million)", text[start:end]) and len(spans) > 1:
            continue  # In "$5 a month", the month is no value.
        if not dimension and (days := WORKDAYS.match(text, end)):
            end, dimension = days.end(), "time"
        elif not dimension and (symbol := _SYMBOL.match(text, end)):
            end, dimension = symbol.end(), re.sub("^[kmgt](?=b$)", "", symbol.group().strip().lower())
        yield start, end, dimension.partition(":")[0]


def _figure(text: str, start: int, end: int, kind: str) -> Figure:
    shown = text[start:end]
    return Figure(start, end, shown, value_key(shown), kind)


def _ranges(text: str, figures: list[Figure]) -> list[Figure]:
    joined: list[Figure] = []
    for figure in figures:
        if joined and (low := joined[-1]).kind in (figure.kind, ""):
            gap = text[low.end : figure.start]
            if _RANGE.fullmatch(gap) or (gap == " and " and text[: low.start].lower().endswith("between ")):
                joined[-1] = _figure(text, low.start, figure.end, figure.kind)
                continue
        opened = _OPEN_RANGE.search(text, joined[-1].end if joined else 0, figure.start)
        joined.append(_figure(text, opened.start(), figure.end, figure.kind) if opened else figure)
    return joined


def _bounded(text: str, figure: Figure) -> Figure:
    if before := _BOUND.search(text, max(0, figure.start - 20), figure.start):
        return replace(figure, bound=before.lastgroup or "", opening=before.start())
    after = _BOUND_AFTER.match(text, figure.end)
    return replace(figure, bound=(after.lastgroup or "") if after else "", opening=figure.start)


def differ(a: Figure, b: Figure) -> bool:
    """Whether two values of one kind cannot both be true. Those with different keys may still fit together."""
    if a.key == b.key:
        return False
    if {a.kind, b.kind} <= {"date", "year"}:
        is_vague = any(re.fullmatch(r"\d\d?[-/.]\d\d?[-/.]\d{4}", each.key) for each in (a, b))
        return not is_vague and a.key.lstrip("-") not in b.key and b.key.lstrip("-") not in a.key
    if a.kind == "phone":
        return re.sub(r"\D", "", a.key)[-7:] != re.sub(r"\D", "", b.key)[-7:]
    if a.kind == "discount":
        return _tenths(a.key) != _tenths(b.key)
    if a.kind == "clock":
        first, second = (re.findall(r"(\d+):(\d+)", each.key) for each in (a, b))
        halves = [[(int(hour) % 12, minute) for hour, minute in times] for times in (first, second)]
        return len(first) == len(second) and halves[0] != halves[1]
    spans = _span(a), _span(b)
    if not spans[0] or not spans[1]:
        return normalize(a.text) != normalize(b.text) and not (a.kind == "money" and _is_nothing(a) and _is_nothing(b))
    (low, high, unit), (other_low, other_high, other_unit) = spans[0], spans[1]
    if unit != other_unit and a.kind == "money":
        return False
    if a.bound != b.bound and any(_admits(x, y) for x, y in ((a, b), (b, a))):
        return False
    if unit == other_unit and low < high and other_low < other_high:
        return True
    slack = ROUGHLY if "about" in (a.bound, b.bound) else ROUNDING * (_unit(a) != _unit(b))
    return low - other_high > slack * abs(low) or other_low - high > slack * abs(other_low)


def _tenths(discount: str) -> str:
    return re.sub(r"\D", "", discount.translate(str.maketrans("一二三四五六七八九", "123456789"))).rstrip("0")


def _is_nothing(figure: Figure) -> bool:
    return figure.key in ("free", "免费") or figure.key.startswith("0 ")


def _unit(figure: Figure) -> str:
    return unit_named(unit_of(figure.text)).name


def _span(figure: Figure) -> tuple[float, float, str] | None:
    sizes = [size for part in figure.key.split("..") if (size := size_of(part))]
    if not sizes:
        return None
    low, (high, unit) = sizes[0][0], sizes[-1]
    return (low * 86400, high * 86400, unit) if unit == "workdays" else (low, high, unit)


def _admits(bounded: Figure, other: Figure) -> bool:
    """Whether "more than 100" leaves room for the other."""
    own, theirs = _span(bounded), _span(other)
    if not own or not theirs or other.bound in ("min", "max"):
        return False
    return (bounded.bound == "over" and theirs[0] > own[0]) or (bounded.bound == "under" and theirs[1] < own[1])
