"""Splits the text of rules into tokens. Chinese needs no spaces, so this is finer work than a grammar's terminals."""

import re
from collections.abc import Iterator
from itertools import islice

from lark import Token

from brainhub.language.text import HAN, normalize
from brainhub.rules.errors import RuleError

MAX_CHARACTERS = 2_000_000
MAX_RULES = 20_000
MAX_DEPTH = 20
MAX_WORD = 2_000

NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)")

# One character for one, so that columns stay true.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("、。−", ",;-")
_FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_NEWLINE = re.compile("\r\n?|[\x85\u2028\u2029]")
_RULE_LINE = re.compile(r"^[ \t]*(?:if\b|如果)", re.IGNORECASE | re.MULTILINE)
_ESCAPE = re.compile(r'\\([n"\\])')

# Keywords only as whole words: 月经不规则, 非典型 and 食欲不振 are names.
_WORDS = {
    "IF": "if 若",
    "_THEN": "then 则",
    "_AND": "and 和 与",
    "_OR": "or",
    "_NOT": "not 非 不 无",
    "_IN": "in",
    "_OF": "of",
}
_KEYWORDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# Keywords only before the name of a conclusion, where no name can stand. Anywhere else they are names.
FORBIDDING = ("never", "forbid", "禁用", "禁止", "忌用", "不用", "不可用", "不得")
# Keywords wherever they stand, since no ordinary name holds them.
_SIGNS = {
    "IF": "如果 假如",
    "_THEN": "那么 那麼",
    "_AND": "并且 並且 而且 且",
    "_OR": "或者 或",
    "_NOT": "没有 沒有 并非",
    "_IN": "属于 屬於",
    "_NOT_IN": "不属于 不屬於",
    "_OPEN": "(",
    "_CLOSE": ")",
    "_COMMA": ",",
    "_STOP": ";",
}
_OPERATORS = {
    "=": "= == 等于",
    "!=": "!= <> ≠ 不等于",
    ">=": ">= ≥ 大于等于 大于或等于 不小于 不低于",
    "<=": "<= ≤ 小于等于 小于或等于 不大于 不高于 不超过",
    ">": "> 大于 高于 超过",
    "<": "< 小于 低于",
}
_FIXED = {sign: (kind, sign) for kind, signs in _SIGNS.items() for sign in signs.split()} | {
    sign: ({"=": "_IS", "!=": "_IS_NOT"}.get(operator, "ORDER"), operator)
    for operator, signs in _OPERATORS.items()
    for sign in signs.split()
}
_ANY_FIXED = "|".join(map(re.escape, sorted(_FIXED, key=len, reverse=True)))
_DIGITS = dict(zip("一二三四五六七八九十两", [*range(1, 11), 2], strict=True))
_LETTER = rf"(?!{_ANY_FIXED}|至少)[\w%°℃℉/+\-·\u0300-\u036f]"
_GLUED = rf"(?<=[{HAN}0-9])(?:and|or|then)(?=[{HAN}])|(?<=[{HAN}])(?:and|or|then)\b"
_TOKEN = re.compile(
    rf"""
    (?P<skip>[\s\ufeff\u200b]+|\#.*)
    |(?P<quoted>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*'|“[^”\n]*”|‘[^’\n]*’|「[^」\n]*」)
    |(?P<counted>至少\ ?(?:满足|符合|有)?\ *(?P<count>[0-9]{{1,9}}|[{"".join(_DIGITS)}])
        \ *(?:[项个条](?:满足|符合|成立)?|of\b)?\ *:?)
    |(?P<least>at\s+least\b)
    |(?P<fixed>{_ANY_FIXED})
    |(?P<word>(?:if|then|and|or|not)(?=[{HAN}])|{_GLUED}
        |(?:(?!{_GLUED}){_LETTER}|\.(?=\w)|(?<=[a-z])['’](?=[a-z])){{1,{MAX_WORD + 1}}})
    |(?P<stop>\.)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def tokens(text: str) -> Iterator[Token]:
    """The tokens of a text that is within the limits."""
    if len(text) > MAX_CHARACTERS:
        raise RuleError("too_long", 1, 1, limit=MAX_CHARACTERS)
    text = _NEWLINE.sub("\n", text)
    # Counted roughly first, so that a flood of rules is refused before any is parsed.
    if surplus := next(islice(_RULE_LINE.finditer(text), MAX_RULES, None), None):
        raise RuleError("too_many", text.count("\n", 0, surplus.start()) + 1, 1, limit=MAX_RULES)
    depth = rules = 0
    comma = None
    for token in _prohibitions(_scan(text)):
        depth += {"_OPEN": 1, "_CLOSE": -1}.get(token.type, 0)
        rules += token.type == "IF"
        if depth > MAX_DEPTH:
            raise error_at(token, "too_deep", limit=MAX_DEPTH)
        if rules > MAX_RULES:
            raise error_at(token, "too_many", limit=MAX_RULES)
        # A comma before a keyword is only a pause: 如果发烧，那么……
        if comma is not None and token.type not in ("_THEN", "_AND", "_OR"):
            yield comma
        comma = token if token.type == "_COMMA" else None
        if comma is None:
            yield token
    if comma is not None:
        yield comma


def error_at(token: Token, code: str, *, limit: int) -> RuleError:
    return RuleError(code, token.line or 1, token.column or 1, limit=limit)


def is_bare(word: str) -> bool:
    """Whether the word reads as itself without quotation marks."""
    match = _TOKEN.match(word.translate(_NARROW))
    if match is None or match.lastgroup != "word" or match.group() != word:
        return False
    return _word(word) == "NAME" and word.casefold() != "at"


def _prohibitions(scanned: Iterator[Token]) -> Iterator[Token]:
    """Reads the `NEVER` of `THEN NEVER treatment = aspirin` as `NOT`."""
    concluding, before, held = False, "", None
    for token in scanned:
        if held is not None:
            yield held.update("_NOT") if token.type == "NAME" else held
        concluding = token.type == "_THEN" or (concluding and token.type != "IF")
        opens = concluding and before in ("_THEN", "_AND", "_COMMA")
        held = token if opens and token.lower() in FORBIDDING else None
        if held is None:
            yield token
        before = token.type
    if held is not None:
        yield held


def _scan(text: str) -> Iterator[Token]:
    if bad := _FORBIDDEN.search(text):
        line, column = text.count("\n", 0, bad.start()) + 1, bad.start() - text.rfind("\n", 0, bad.start())
        raise RuleError("bad_character", line, column, character=f"U+{ord(bad.group()):04X}")
    narrow = text.translate(_NARROW)
    start, line, margin = 0, 1, -1
    while start < len(text):
        column = start - margin
        # Full-width marks inside a quotation are the writer's own, and end nothing.
        match = _TOKEN.match(text if text[start] in "\"'" else narrow, start)
        if match is None:
            if narrow[start] in "\"'“‘「":
                raise RuleError("open_quote", line, column)
            raise RuleError("bad_character", line, column, character=f"“{text[start]}”")
        end = match.end()
        for kind, value in _read(match, text[start:end]):
            if len(value) > MAX_WORD:
                raise RuleError("long_word", line, column, limit=MAX_WORD)
            if kind == "NAME" and not normalize(value):
                raise RuleError("empty_quote", line, column)
            yield Token(kind, value, start, line, column, line, end - margin, end)
        if breaks := text.count("\n", start, end):
            line, margin = line + breaks, text.rfind("\n", start, end)
        start = end


def _read(match: re.Match[str], written: str) -> list[tuple[str, str]]:
    found = match.group()
    match match.lastgroup:
        case "quoted" if found[0] == '"':
            return [("NAME", _ESCAPE.sub(lambda escape: escape[1].replace("n", "\n"), written[1:-1]))]
        case "quoted":
            return [("NAME", written[1:-1])]
        case "counted":
            count = match["count"]
            return [("_AT_LEAST", found), ("NUMBER", str(_DIGITS.get(count, count))), ("_OF", found)]
        case "least":
            return [("_AT_LEAST", found)]
        case "fixed":
            return [_FIXED[found]]
        case "word":
            return [(_word(found), found)]
        case "stop":
            return [("_STOP", found)]
    return []


def _word(word: str) -> str:
    return "NUMBER" if NUMBER.fullmatch(word) else _KEYWORDS.get(word.lower(), "NAME")
