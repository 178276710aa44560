"""Adds to a map what a problem names, where the domain's own documents speak of it too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from brainhub.language.questions import subject_terms
from brainhub.language.text import HAN, language_of, normalize
from creativity.reading import key_of
from creativity.reading.sentences import sentences
from creativity.shapes import Concept, Excerpt, Map

MOST = 4
MAX_PROBLEM = 300

_ASKING = re.compile(
    r"\b(?:ideas?|ways?|stop|prevent|avoid|reduc|improv|increas|keep|mak|get|rid|protect|help|better|fix)(?:e|s|ing)?\b"
    r"|怎么|怎样|如何|防止|避免|减少|提高|改善|办法|点子|我们|可以|[的了让不和在]"
)


def focused(map: Map, problem: str, excerpts: Sequence[Excerpt]) -> Map:
    known = {key_of(concept.name) for concept in map.concepts}
    added: dict[str, Concept] = {}
    said = _ASKING.sub(",", normalize(problem[:MAX_PROBLEM]))
    for sentence in (each for excerpt in excerpts for each in sentences(excerpt)):
        for name in _shared(said, sentence.text):
            if not any(f" {key_of(name)} " in f" {key} " for key in known):
                added.setdefault(key_of(name), Concept(name, examples=(sentence,)))
    longest = sorted(added.values(), key=lambda concept: -len(concept.name))[:MOST]
    return replace(map, concepts=(*map.concepts, *longest))


def _shared(problem: str, sentence: str) -> Iterator[str]:
    """The runs of the problem's words that the sentence has."""
    if language_of(problem) == "zh":
        for run in re.findall(f"[{HAN}]{{2,}}", problem):
            parts = (run[start : start + size] for size in range(6, 1, -1) for start in range(len(run) - size + 1))
            if part := next((each for each in parts if each in sentence), None):
                yield part
        return
    held = set(subject_terms(sentence))
    words = re.findall(r"[\w'-]+|\S", problem)
    for is_held, run in groupby(words, lambda word: bool(held.intersection(subject_terms(word)))):
        if is_held:
            yield " ".join(run)
