"""A statement: what it speaks of, the values that it gives, and the headings that it stands under."""

import re
from dataclasses import dataclass
from functools import lru_cache

from brainhub.language.stemming import stem
from knowledge.beliefs.statements import lexicon
from knowledge.beliefs.statements.figures import Figure, figures_in
from knowledge.beliefs.statements.words import Word, Wording, wording_of

MAX_HEADING = 200

_DOCUMENT_WORDS = "|".join(sorted((word for word in lexicon.DOCUMENTS if not word.isascii()), key=len, reverse=True))
_NUMBERING = re.compile(r"^\d{1,3}(?:\.\d+)*[.)、]? |\(\d+\)|\.[a-z]{2,4}$|(?:^| · )(?:Rows? |第 )[\d–]+(?: 行)?$")
_LABELLED = re.compile(
    rf"([A-Za-z]+|{_DOCUMENT_WORDS}) ?#?(?:[A-Za-z](?<![A-Za-z].)|v?\d{{1,3}}(?:\.\d+)?)(?![A-Za-z\d])"
)


@dataclass(frozen=True, slots=True)
class Context:
    """What a title and headings say that the statements under them are about."""

    concepts: frozenset[str] = frozenset()
    general: frozenset[str] = frozenset()  # Kinds of document, and the like.
    label: str = ""  # Those of them that say anything.


@dataclass(frozen=True, slots=True)
class Statement:
    sentence: str
    start: int  # Of the sentence, in the text that it was read from.
    end: int
    text: str  # The part of the sentence that this is.
    figures: tuple[Figure, ...]
    wording: Wording
    words: tuple[Word, ...]  # With those that it takes over from what came before.
    concepts: frozenset[str]
    context: Context
    question: str = ""  # Of a table's cell.

    @property
    def lead(self) -> str:
        """The first thing that it names. Whatever speaks of the same must name that too."""
        named = (word.concept for word in self.words if word.concept not in OPTIONAL)
        return next(named, self.words[0].concept if self.words else "")


MEASURES = frozenset(lexicon.MEASURES.values())
LIMITS = frozenset(lexicon.LIMITS.values())
CONTRASTS = frozenset(lexicon.CONTRASTS.values())
OPTIONAL = MEASURES | LIMITS


@lru_cache(maxsize=4096)
def parse(text: str) -> tuple[tuple[Figure, ...], Wording]:
    figures, codes = figures_in(text)
    return tuple(figures), wording_of(text, figures, codes)


def naming(text: str) -> tuple[Word, ...]:
    """The words of a label or a question, in which a number names a thing, as in "price in 2024"."""
    figures, wording = parse(text)
    numbers = (f"{'year' if each.kind == 'year' else 'code'}:{each.key}" for each in figures)
    return (*wording.words, *(Word(number, narrows=True) for number in numbers))


@lru_cache(maxsize=1024)
def context_of(headings: tuple[str, ...]) -> Context:
    concepts, general, labels = set[str](), set[str](), []
    for heading in dict.fromkeys(headings):
        heading = _NUMBERING.sub("", heading[:MAX_HEADING]).replace("_", " ").strip("# ")
        text = _LABELLED.sub(_without_label, heading)
        general |= parse(text)[1].light
        named = {word.concept for word in naming(text)}
        general |= (idle := {each for each in named if each in _GENERAL or (len(each) == 1 and each.isascii())})
        if named - idle:
            concepts |= named - idle
            labels.append(heading)
    return Context(frozenset(concepts), frozenset(general), ", ".join(labels[-3:]))


_GENERAL = frozenset(lexicon.CONCEPTS.get(word, word) for word in lexicon.DOCUMENTS | lexicon.GENERAL)


def _without_label(match: re.Match[str]) -> str:
    """The A of "Policy A" tells documents apart. That of "Model A" tells products apart."""
    return match[1] if stem(match[1].lower()) in lexicon.DOCUMENTS else match.group()
