"""When two values, or two questions, mean the same. No Django.

Keys are stored: `1200`, `2592000 time`, `2024-03-04`, `--03-04`, `17:00`, `09:00..17:00`, `yes`, or else the text
in its normal form.
"""

import re
from contextlib import suppress
from datetime import date

from brainhub.language.quantities import MAX_LENGTH, quantities, read_number, unit_named, unit_of
from brainhub.language.text import normalize

MAX_DIGITS = 12  # A longer number is an identifier, and arithmetic would round it.

_MONTHS = "january february march april may june july august september october november december"
MONTHS = {name[:size]: n for n, name in enumerate(_MONTHS.split(), 1) for size in (3, 9)} | {"sept": 9}
_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b\.?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_HAN_SMALL = r"\d{1,2}|[一二两三四五六七八九十]{1,3}"
DATES = tuple(
    re.compile(rf"(?<![a-z\d])(?:{pattern})(?![a-z\d]|[:.,/-]\d)", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4})",
        rf"{_DAY}(?: of |[ -])?{_MONTH}(?:(?:, ?|[ -])(?P<year>\d{{4}}))?",
        rf"{_MONTH} (?:the )?{_DAY}(?:(?:, ?| )(?P<year>\d{{4}}))?",
        rf"{_MONTH},? (?P<year>\d{{4}})",
        rf"(?:(?P<year>[\d〇零一二三四五六七八九]{{4}}) ?年 ?)?(?P<month>{_HAN_SMALL}) ?月"
        rf" ?(?P<day>{_HAN_SMALL}) ?[日号號]",
        rf"(?P<year>[\d〇零一二三四五六七八九]{{4}}) ?年 ?(?P<month>{_HAN_SMALL}) ?月份?",
    )
)
CLOCKS = tuple(
    re.compile(rf"(?<![a-z\d:.])(?:{pattern})(?![a-z\d]|:\d)", re.IGNORECASE)
    for pattern in (
        r"(?P<hour>\d\d?)(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap])(?:\.m\.?|m)",
        r"(?:(?P<half>凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|晚|早) ?)?"
        rf"(?P<hour>{_HAN_SMALL}) ?(?:[:：]|[点點]钟?|(?<=\d)时)"
        r"(?:(?P<minute>[0-5]\d|半|[二三四五]?十五?(?=分))分?|(?<![:：]))",
        r"(?P<hour>noon|midday|midnight)",
    )
)
_ANSWERS = dict.fromkeys(("yes", "true", "是", "是的", "对", "對", "真"), "yes")
_ANSWERS |= dict.fromkeys(("no", "false", "否", "不是", "不", "假"), "no")
_PLAIN_NUMBER = re.compile(r"[-+]?(?:0|[1-9]\d*)(?:\.\d+)?", re.ASCII)
_MAY_COUNT = re.compile(
    r"[\d零一二两三四五六七八九十半]"
    r"|^(?:zero|one|tw[eo]|th[ir]|fo[ur]|fi[fv]|six|seven|eight|nine|ten|eleven|an? |half|once)"
)
# Leading zeros, dotted versions and addresses, lists such as 1,2, and codes such as 12e3.
_IDENTIFIER = re.compile(r"^[-+]?0\d|\d\.\d+\.\d|^\d+,(?:\d\d?|\d{4,})$|\de\d|^\d+[cdfk]$")
WORKDAYS = re.compile(r"[ -]?(?:(?:business|working|work) ?days?\b|[个個]?工作[日天])", re.IGNORECASE)
_RANGE = re.compile(r"(?P<low>.*?[^ -])(?: ?[-–—~至到] ?| to | and | until )(?P<high>.+)")
_SIZED = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)(?: (\S+))?", re.ASCII)
_CLASSES = (
    re.compile(r"(?P<name>[^/\d]{1,40}?) ?/.+"),
    re.compile(r".+?: ?(?P<name>[^:\d]{1,40})"),
    re.compile(r"(?:(?:what|who|which)(?: is| was| are|'s) )?(?:the )?(?!wh|how )(?P<name>(?:[a-z]+ ){1,3}?)of .+"),
    re.compile(r"(?:(?:what|who) (?:is|was) )?.+['’]s (?P<name>[a-z]+(?: [a-z]+)?)"),
    re.compile(r".+的(?P<name>[^的\d]{1,8}?)(?:[是为有]?(?:多少钱?|什么|多久|哪里|谁))?"),
)
_JUDGEMENT = re.compile(
    r"\b(?:best(?![- ](?:before|by|sell|known|picture|act|director))|worst(?![- ]case)|nicest|tastiest|prettiest"
    r"|in your (?:opinion|view)|do you (?:think|prefer|recommend)|would you (?:prefer|recommend)|which is better"
    r"|is it (?:better|worth))\b|最好(?!成绩|记录|纪录)|最值得|更好|你认为|您认为|你觉得|您觉得|值不值得"
)


