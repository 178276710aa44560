"""Hands each sentence to the reader of its language."""

import re
from collections.abc import Iterator
from dataclasses import replace

from brainhub.language.text import language_of, normalize, sentence_spans
from creativity.reading import chinese, english
from creativity.shapes import Excerpt, Relation

MAX_SENTENCE = 500
MAX_TOPIC = 30  # A short title is what a first pronoun stands for.

_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）|[*_`#“”\"「」]")


def sentences(excerpt: Excerpt) -> Iterator[Excerpt]:
    for start, end in sentence_spans(excerpt.text):
        if end - start <= MAX_SENTENCE:
            yield replace(excerpt, text=excerpt.text[start:end], start=excerpt.start + start)


def read(excerpt: Excerpt) -> list[Relation]:
    """Each relation has its own sentence as its excerpt. Questions and denials state none."""
    relations, topic = [], normalize(excerpt.title) if len(excerpt.title) <= MAX_TOPIC else ""
    for sentence in sentences(excerpt):
        if sentence.text.endswith(("?", "？")):
            continue
        plain = " ".join(_ASIDE.sub("", sentence.text).split())
        found = list((chinese if language_of(plain) == "zh" else english).triples(plain, topic))
        relations += [Relation(a, kind, b, sentence) for a, kind, b in dict.fromkeys(found) if a and b and a != b]
        topic = found[0][0] if found else topic
    return relations
