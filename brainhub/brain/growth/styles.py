"""Lays a reply out in another manner. Its words stay the source's own."""

import re

from brainhub.brain.manner import BRIEF_REPLY, reply_manners, word_count
from brainhub.language.text import is_list_item, sentence_spans

_MARKER = re.compile(r"(?:[-*+•]|[(（]?\d{1,3}[.)、）．])\s*")
# A shorter answer that lost its warning would be a different answer.
_WARNING = re.compile(
    r"\b(?:never|not|no|must|unless|except|but|only|avoid|warning|caution|danger\w*)\b|n['’]t\b"
    r"|不[要得可能宜]|[勿禁但别]|必须|除非|注意|避免|小心|否则",
    re.IGNORECASE,
)


def steps_of(text: str) -> list[str]:
    """Its sentences, without their bullets or numbers."""
    sentences = (" ".join(text[start:end].split()) for start, end in sentence_spans(text))
    return [s[marker.end() :] if is_list_item(s) and (marker := _MARKER.match(s)) else s for s in sentences]


def numbered(steps: list[str]) -> str:
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)) if len(steps) > 1 else "".join(steps)


def as_steps(text: str) -> str:
    steps = steps_of(text)
    return numbered(steps) if len(steps) > 1 and not _is_laid_out(text) else text


def in_brief(text: str) -> str:
    """The opening sentences that fit a brief reply, and every warning. Steps stay whole, as half of them is no use."""
    if _is_laid_out(text):
        return text
    kept, words, last = "", 0, 0
    for start, end in sentence_spans(text):
        words += word_count(text[start:end])
        if not kept or words <= BRIEF_REPLY or _WARNING.search(text, start, end):
            kept += text[last:end]
        last = end
    return kept.strip()


def _is_laid_out(text: str) -> bool:
    return "steps" in reply_manners(text, cited=False) or "```" in text or "\n|" in text


STYLES = {"steps": as_steps, "brief": in_brief}
