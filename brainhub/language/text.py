"""Plain text in English and Chinese: its normal form, its language and its sentences."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

Span = tuple[int, int]

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f]")

_LINE = re.compile("[^\n\r\f\v\u2028\u2029]+")
_LIST_MARKER = re.compile(
    r"[-*+]\s+|[•◦▪●‣]\s*|\d{1,3}[.)]\s+|[a-z]\)\s+|[(（](?:\d{1,3}|[a-z一二三四五六七八九十])[)）]\s*"
    rf"|(?:\d{{1,3}}|[一二三四五六七八九十]{{1,3}})(?:[、）]|[.．](?=[{HAN}]))\s*"
)
_WHOLE_LINE = re.compile(r"#{1,6}\s|\||```|~~~|[-=_*]{3,}$")
_STOP = re.compile(r"(?:(?P<wide>[。！？｡]+)|(?P<narrow>[.!?…]+))[\"'”’)\]）」』】》*_]*(?:\[\w{1,3}\])*")
_FOLLOWER = re.compile(r"\s*(\S{1,20})")
_LAST_WORD = re.compile(r"[A-Za-z.]*\Z")
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_ANY_STOP = re.compile(r"[.!?](?:\s|$)|[。！？]")

# A name or an example follows these, so their full stop never ends a sentence.
_TITLES = re.compile(r"mrs?|ms|dr|prof|rev|hon|st|mt|gen|col|lt|sgt|capt|gov|sen|vs?|e\.g|i\.e|cf|viz|incl|approx")
# These end a sentence only where an ordinary first word follows: "No. 5", but "and so on, etc. The".
_SHORT_FORMS = re.compile(
    r"nos?|figs?|vol|pp?|ch|sec|art|ca?|tel|ext|etc|al|inc|ltd|co|corp|bros|jr|sr|dept|ave|rd"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_FIRST_WORD = re.compile(
    r"(?:The|This|That|These|Those|There|Then|They|It|Its|He|She|We|You|Your|Our|His|Her|Their|In|On|At|If|As|For"
    r"|But|And|An?|I|When|What|Why|How|After|Before|However|Do|Use|Please|Some|Many|Most|Each|All)(?![\w.])"
)
# A line that was wrapped by a page or an editor is at least this many columns wide.
_WRAPPED_WIDTH = 36
_DANGLING = re.compile(r"(?:[,，、]|\b(?:a|an|the|of|to|in|and|or|for|with|by|from|is|are|that))\Z")


def normalize(text: str) -> str:
    """The form in which texts are compared: NFKC, case folded, with single spaces."""
    visible = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def language_of(text: str) -> Literal["en", "zh"]:
    """Chinese where its characters at least match the Latin words in number."""
    characters = len(_HAN.findall(text))
    return "zh" if characters and characters >= len(_LATIN_WORD.findall(text)) else "en"


def is_list_item(line: str) -> bool:
    """Whether the line opens with a bullet or a number."""
    return _LIST_MARKER.match(line) is not None


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence, which together hold all of the text but its white space.

    A heading or a table row is one sentence, a list item begins one, and a line that was merely wrapped goes on.
    """
    return [span for lines in _paragraphs(text) for block in _blocks(text, lines) for span in _sentences(text, *block)]


def _paragraphs(text: str) -> Iterator[list[Span]]:
    """The trimmed lines between blank lines."""
    lines: list[Span] = []
    for match in _LINE.finditer(text):
        line = match.group()
        if line.isspace():
            continue
        start = match.end() - len(line.lstrip())
        if lines and text[lines[-1][1] : start].replace("\r\n", "\n").strip(" \t\u00a0\u3000") not in ("\n", "\r"):
            yield lines
            lines = []
        lines.append((start, match.start() + len(line.rstrip())))
    if lines:
        yield lines


def _blocks(text: str, lines: list[Span]) -> Iterator[Span]:
    """Runs of lines that read on from one to the next."""
    start = lines[0][0]
    if len(lines) > 1:
        is_prose = _ANY_STOP.search(text, start, lines[-1][1]) is not None
        margin = max(_width(text[a:b]) for a, b in lines)
        for (a, b), (c, d) in pairwise(lines):
            if not _reads_on(text[a:b], text[c:d], margin=margin, is_prose=is_prose):
                yield start, b
                start = c
    yield start, lines[-1][1]


def _reads_on(line: str, following: str, *, margin: int, is_prose: bool) -> bool:
    if _WHOLE_LINE.match(line) or _WHOLE_LINE.match(following) or is_list_item(following) or line[-1] in ":：":
        return False
    if line[:5] == following[:5]:
        return False
    if _DANGLING.search(line[-8:]):
        return True
    if not is_prose:
        return False
    if following[0].islower():
        return True
    return _width(line) >= max(_WRAPPED_WIDTH, 0.8 * margin) and not re.match(r"[^:：.。]{1,20}(?:: |：)", following)


def _width(line: str) -> int:
    return len(line) + len(_HAN.findall(line))


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    if not _WHOLE_LINE.match(text, start, end):
        marker = _LIST_MARKER.match(text, start, end)
        for stop in _STOP.finditer(text, marker.end() if marker else start, end):
            follower = _FOLLOWER.match(text, stop.end(), end)
            if follower and _ends_sentence(text, stop, follower):
                yield start, stop.end()
                start = follower.start(1)
    yield start, end


def _ends_sentence(text: str, stop: re.Match[str], follower: re.Match[str]) -> bool:
    following = follower.group(1)
    if following[0] in ",;，；、.。":
        return False
    if stop.group("wide"):
        return True
    before = text[max(0, stop.start() - 12) : stop.start()]
    if follower.start(1) == stop.end():
        # With no space it is "3.5" or "example.org", unless it is Chinese typed with narrow stops.
        return bool(_HAN.match(before[-1:]) and _HAN.match(following)) and stop.group("narrow") in ".!?"
    if following[0].islower() and following.islower():
        return False
    if stop.group("narrow") != ".":
        return True
    word = match.group() if (match := _LAST_WORD.search(before)) else ""
    if before.removesuffix(word)[-1:] in tuple("0123456789°"):
        return True
    if _TITLES.fullmatch(word.lower()):
        return False
    if _INITIALS.fullmatch(word) or _SHORT_FORMS.fullmatch(word.lower()):
        return _FIRST_WORD.match(following) is not None
    return True
