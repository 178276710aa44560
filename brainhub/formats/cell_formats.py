"""A cell's value as its number format shows it: `007`, `12.5%`, `€1,200.00`, `3 March 2024`."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Built-in formats by number. Those that follow the computer's region are left out, so such dates come in ISO form.
BUILT_IN = (
    {1: "0", 2: "0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??"}
    | dict.fromkeys((3, 5, 6, 37, 38, 41, 42), "#,##0")
    | dict.fromkeys((4, 7, 8, 39, 40, 43, 44), "#,##0.00")
    | {15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"}
    | {31: 'yyyy"年"m"月"d"日"', 45: "mm:ss", 46: "[h]:mm:ss", 57: 'yyyy"年"m"月"', 58: 'm"月"d"日"'}
)
DAY_ONE = date(1900, 1, 1)
TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|AM/PM|y+|m+|d+|h+|s+|E[+-]0+|.', re.I | re.S)
CONDITION = re.compile(r"\[[<>=]")
FRACTION = re.compile(r"[?#]/(\?+|\d+)")
DIGITS = ("0", "#", "?")
EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def as_shown(value: object, code: str) -> str | None:
    """None where the format adds nothing, or is of a kind that would be shown wrongly."""
    if isinstance(value, bool) or len(code) > 255 or CONDITION.search(code):
        return None
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if isinstance(value, date | time | timedelta):
        return _moment(value, sections[0])
    if not isinstance(value, int | float):
        return None
    if (shown := _number(abs(value), sections[0])) is None:
        return None
    # Brackets and red ink mean nothing in a quotation, so a negative number always has its sign.
    return "-" * (value < 0) + " ".join(shown.split())


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")


def _literals(tokens: list[str]) -> str:
    return "".join(map(_literal, tokens))


def _number(value: float, tokens: list[str]) -> str | None:
    places = [index for index, token in enumerate(tokens) if token in DIGITS]
    if not places:
        plain = [f"{value:.15g}" if token.lower() == "general" else _literal(token) for token in tokens]
        return "".join(plain) if "general" in map(str.lower, tokens) else None
    if fraction := FRACTION.search("".join(tokens)):
        largest = int(fraction[1]) if fraction[1].isdigit() else 10 ** len(fraction[1]) - 1
        units, rest = divmod(Fraction(value).limit_denominator(max(largest, 1)), 1)
        return " ".join(str(each) for each in (units, rest) if each) or "0"
    first, last = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    body, after = tokens[first:last], tokens[last:]
    number = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%"))
    while after[:1] == [","]:
        number, after = number.scaleb(-3), after[1:]
    point = body.index(".") if "." in body else len(body)
    whole, decimals = body[:point], body[point + 1 :]
    if any(token not in DIGITS for token in decimals):
        return None
    if after and after[0][:2].upper() in ("E+", "E-"):
        return f"{float(number):.{len(decimals)}E}"
    integer, _point, tail = f"{EXACT.quantize(number, Decimal(1).scaleb(-len(decimals))):f}".partition(".")
    tail = tail.rstrip("0").ljust(decimals.count("0"), "0")
    return _literals(tokens[:first]) + _whole(integer, whole) + f".{tail}" * bool(tail) + _literals(after)


def _whole(digits: str, tokens: list[str]) -> str:
    if "," in tokens:
        return f"{int(digits):,}"
    # Filled from the right, around whatever stands between the digits, as in a telephone number.
    left = list(digits.zfill(tokens.count("0")))
    shown = [_literal(token) if token not in DIGITS else left.pop() if left else "" for token in reversed(tokens)]
    return "".join([*left, *reversed(shown)])


def _moment(value: date | time | timedelta, tokens: list[str]) -> str | None:
    keys = [token.lower() for token in tokens]
    hours = None
    if isinstance(value, timedelta):
        if value < timedelta(0) or not {"[h]", "[hh]"} & set(keys):
            return None
        hours, moment = round(value.total_seconds()) // 3600, datetime.combine(DAY_ONE, time()) + value
    elif isinstance(value, time):
        moment = datetime.combine(DAY_ONE, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    if {"[$-f800]", "[$-x-sysdate]", "a", "e", "g", "上", "0"} & set(keys):
        return None  # Left to the computer's region, or finer than a second.
    if moment.microsecond >= 500_000 and moment.year < 9999:
        moment += timedelta(seconds=1)
    hour = (moment.hour % 12 or 12) if "am/pm" in keys else moment.hour
    fields = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    units = [(index, key.lstrip("[")[0]) for index, key in enumerate(keys) if re.fullmatch(r"\[?[ymdhs]+\]?", key)]
    # An "m" beside hours or seconds stands for minutes.
    minutes = {
        index
        for at, (index, _unit) in enumerate(units)
        if (at and units[at - 1][1] == "h") or (at + 1 < len(units) and units[at + 1][1] == "s")
    }
    shown = []
    for index, key in enumerate(keys):
        numbers = {"d": moment.day, "h": hour, "s": moment.second}
        numbers["m"] = moment.minute if index in minutes else moment.month
        if key in fields:
            shown.append(moment.strftime(fields[key]))
        elif key in ("[h]", "[hh]"):
            shown.append(str(hour if hours is None else hours))
        elif key[0] in numbers:
            shown.append(str(numbers[key[0]]).zfill(min(len(key), 2)))
        else:
            shown.append(_literal(tokens[index]))
    return "".join(shown).strip()
