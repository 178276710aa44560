"""Bytes to text, as people really save them."""

import codecs
import re
from collections.abc import Callable
from functools import cache

SAMPLE_BYTES = 64 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
# What a web page means by these names.
SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932"}
PADDING = "\x00\x1a"  # Left at the end by fixed-size buffers and by DOS editors.

LINE_END = re.compile("[\x0b\x85\u2028]")
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")  # In text saved from a terminal.
UNSTORABLE = re.compile(f"{COLOUR_CODE.pattern}|{CONTROL.pattern}|[\ud800-\udfff\ufeff\ufffe\uffff]")
NON_ASCII = re.compile(r"[^\x00-\x7f]+")
WESTERN_SIGNS = frozenset("\xa0‘’‚“”„–—…•·«»¡¿€£¥¢°±×÷½¼¾²µ§©®™ºª")
EASTERN_SIGNS = frozenset("\u3000，。、；：？！“”‘’（）《》〈〉「」『』【】…—·～％＋－／℃°×ー・０１２３４５６７８９")


class NotText(ValueError):
    """The bytes are not text in any encoding that we can tell."""


def decode(data: bytes, *, declared: str = "") -> str:
    """Return the text of a file, with `\\n` for line ends, or raise `NotText`. It may have `declared` an encoding."""
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            text = _decode_padded(data[len(mark) :], encoding)
            break
    else:
        text = _decode_padded(data, _believed(data, declared) or _guess_encoding(data))
    if _is_binary(text[:SAMPLE_BYTES]):
        raise NotText("The data is binary: it is full of control characters.")
    return clean(text)


def clean(text: str) -> str:
    """Unify line ends, and drop what has no place in stored text: NUL, other controls and lone surrogates."""
    text = re.sub("\r+\n?", lambda run: "\n" if run[0].endswith("\n") else "\n" * len(run[0]), text)
    return UNSTORABLE.sub("", LINE_END.sub("\n", text).replace("\x0c", "\n\n").replace("\u2029", "\n\n"))


def _decode_padded(data: bytes, encoding: str) -> str:
    if encoding in WIDE_ENCODINGS:
        # Padding is added in single bytes, so it may leave a part of a character.
        unit = len("a".encode(encoding))
        data = data[: len(data) - len(data) % unit]
    return data.decode(encoding, "replace").rstrip(PADDING)


def _is_binary(text: str) -> bool:
    odd = len(CONTROL.findall(COLOUR_CODE.sub("", text))) + text.count("\ufffd")
    return odd > 1 + len(text) * 0.05


def _believed(data: bytes, declared: str) -> str | None:
    """A declaration outlives saving in another encoding, so it counts only where the bytes agree with it."""
    if not declared or b"\x00" in data[:SAMPLE_BYTES] or (not data.isascii() and _is_utf8(data)):
        return None
    try:
        name = codecs.lookup(declared).name
        data.decode(encoding := SUPERSETS.get(name, name))
    except (LookupError, ValueError):
        return None
    return None if name.startswith(("utf", "unicode", "raw", "punycode", "idna")) else encoding


def _guess_encoding(data: bytes) -> str:
    body = data.rstrip(PADDING.encode())
    if CONTROL.search(body[:SAMPLE_BYTES].decode("ascii", "ignore")) or (len(body) == 1 and len(data) in (2, 4)):
        scores = {encoding: _score(data, encoding, _wide_score) for encoding in WIDE_ENCODINGS}
        if max(scores.values()) >= 0.8:
            return max(scores, key=scores.__getitem__)
    if _is_utf8(body):
        return "utf-8"

    sample = _telling_part(body)
    # The first of equal scores wins, so the order is that of how often each is met.
    scores = {
        "cp1252": _score(sample, "cp1252", _western_score),
        "gb18030": _score(sample, "gb18030", _chinese_score),
        "cp950": _score(sample, "cp950", _chinese_score),
        "cp932": _score(sample, "cp932", _japanese_score),
        "cp949": _score(sample, "cp949", _korean_score),
        "utf-16-le": _score(data, "utf-16-le", _wide_score) * 0.95,
        "utf-16-be": _score(data, "utf-16-be", _wide_score) * 0.95,
    }
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= 0.75:
        return best
    # Statistical detection knows many more encodings, but needs a few sentences to go on.
    import charset_normalizer  # Seldom needed, and large.

    match = charset_normalizer.from_bytes(sample).best()
    if match and match.coherence > 0.1 and len(sample) >= 32:
        return match.encoding
    if scores[best] >= 0.4 and best not in WIDE_ENCODINGS:
        return best
    raise NotText("The data is binary, or text in an encoding that cannot be told.")


