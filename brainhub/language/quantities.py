"""Numbers with units, as people write them in English and Chinese."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace

MAX_LENGTH = 80  # Of a text that is one quantity.
TEMPERATURE, TIME = "temperature", "time"
DEGREES = "°"  # On a scale that is not named.

# By dimension: each unit, its size in the first of them, and its other spellings. "(s)" is an optional plural.
_TABLE = {
    TEMPERATURE: """°C 1 ℃,c,celsius,centigrade,degree(s) c,degree(s) celsius,deg c,° c,摄氏度,攝氏度;
        °F 1 ℉,f,fahrenheit,degree(s) f,degree(s) fahrenheit,deg f,° f,华氏度,華氏度; K 1 kelvin;
        ° 1 degree(s),deg,度""",
    "length": """m 1 metre(s),meter(s),米; mm 0.001 millimetre(s),millimeter(s),毫米; km 1000 kilometre(s),
        kilometer(s),kms,公里,千米; cm 0.01 centimetre(s),centimeter(s),厘米,公分; in 0.0254 inch,inches,英寸;
        ft 0.3048 foot,feet,英尺; yd 0.9144 yard(s); mi 1609.344 mile(s),英里""",
    "mass": """kg 1 kilo(s),kilogram(s),kgs,公斤,千克; g 0.001 gram(s),克; mg 1e-6 milligram(s),毫克;
        μg 1e-9 mcg,ug,microgram(s),微克; tonne 1000 tonnes,吨,噸; lb 0.45359237 lbs,pound(s),磅;
        oz 0.028349523125 ounce(s),盎司; 斤 0.5 市斤,jin; 两 0.05 兩""",
    "volume": """L 1 litre(s),liter(s),升,公升; mL 0.001 millilitre(s),milliliter(s),cc,毫升; cL 0.01 centilitre(s);
        dL 0.1 decilitre(s); gal 3.785411784 gallon(s),加仑""",
    TIME: """s 1 sec(s),second(s),秒,秒钟; ms 0.001 millisecond(s),毫秒; min 60 mins,minute(s),分钟,分鐘;
        h 3600 hr(s),hour(s),小时,小時,钟头; days 86400 day,d,night(s),天,日;
        weeks 604800 week,wk(s),周,週,星期,礼拜; fortnights 1209600 fortnight; months 2629800 month,mo,mos,月;
        years 31557600 year,yr(s),yo,y/o,年,岁,歲,周岁""",
    "pressure": """Pa 1 pascal(s),帕; hPa 100 mbar,百帕; kPa 1000 千帕; MPa 1e6 兆帕; bar 1e5 bars,巴;
        psi 6894.757293168 lbf/in2; mmHg 133.322387415 mm hg,毫米汞柱; atm 101325 atmosphere(s)""",
    "speed": "km/h 1 kph,kmh,公里/小时; mph 1.609344 mi/h; m/s 3.6 米/秒",
    "rate": "/min 1 bpm,per minute,a minute,beats per minute,breaths per minute,次/分,次/分钟,次每分钟",
    "count": "times 1 time,次",
    "share": "% 1 percent,per cent,pct",
    # No rate of exchange is known, so each currency is a dimension of its own.
    "money:USD": "USD 1 $,us$,dollar(s),美元,美金",
    "money:EUR": "EUR 1 €,euro(s),欧元,歐元",
    "money:GBP": "GBP 1 £,pounds sterling,英镑,英鎊",
    "money:CNY": "CNY 1 ¥,rmb,yuan,元,块,块钱,塊,人民币",
    "money:JPY": "JPY 1 yen,日元",
}
_ZEROS = {"°F": (32, 1.8), "K": (273.15, 1)}  # The reading at 0 °C, and the steps to each degree Celsius.


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    dimension: str
    size: float = 1

    def to_base(self, value: float) -> float:
        zero, steps = _ZEROS.get(self.name, (0, 1))
        return _tidy((value - zero) / steps * self.size)

    def from_base(self, base: float) -> float:
        zero, steps = _ZEROS.get(self.name, (0, 1))
        return _tidy(base / self.size * steps + zero)


def _units() -> dict[str, Unit]:
    units = {}
    for dimension, entries in _TABLE.items():
        for entry in entries.split(";"):
            name, size, others = entry.split(maxsplit=2)
            for spelling in (name.lower(), *map(str.strip, others.split(","))):
                for form in (spelling.replace("(s)", ""), spelling.replace("(s)", "s")):
                    units[form] = Unit(name, dimension, float(size))
    return units


_UNITS = _units()
_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_ONES.split())} | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_POWERS |= {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "k": 1000, "grand": 1000}
_PHRASES = {"a": 1, "an": 1, "half": 0.5, "half a": 0.5, "half an": 0.5, "a couple of": 2, "a couple": 2, "半": 0.5}
_TIMES = {"once": 1, "twice": 2}

# One character for another, so that spans stay true.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) != "，"}
_NARROW |= dict(zip(map(ord, "−–º˚￥￡µ\u3000\u00a0\u202f\u2009’"), map(ord, "--°°¥£μ    '"), strict=True))
_WIDE_COMMA = re.compile(r"(?<=[０-９])，(?=[０-９]{3})")

_SMALL = rf"(?:(?:{'|'.join(_TENS.split())})(?:[ -](?:{'|'.join(_ONES.split()[1:10])}))?|{'|'.join(_ONES.split())})\b"
_LARGE = r"(?:hundred|thousand|million|billion)\b"
_HAN_DIGIT = f"[{''.join(_DIGITS)}]"
_NUMBER = re.compile(
    r"(?P<before>(?:us)?\$ ?|[€£¥] ?|\b(?:usd|eur|gbp|cny|rmb) ?|百分之|摄氏|华氏)?"
    r"(?P<sign>(?<![a-z0-9%°)\u3400-\u9fff])[-+]|(?<=[温度为是到])-|minus |零下|负)?(?:"
    r"(?<![a-z0-9_])(?<![0-9]\.)(?P<digits>[1-9][0-9]{0,2}(?:[,.'][0-9]{3}){1,6}(?:[.,][0-9]{1,9})?(?![0-9])"
    r"|(?:[0-9]{1,30}(?:\.[0-9]{1,30}|,[0-9]{1,9}(?![0-9]|[,.][0-9]))?|(?<![^ (=:+-])\.[0-9]{1,30})"
    r"(?:e[-+]?[0-9]{1,3})?(?![0-9]))"
    rf"(?P<power> ?(?:{_LARGE}|grand\b|[万萬亿億]|千(?![克米帕瓦卡]))|k(?![a-z0-9ωΩ]|/h))?"
    r"(?:(?<=[万萬千])(?P<tail>[1-9])(?:(?<=[万萬].)千|(?<=千.)百)?(?![0-9.个個天年月]))?"
    rf"|(?<![a-z0-9])(?P<words>(?:{_SMALL}|a(?= {_LARGE}))(?: {_LARGE}(?:(?: and)? {_SMALL})?){{0,5}}"
    rf"(?: point(?: {_SMALL}){{1,3}})?)"
    r"|(?<![a-z0-9'])(?P<phrase>(?:half(?: an?)?|a couple(?: of)?|an?|once|twice)\b)|(?P<half>半)"
    rf"|(?P<han>(?:{_HAN_DIGIT}|十)(?:(?!(?<=[一二三四五六七八九千万萬])一[个個]?[月年天周])"
    r"[零〇一二三四五六七八九十万萬亿億]|百(?!帕)|千(?![克米帕])|(?<=[百千万零一])两(?=[百千万天周个岁次年]))"
    rf"{{0,16}}(?:[点點]{_HAN_DIGIT}{{1,6}})?))",
    re.IGNORECASE | re.ASCII,
)
_UNIT = re.compile(
    r"(?P<half> and a half|[个個]半)?多?[个個]?多?[ -]?(?P<unit>"
    + "|".join(re.escape(spelling) for spelling in sorted(_UNITS, key=len, reverse=True))
    + r")(?P<per>/[a-zμ升天日]{1,6}[23²³]?|[23²³](?<=m.)(?![0-9]))?(?:(?<![a-z])|(?![a-z']))",
    re.IGNORECASE,
)
_REST = re.compile(r"半| and a half|(?P<digits>[0-9]{1,2}|[一二三四五六七八九]{1,2})(?![0-9.十百千个点直些般])")
_BETWEEN_PARTS = re.compile(r" ?| and |[零又]")
_GROUPED_BY_SPACES = re.compile(r"^[-+]?\d{1,3}(?: \d{3})+(?!\d)")
_OTHER_UNIT = re.compile(
    r" ?(?!(?:st|nd|rd|th|am|pm)$)(?:[^\W\d_]{2,12}|(?<= )[^\W\d_]|[^\x00-\x7f\W\d])(?:[/·]\w{1,8}){0,2}"
)
_HEADER = re.compile(r"(?P<name>.*\S)\s*[(\[（【](?P<unit>[^()\[\]（）【】]{1,20})[)\]）】]")
_SUFFIX = re.compile(r"(?P<name>.*[^\s,])(?:\s?/\s?|, | in )(?P<unit>\S{1,12})")
_SYMBOL = re.compile(
    r"(?!y/n$|yes/no$|m/f$)(?:[a-zμ0-9^×]{1,6}/[a-zμ0-9²³]{1,4}|[kmμ]?(?:v|w|wh|hz|nm|ah)|rpm|db|kcal|ppm)"
)


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    value: float  # In `unit`.
    unit: str = ""  # Empty for a bare number.
    dimension: str = ""
    base: float = 0  # In °C, metres, kilograms, litres, seconds, pascals, or the currency itself.

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def to(self, unit: str) -> float | None:
        """None for a unit of another dimension. A bare number is taken to be in the unit already."""
        if not unit or not self.unit:
            return self.value
        target = unit_named(unit)
        if target.dimension != self.dimension:
            return None
        return self.value if self.unit in (target.name, DEGREES) else target.from_base(self.base)


def unit_named(spelling: str) -> Unit:
    """A unit that is not known is a dimension of its own, so it is compared by its spelling."""
    key = unicodedata.normalize("NFKC", spelling.translate(_NARROW)).strip().lower()
    return _UNITS.get(key.lstrip("个個")) or Unit(spelling.strip(), key)


def read_number(text: str, unit: str = "") -> float | None:
    """The one quantity that a text consists of, in the given unit. None if it is anything else."""
    try:
        number = float(text)
    except ValueError:
        quantity = _whole(text, unit)
        return quantity.to(unit) if quantity else None
    return number if math.isfinite(number) and "_" not in text else None


def unit_of(text: str) -> str:
    """The unit of a text that is one quantity, in its usual spelling."""
    return quantity.unit if (quantity := _whole(text)) else ""


def split_unit(header: str) -> tuple[str, str]:
    """`Temperature (°C)` is a name and a unit. `Pain (left)` is all name."""
    header = header.strip()
    if len(header) <= 200 and (match := _HEADER.fullmatch(header) or _SUFFIX.fullmatch(header)):
        unit = unit_named(match["unit"])
        is_letter = len(match["unit"]) == 1 and match["unit"].isascii() and match.re is _SUFFIX
        if (unit.dimension in _TABLE or _SYMBOL.fullmatch(unit.dimension)) and not is_letter:
            # Chinese units stay as written: 岁 says more than "years".
            return match["name"], unit.name if match["unit"] < "\u3400" else match["unit"].strip()
    return header, ""


def quantities(text: str) -> list[Quantity]:
    """Every number in a text, with its unit where that is a known one. `1 h 30 min` is one quantity."""
    text = _WIDE_COMMA.sub(",", text).translate(_NARROW)
    found: list[Quantity] = []
    position = 0
    while match := _NUMBER.search(text, position):
        quantity = _quantity(text, match)
        position = quantity.end if quantity else match.end()
        # "One" and 一 are seldom numbers unless they have a unit.
        if not quantity or not (quantity.unit or _is_plainly_number(text, match)):
            continue
        if found and _continues(text, found[-1], quantity):
            first = found.pop()
            base = _tidy(first.base + quantity.base)
            quantity = replace(first, end=quantity.end, base=base, value=unit_named(first.unit).from_base(base))
        found.append(quantity)
    return found


def _is_plainly_number(text: str, match: re.Match[str]) -> bool:
    if numeral := match["han"]:
        # 两万五 is one anywhere, but 十二 may begin 十二指肠.
        ends = not text[match.end() : match.end() + 1].isalpha()
        return len(numeral) > 1 and (bool(re.search("[百千万萬亿億]", numeral)) or ("十" in numeral and ends))
    return bool(match["digits"]) or (match["words"] or "one").lower() != "one"


def _whole(text: str, unit: str = "") -> Quantity | None:
    if len(text) > MAX_LENGTH:
        return None
    text = " ".join(text.translate(_NARROW).replace("，", ",").split())
    text = _GROUPED_BY_SPACES.sub(lambda match: match.group().replace(" ", ""), text).removesuffix(" old")
    if meant := {TEMPERATURE: " K", "length": " km"}.get(unit_named(unit).dimension):
        text = re.sub(r"(?<=\d)[kK]$", meant, text)
    if not (match := _NUMBER.match(text)) or not (quantity := _quantity(text, match)):
        return None
    if quantity.end < len(text) and quantity.unit:
        quantity = quantities(text)[0]
    if quantity.end == len(text):
        return quantity
    rest, wanted = text[match.end() :], unit_named(unit)
    if unit and unit_named(rest).dimension == wanted.dimension:
        return _in(unit_named(rest), quantity.value, 0, len(text))
    if match["digits"] and not quantity.unit and _OTHER_UNIT.fullmatch(rest):
        return _in(unit_named(rest), quantity.value, 0, len(text))
    return None


def _quantity(text: str, match: re.Match[str]) -> Quantity | None:
    value, end = _value(match), match.end()
    if value is None or not math.isfinite(value):
        return None
    sign = -1 if match["sign"] not in (None, "+") else 1
    phrase = (match["phrase"] or match["half"] or "").lower()
    before = (match["before"] or "").strip()
    unit = unit_named({"百分之": "%", "摄氏": "°C", "华氏": "°F"}.get(before, before))
    if phrase in _TIMES:
        unit = _UNITS["times"]
    elif (after := _UNIT.match(text, end)) and _is_unit(text, match, after):
        named = unit_named(after["unit"] + (after["per"] or ""))
        if not before or named.dimension == unit.dimension:
            unit, value, end = unit if before else named, value + (0.5 if after["half"] else 0), after.end()
            if rest := _REST.match(text, end):
                # 38度5, 一米七五 and 三块五 go on in decimals.
                if not rest["digits"]:
                    value, end = value + 0.5, rest.end()
                elif after["unit"] in ("度", "米", "块", "°", "℃") and not _UNIT.match(text, rest.end()):
                    value, end = value + _decimals(rest["digits"]), rest.end()
    return None if phrase and not unit.name else _in(unit, _tidy(sign * value), match.start(), end)


def _is_unit(text: str, number: re.Match[str], after: re.Match[str]) -> bool:
    """Not in "2 in the morning", "a second opinion", "5k", 3月5日 or 一块."""
    spelling, following = after["unit"].lower(), text[after.end() : after.end() + 4]
    if spelling == "in":
        return not re.match(r" \w", following)
    if spelling == "k":
        return after.group() == " K"
    if spelling in ("月", "日") and "个" not in after.group().replace("個", "个"):
        is_date = re.match(r"[0-9一二三四五六七八九十份初底]", following) or text[: number.start()][-1:] == "月"
        return not is_date
    if number["phrase"]:
        return len(spelling) > 2 and spelling not in ("second", "time", "bar", "foot", "degree", "yard", "night")
    if number["han"] == "一":
        return spelling not in ("度", "块") or len(text) == 2
    return not (number["words"] and len(spelling) == 1 and spelling.isascii())


def _in(unit: Unit, value: float, start: int, end: int) -> Quantity:
    return Quantity(start, end, value, unit.name, unit.dimension, unit.to_base(value))


def _continues(text: str, first: Quantity, second: Quantity) -> bool:
    return (
        first.dimension == second.dimension
        and first.dimension in (TIME, "length", "mass")
        and second.base < unit_named(first.unit).size
        and unit_named(second.unit).size < unit_named(first.unit).size
        and _BETWEEN_PARTS.fullmatch(text, first.end, second.start) is not None
    )


def _value(match: re.Match[str]) -> float | None:
    if digits := match["digits"]:
        number = _from_digits(digits)
        power = _POWERS.get((match["power"] or "").strip().lower(), 1)
        return None if number is None else (number + int(match["tail"] or 0) / 10) * power  # 2万5 is 25,000.
    if match["words"]:
        return _from_words(match["words"].lower())
    if match["han"]:
        return _from_han(match["han"])
    return (_PHRASES | _TIMES)[(match["phrase"] or match["half"]).lower()]


def _from_digits(digits: str) -> float | None:
    """A comma before three digits parts thousands, and any other is a decimal comma."""
    digits = digits.replace("'", "")
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"\d{1,3}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,})", digits):
        digits = digits.replace(".", "")
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        return None


def _from_words(words: str) -> float:
    whole, _, decimals = words.partition(" point ")
    total = group = 0
    for word in re.split("[ -]", whole):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _POWERS:
            total, group = total + (group or 1) * _POWERS[word], 0
        else:
            group += _WORDS.get(word, 0)
    return total + group + float("0." + "".join(f"{_WORDS[word]}" for word in re.findall("[a-z]+", decimals)))


def _from_han(numeral: str) -> float | None:
    whole, _, decimals = numeral.replace("點", "点").partition("点")
    if len(whole) > 1 and all(character in _DIGITS for character in whole):
        first, *others = (_DIGITS[character] for character in whole)
        # 两三 is "two or three". Other runs of digits are years and names, such as the herb 三七.
        return first + 0.5 if others == [first + 1] else None
    total = group = digit = power = 0
    for character in whole:
        if character in _DIGITS:
            digit = _DIGITS[character]
            power = power if digit else 0
        elif (power := _POWERS[character]) < 10**4:
            group, digit = group + (digit or 1) * power, 0
        else:
            total = (total + group + digit) * power if total < power else total + (group + digit) * power
            group = digit = 0
    # 一百五 is 150, and 一百零五 is 105.
    return total + group + digit * max(power // 10, 1) + _decimals(decimals)


def _decimals(digits: str) -> float:
    return float("0." + "".join(f"{_DIGITS.get(digit, digit)}" for digit in digits))


def _tidy(number: float) -> float:
    """Without the noise of binary fractions, so that 720 hours equal 30 days."""
    return float(f"{number:.14g}")
