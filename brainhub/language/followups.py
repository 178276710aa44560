"""Completes a message that leans on the question before it, such as "and for children?" or "它多少钱？"."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from brainhub.language.questions import subject_terms
from brainhub.language.text import HAN, language_of

MAX_LENGTH = 200  # Of a message or a question that is worth joining to another.
MAX_FRAGMENT = 6  # Terms.
SAME_HEAD = 0.25
COUNTERPART = 0.4  # The least likeness between a fragment and the words whose place it takes.

_PREPOSITION = r"(?:for|in|on|at|with|without|from|during|of|by|to)"
_ELLIPSIS = re.compile(
    r"(?:(?:ok(?:ay)?|thanks|so|but)[, ]+)?(?:(?:and |but )?(?:what|how) about|and|same for)\s+(?P<en>.+)"
    rf"|(?P<bare>{_PREPOSITION}\s.+)"
    r"|(?:那么?|还有)?[，, ]?(?P<zh>.+?)(?:的话)?呢",
    re.IGNORECASE,
)
_ASKS_BY_ITSELF = re.compile(
    r"\b(?:what|when|where|who|why|how|which|is|are|do|does|can|should|will)\b|什么|怎么|多少|多久|哪|几|为何|谁",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:it|its|they|them|their|th(?:at|is)(?: one)?(?=\W*$| (?:cost|take|work)))\b|它们?|[这那]个(?![月周])"
)
_EMPTY_IT = re.compile(r"\bit(?: \w+){1,3} (?:to|that|if)\b|\btime is it\b|\bgot it\b", re.IGNORECASE)
_SUBJECTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:of|about) (.+)",
        r"\b(?:do|can|should) (?:i|we|you) \w+ (.+)",
        rf"\b(?:does|do|did|will|can) (.+?) \w+(?: {_PREPOSITION}\b.*)?$",
        r"\b(?:is|are|was|were) (.+)",
        rf"^(?:请问)?([{HAN}\w -]+?)(?:的|是|有|要|能|可以|多|什么|怎么|几|在哪)",
    )
]
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}](?:[^\W{HAN}]|[-.'](?=\w))*")

Encode = Callable[[Sequence[str]], np.ndarray]


def complete(message: str, previous: str, encode: Encode) -> str | None:
    """The question that the message stands for. None where it stands by itself."""
    if max(len(message), len(previous)) > MAX_LENGTH or language_of(previous) not in _languages(message):
        return None
    if not subject_terms(previous):
        return None
    said, before = message.strip().rstrip("?？.。!！ "), previous.strip().rstrip("?？.。!！ ")
    mark = "？" if language_of(previous) == "zh" else "?"
    if (match := _ELLIPSIS.fullmatch(said)) and not _ASKS_BY_ITSELF.search(fragment := match[match.lastgroup or 0]):
        is_short = 0 < len([term for term in subject_terms(fragment) if len(term) > 1] or fragment) <= MAX_FRAGMENT
        return _instead(fragment, before, encode) + mark if is_short and subject_terms(fragment) else None
    if _ASKS_BY_ITSELF.search(said) and not _EMPTY_IT.search(said) and (pronoun := _PRONOUN.search(said)):
        named_already = subject_terms(said[: pronoun.start()]) and re.search(
            r"[,.;，。]|\band\b", said[: pronoun.start()]
        )
        subject = next((found[1] for pattern in _SUBJECTS if (found := pattern.search(before))), "")
        if subject_terms(subject) and not named_already:
            owner = "'s" if pronoun[0] in ("its", "their") else ""
            return f"{said[: pronoun.start()]}{subject}{owner}{said[pronoun.end() :]}{mark}"
    return None


def _languages(message: str) -> set[str]:
    return {"zh"} if re.search(f"[{HAN}]", message) else {"en"}


def _instead(fragment: str, question: str, encode: Encode) -> str:
    """The question with the fragment in the place of its counterpart, or after it where it has none."""
    lead = re.match(rf"{_PREPOSITION}\s+", fragment, re.IGNORECASE)
    if lead and (same := re.search(rf"\b{lead[0]}.+?(?= {_PREPOSITION}\b|$)", question, re.IGNORECASE)):
        return question[: same.start()] + fragment + question[same.end() :]
    core = re.sub(rf"^(?:{_PREPOSITION}\s+)?(?:(?:the|an?)\s+)?", "", fragment, flags=re.IGNORECASE)
    if spans := list(_spans(question, like=core)):
        vectors = encode([core, *(question[start:end] for start, end in spans)])
        # 红茶 is like 绿茶, and like 茶用 only by the character that they share.
        same_head = [question[:end].endswith(_WORD.findall(core)[-1]) for _, end in spans]
        likeness = vectors[1:] @ vectors[0] + SAME_HEAD * np.array(same_head)
        if likeness.max() >= COUNTERPART:
            start, end = spans[int(likeness.argmax())]
            return question[:start] + core + question[end:]
    return f"{fragment}{question}" if language_of(question) == "zh" else f"{question} {fragment}"


def _spans(question: str, *, like: str) -> Iterator[tuple[int, int]]:
    """Runs of its words, about as long as the fragment, that begin and end on what it is about."""
    words, size = list(_WORD.finditer(question)), len(_WORD.findall(like))
    subject = set(subject_terms(question))
    counts = [bool(subject.intersection(subject_terms(word[0]))) for word in words]
    is_code = any(character.isdigit() for character in like)
    least = 2 if re.search(f"[{HAN}]{{2}}", like) else 1
    for first in range(len(words)):
        for last in range(first + least - 1, min(first + size + 1, len(words))):
            start, end = words[first].start(), words[last].end()
            if all(counts[first : last + 1]) and is_code == any(each.isdigit() for each in question[start:end]):
                yield start, end