def _is_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    if text.isascii():
        return True
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    if damaged:
        # A cut-off ending or one pasted byte must not turn the rest into nonsense.
        return len(text) - len(text.encode("ascii", "ignore")) - damaged >= 4 * damaged
    # A few Chinese characters in GBK can be valid UTF-8 by chance (学习 reads as ѧϰ), but are then of no one alphabet.
    if len(data) <= 32 and max(text) < "\u0800" and not any(_fits(text, f"cp{page}") for page in range(1250, 1259)):
        return _score(data, "gb18030", _chinese_score) < 1 or bool(re.search("[A-Za-z]", text))
    return True


def _fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def _telling_part(data: bytes) -> bytes:
    """A sample that begins just before the first byte beyond ASCII, however far in that is."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 200) if first else 0
    return data[start : start + SAMPLE_BYTES]


def _score(data: bytes, encoding: str, judge: Callable[[str], float]) -> float:
    """How much the start of the data, read in this encoding, looks like something that a person wrote (0 to 1)."""
    text = _decode_padded(data[:SAMPLE_BYTES], encoding)
    return judge(text) if text and text.count("\ufffd") <= len(text) // 200 else 0.0


def _mean(text: str, weigh: Callable[[str], float]) -> float:
    characters = "".join(NON_ASCII.findall(text))
    return sum(map(weigh, characters)) / len(characters) if characters else 0.0


def _western_score(text: str) -> float:
    """Accents and signs come alone or in pairs; double-byte text read this way comes in long runs."""
    total = count = 0.0
    for run in NON_ASCII.findall(text):
        count += len(run)
        likely = sum(c in WESTERN_SIGNS or c.isalpha() for c in run)
        if len(run) == 1 or "\xa0" in run[:2]:
            total += likely
        elif len(run) <= 3:
            total += likely * 0.78
    return total / count if count else 0.0


def _chinese_score(text: str) -> float:
    simplified, traditional = _everyday("gb2312", 0xB0A1, 0xD7F9), _everyday("big5", 0xA440, 0xC67E)
    rarer = _everyday("gb2312", 0xD8A1, 0xF7FE)
    # A text keeps to one script; a wrong guess mixes them.
    return max(
        _mean(text, lambda c: 1 if c in simplified or c in EASTERN_SIGNS else 0.5 * (c in traditional or c in rarer)),
        _mean(text, lambda c: 1 if c in traditional or c in EASTERN_SIGNS else 0.5 * (c in simplified)),
    )


def _japanese_score(text: str) -> float:
    kanji = _everyday("cp932", 0x889F, 0x9872)
    return _mean(text, lambda c: "ぁ" <= c <= "ヶ" or c in kanji or c in EASTERN_SIGNS) * 0.99


def _korean_score(text: str) -> float:
    # Korean also reads as everyday Chinese. The spaces between its words tell them apart, and break the tie.
    spaced = len(re.findall("[가-힣] (?=[가-힣])", text)) >= 3
    syllables = _everyday("euc_kr", 0xB0A1, 0xC8FE)
    return _mean(text, lambda c: c in syllables or c in EASTERN_SIGNS) * (1.01 if spaced else 0.7)


def _wide_score(text: str) -> float:
    """Read with the wrong width or byte order, text turns into rare ideographs and unassigned codes."""
    everyday = _everyday("gb2312", 0xA1A1, 0xD7F9) | _everyday("big5", 0xA440, 0xC67E)
    syllables = _everyday("euc_kr", 0xB0A1, 0xC8FE)
    total = 0.0
    for c in text:
        if c.isascii():
            total += c.isprintable() or c.isspace()
        elif c in everyday or c in syllables or c in WESTERN_SIGNS or (c < "\u1000" and c.isprintable()):
            total += 0.95
    return total / len(text)


@cache
def _everyday(encoding: str, first: int, last: int) -> frozenset[str]:
    """National standards keep their everyday characters in one range of codes."""
    decoded = (code.to_bytes(2).decode(encoding, "ignore") for code in range(first, last + 1))
    return frozenset(c for c in decoded if len(c) == 1 and not c.isascii())
