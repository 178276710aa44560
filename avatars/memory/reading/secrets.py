"""What must never be kept: passwords, PINs, card numbers and keys. Names and places are what a memory is for."""

import re
from collections.abc import Iterator

from brainhub.language.privacy import PLACEHOLDER
from brainhub.language.text import Span

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 32, 0xA0: 32, ord("’"): ord("'")}
# ASCII, so that a word ends where Chinese begins.
_FLAGS = re.I | re.A

_WHOSE = r"(?: (?:for|to|on|of|at) (?:[\w.'-]{1,30} ){0,2}?[\w.'-]{1,30})?"
_IS = r"(?: {0,3}[:=] {0,3}|'s | (?:is|was)(?: now| still)?:? | ?(?:就?是|为|為|[改设换]置?[成为]了?):? ?)"
_PASSWORD = r"(?:(?<![a-z])(?:pass ?(?:word|code|phrase)|passwd|pwd|pw(?![a-z]))|密码|密碼|口令)"
_KEY = r"(?:\b(?:(?:api|access|secret|licen[cs]e|private|product)[ _-]?key|token|client[ _]secret)|密钥|秘钥|令牌)"
_VALUE = r"(?P<it>(?!\[…)[!-~]{3,200}(?<![.,;?\"')]))"

_MIXED = r"(?=[!-~]{0,80}\d)(?=[!-~]{0,80}[a-z])(?=[!-~]{6})"  # Letters and digits, as no word has.

_ALWAYS = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        r"(?P<it>-----BEGIN [A-Z ]{0,30}KEY-----[\w+/=\s]*+(?:-----END [A-Z ]{0,30}KEY-----)?)",
        r"\b(?P<it>(?:[sprb][kh]|gh[pousr]|github_pat|glpat|xox[a-z]|whsec|hf)[-_](?=[\w-]{0,60}\d)[\w-]{16,})",
        r"(?P<it>(?-i:\bAKIA[A-Z0-9]{16}|\bAIza[\w-]{30,}|(?<![\w-])eyJ[\w-]{8,}+(?:\.[\w-]++){0,2}))",
        r"://[^\s/:@]{1,64}:(?P<it>[^\s/@]{1,200})@",
        r"\bbearer (?P<it>(?=\S{0,60}\d)[\w.~+/=-]{8,})",
        rf"{_PASSWORD}{_WHOSE}{_IS}[\"'“「](?P<it>[^\"'”」\n]{{2,200}})[\"'”」]",
        rf"\bmy (?:pass ?phrase|(?:seed|recovery) phrase){_IS}(?P<it>(?:[a-z]{{2,20}} ){{2,23}}[a-z]{{2,20}})",
        rf"(?:{_PASSWORD}|{_KEY})(?:{_WHOSE}{_IS}| to | ?)(?=[!-~]{{0,80}}\d)(?=[!-~]{{5}})(?!\d+-[a-z]{{4}}){_VALUE}",
        rf"\bpass ?[:=] ?{_MIXED}{_VALUE}",
        rf"(?<![!-~]){_MIXED}{_VALUE}(?: (?:is|was|as) (?:my|the|our) (?:\w+ ){{0,2}}| ?就?是我的.{{0,6}}?){_PASSWORD}",
        rf"\b(?:changed|set|reset) (?:my|the|our) (?:\w+ )?{_PASSWORD} to {_VALUE}(?=[.,;]?(?:$|\n)|[.,;] )",
        r"(?:\b(?:pin(?: code| number)?|cv[vc]2?|otp|passcode|(?:verification|security|door|alarm) code)|pin码"
        r"|验证码|安全码"
        rf"|密码)(?:{_WHOSE}{_IS}| to | ?)(?P<it>\d{{3,8}}|\d(?:[ -]\d){{3,7}})\b(?! ?(?:mm|cm))",
        r"(?:\bcard(?: number| no\.?)?|卡号|[行用]卡)(?:" + _IS + r"| ?)(?P<it>\d(?:[ -]?\d){11,18})\b",
    )
]
_STATED = re.compile(rf"{_PASSWORD}{_WHOSE}{_IS}{_VALUE}(?P<more> (?!and\b|but\b|so\b|if\b|please\b)[a-z])?", _FLAGS)
# "My password is wrong" states none; "my password is sunshine" does.
_CONDITION = re.compile(
    r"not|too|the|for|okay|fine|wrong|(?:in)?correct|(?:in)?valid|right|weak|strong|long|short|lost|stolen|gone|old|new"
    r"|safe|secure|reset|forgotten|broken|missing|different|empty|blank|due|case-\w+|un\w+|\w{2,}(?:ed|ing)|what",
    _FLAGS,
)
_DIGITS = re.compile(
    r"(?<![\w.-])(?:[2-6]\d{14,18}|[2-6]\d{3}(?:[ .-]\d{4}){3}(?:[ -]\d{3})?|3\d{3} \d{6} \d{5})\b", _FLAGS
)


def without_secrets(text: str) -> str:
    """The text with a placeholder for each password, PIN, card number and key."""
    kept, done = [], 0
    for start, end in sorted(_spans(text.translate(_NARROW))):
        if start >= done:
            kept += [text[done:start], PLACEHOLDER]
        done = max(done, end)
    return "".join([*kept, text[done:]])


def _spans(text: str) -> Iterator[Span]:
    for pattern in _ALWAYS:
        yield from (match.span("it") for match in pattern.finditer(text))
    for match in _STATED.finditer(text):
        is_prose = match["more"] and match["it"].isalpha() and match["it"].islower()
        if not is_prose and not _CONDITION.fullmatch(match["it"]):
            yield match.span("it")
    yield from (match.span() for match in _DIGITS.finditer(text) if _passes_luhn(match[0]))


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
