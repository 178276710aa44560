"""Lines that were wrapped to fit a page or a screen, joined into paragraphs again."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff"  # Scripts written without spaces.
WIDE_CHARACTER = re.compile(f"[{WIDE}]")
WIDE_OR_QUOTE = re.compile(f"[{WIDE}“”‘’…—]")
FIRST_WORD = re.compile(f"[{WIDE}]{{1,2}}|[^\\s{WIDE}]*")
SENTENCE_MARK = re.compile(r"[^\W\d][.!?](\s|$)|\w\.$|[。！？]")
CLOSING = re.compile(r"[.!?:。！？：][\"'”’)）」』]*$")
BULLET = re.compile(r"[•◦▪■●○‣\uf0a7\uf0b7]\s*|[-*·]\s+")
NUMBER = re.compile(r"\d{1,2}[.)]\s|\d{1,2}[、．](?!\d)|[(（]\d{1,2}[)）]|[一二三四五六七八九十]{1,3}、")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


@dataclass(frozen=True, slots=True)
class Line:
    """A line and its extent, in ems."""

    text: str
    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left


def ems(text: str) -> float:
    """Roughly how wide the text is set."""
    return (len(text) + (0 if text.isascii() else len(WIDE_CHARACTER.findall(text)))) / 2


def vocabulary(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(word for text in texts for word in WORD.findall(text.lower()))


def paragraphs(lines: Sequence[Line]) -> Iterator[list[str]]:
    """Group a run of evenly spaced lines by paragraph. Lists, addresses and table rows stay a line each."""
    edge = max(line.right for line in lines)
    is_prose = any(SENTENCE_MARK.search(line.text) for line in lines) and any(
        _is_full(line, following, edge) and _breaks_a_sentence(line, following) for line, following in pairwise(lines)
    )
    group = [lines[0].text]
    for line, following in pairwise(lines):
        is_new = BULLET.match(following.text) or NUMBER.match(following.text)
        is_indented = CLOSING.search(line.text) and following.left > line.left + 0.8
        if is_new or is_indented or not (is_prose and _is_full(line, following, edge)):
            yield group
            group = []
        group.append(following.text)
    yield group


def join(lines: Sequence[str], words: Container[str] = ()) -> str:
    """Join one paragraph's lines. `words` are the document's own, which show where a hyphen belongs to the word."""
    pieces = list(lines[:1])
    for line, following in pairwise(lines):
        if line.endswith("\xad") or _is_hyphenated(line, following, words):
            pieces[-1] = line[:-1]
        elif not (re.fullmatch(r"\w-", line[-2:]) or is_unspaced(line[-1:], following[:1])):
            pieces.append(" ")
        pieces.append(following)
    return "".join(pieces)


def is_unspaced(before: str, after: str) -> bool:
    """Whether a line break between these two characters stands for nothing, as in Chinese."""
    return bool(WIDE_CHARACTER.search(before + after)) and (
        len(WIDE_OR_QUOTE.findall(before + after)) == 2 or not (before + after).isalpha()
    )


def _is_full(line: Line, following: Line, edge: float) -> bool:
    """Whether the next word would not have fitted on this line."""
    word = FIRST_WORD.match(following.text)
    slack = 0.04 if CLOSING.search(line.text) else 0.3 if following.text[0].islower() else 0.15
    return line.right + ems(word[0] if word else "") + 0.5 + slack * (edge - line.left) >= edge


def _breaks_a_sentence(line: Line, following: Line) -> bool:
    is_sparse = ems(line.text) < line.width * 0.7  # Cells of a table, with gaps between them.
    if CLOSING.search(line.text) or is_sparse:
        return False
    if following.text[0].islower():
        return line.width >= 10
    return line.width >= (15 if WIDE_CHARACTER.search(line.text) else 25)


def _is_hyphenated(line: str, following: str, words: Container[str]) -> bool:
    if not line.endswith("-"):
        return False
    head, tail = re.search(r"(?:[^\W\d_]|-)*$", line[-60:-1]), WORD.match(following)
    if not (head and tail and head[0][-1:].islower() and tail[0][0].islower()):
        return False
    first, second = head[0].lower(), tail[0].lower()
    if first + second in words:
        return True
    return not (f"{first}-{second}" in words or "-" in first + second or first in ("self", "well", "non", "half"))
