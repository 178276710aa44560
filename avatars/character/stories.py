"""Which of the expert's stories a message asks for, or touches. Pure."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from brainhub.language.questions import subject_terms
from brainhub.language.scripts import simplified
from brainhub.language.terms import is_unspaced, terms
from brainhub.language.text import language_of, normalize

Story = dict[str, Any]

_ASKS = re.compile(
    r"\b(?:tell|share|have|got|know|hear)(?: (?:me|us|a|an|any|another|one|more|of|your|the|some|own|good|little)){0,5}"
    r" (?:stor(?:y|ies)|anecdotes?)\b|\bhas (?:that|this|it) ever happened to you\b|^(?:another|one more) story\b"
    r"|再?(?:讲|说|分享)[讲说]?一?[个段下些]?[你您]?(?:自己)?的?(?P<about>[^，。？]{0,20}?)的?(?:故事|经历|往事)"
    r"|有(?:没有|什么)?(?P<has>[^，。？]{0,20}?)的?(?:故事|往事)"
)
_FILLER = re.compile(r"\b(?:about|from|life|work|career|please|to|tell|share)\b|关于|给我|[能请吧吗你您]|可以")


def story_asked_for(message: str) -> str | None:
    """What the story should be about, which may be nothing. None where no story is asked for."""
    text = simplified(normalize(message))
    if not (found := _ASKS.search(text)):
        return None
    return _FILLER.sub(" ", f"{found['about'] or found['has'] or ''} {text[found.end() :]}")


def stories_about(stories: Sequence[Story], subject: str) -> list[Story]:
    """The best first. With no subject, all of them."""
    if not (wanted := _words(subject_terms(subject))):
        return list(stories)

    def score(story: Story) -> int:
        named = set(terms(" ".join([story["title"], *story["topics"]])))
        return 2 * len(wanted & named) + len(wanted & set(terms(story["text"])))

    return sorted(filter(score, stories), key=score, reverse=True)


def story_fitting(stories: Sequence[Story], question: str) -> Story | None:
    """One in the question's language, a whole topic of which the question names."""
    said = set(terms(question))
    for story in stories:
        topics = (set(subject_terms(topic)) for topic in story["topics"] or [story["title"]])
        if language_of(story["text"]) == language_of(question) and any(each and each <= said for each in topics):
            return story
    return None


def story_told(story: Story) -> str:
    """It is the expert's, so the replica does not tell it as its own."""
    return _("A story from my expert, in their own words:") + "\n\n" + story["text"]


def _words(found: list[str]) -> set[str]:
    """A single Chinese character counts only where it is all there is."""
    return {term for term in found if len(term) > 1 or not is_unspaced(term)} or set(found)