def value_key(value: str) -> str:
    """Equal for values that mean the same, where that is safe to say."""
    text = normalize(value)
    if _PLAIN_NUMBER.fullmatch(text):
        return _plain_number(text)
    text = text.removesuffix("。")
    if len(text) > MAX_LENGTH or not (_MAY_COUNT.search(text) or text in ("noon", "midday", "midnight")):
        return _ANSWERS.get(text.removesuffix("."), text)
    return _single_key(text) or _range_key(text) or text


def _single_key(text: str) -> str | None:
    for patterns, key_of in ((DATES, date_key), (CLOCKS, clock_key)):
        for pattern in patterns:
            if match := pattern.fullmatch(text):
                return key_of(match) or text
    if year := re.fullmatch(r"([12]\d{3}) ?年", text):
        return year[1]
    if (days := WORKDAYS.search(text)) and days.end() == len(text):
        count = read_number(text[: days.start()])
        return None if count is None else f"{count:.12g} workdays"
    return _quantity_key(text)


def _range_key(text: str) -> str | None:
    """Only with a unit, or of times or dates: a bare 3-5 may be a score or a part number."""
    if not (match := _RANGE.fullmatch(text)):
        return None
    if not (high := _single_key(match["high"])) or _PLAIN_NUMBER.fullmatch(high):
        return None
    low = match["low"]
    if (
        " " in high
        and not unit_of(low)
        and (unit := re.search(r"(?<=[\d一二两三四五六七八九十]) ?\D+$", match["high"]))
    ):
        low += unit.group().lstrip("一二两三四五六七八九十")
    return f"{key}..{high}" if (key := _single_key(low)) else None


def date_key(match: re.Match[str]) -> str | None:
    """None where there is no such day, or where day and month could be either way round."""
    parts = match.groupdict()
    if parts.get("first"):
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        if month != day and day <= 12:
            return None
    else:
        month, day = MONTHS.get(parts["month"].lower()) or _small(parts["month"]), _small(parts.get("day") or "1")
    year = "".join(str(_small(digit)) for digit in parts["year"] or "")
    with suppress(ValueError):
        date(int(year or 2000), month, day)
        return f"{year or '-'}-{month:02}" + (f"-{day:02}" if parts.get("day") or parts.get("first") else "")
    return None


def clock_key(match: re.Match[str]) -> str | None:
    parts = match.groupdict()
    if parts["hour"].isascii() and parts["hour"].isalpha():
        return "00:00" if parts["hour"].lower() == "midnight" else "12:00"
    hour, half = _small(parts["hour"]), (parts["half"] or "").lower()
    minute = 30 if parts["minute"] == "半" else _small(parts["minute"] or "0")
    if hour == 12 and half in ("a", "凌晨", "晚上", "晚"):
        hour = 0
    elif (hour < 12 and half in ("p", "下午", "傍晚", "晚上", "晚")) or (hour < 3 and half == "中午"):
        hour += 12
    return f"{hour:02}:{minute:02}" if hour <= 24 else None


def _small(numeral: str) -> int:
    return int(read_number(numeral) or 0)


def _plain_number(text: str) -> str:
    if len(text) > MAX_DIGITS and "." not in text:
        return text
    # 2.10 may be the version after 2.9. With its unit, "2.10 kg", it is a number.
    if "." in text and not (text.endswith(".10") and len(text) <= 5):
        text = text.rstrip("0").removesuffix(".")
    return "0" if text == "-0" else text.removeprefix("+")


def _quantity_key(text: str) -> str | None:
    if _IDENTIFIER.search(text):
        return None
    if sum(map(str.isdigit, text)) > MAX_DIGITS or (number := read_number(text)) is None:
        return None
    if not (name := unit_of(text)):
        return f"{number:.14g}"
    unit = unit_named(name)
    base = found[0].base if len(found := quantities(text)) == 1 and found[0].unit == name else unit.to_base(number)
    return f"{base:.12g} {unit.dimension}"


def size_of(key: str) -> tuple[float, str] | None:
    """The size, in the base unit, and the dimension of a value's key. None if it is no quantity."""
    if len(key) > MAX_LENGTH or not (match := _SIZED.fullmatch(key)) or re.match(r"-?0\d", key):
        return None
    size = float(match[1])
    return (size, match[2] or "") if abs(size) < 1e100 else None


def question_key(question: str) -> str:
    """Equal for questions that differ only in spelling."""
    return normalize(question).rstrip("? ")


def class_of(question: str) -> str:
    """What a question asks of its subject: "height" for "height of Ben Nevis". Empty where that cannot be told."""
    key = question_key(question)
    return next((match["name"].strip() for pattern in _CLASSES if (match := pattern.fullmatch(key))), "")


def is_judgement(question: str) -> bool:
    """Whether it plainly asks for an opinion."""
    return _JUDGEMENT.search(question_key(question)) is not None
