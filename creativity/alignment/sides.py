"""A map as arrays: what its concepts mean, what they are for, and how they are related."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brainhub.language.text import HAN, language_of, normalize
from creativity.shapes import Concept, Encode, Kind, Map

_KINDS = {kind: index for index, kind in enumerate(Kind)}
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]+")
_MAX_WORDS = 8


@dataclass(frozen=True, slots=True)
class Side:
    """The arrays but `topic` and `links` have a row a concept."""

    name: str
    concepts: tuple[Concept, ...]  # By name, so that the order in which they came decides nothing.
    topic: np.ndarray  # The vector of the map's name.
    names: np.ndarray
    phrases: np.ndarray  # Of "the valve of the heart": the sense that the name has here.
    words: np.ndarray  # The name's words or Chinese characters, each encoded alone.
    purposes: np.ndarray  # Zeros where the sources give none.
    links: np.ndarray  # 1 at [kind, subject, object].


def texts_of(map: Map) -> list[str]:
    """All that `align` and `signature` encode for this map."""
    texts = [normalize(map.name)]
    for concept in map.concepts:
        texts += [normalize(concept.name), _phrase(concept, map), *words_of(concept)]
        if concept.purpose:
            texts.append(normalize(concept.purpose))
    return list(dict.fromkeys(texts))


def side_of(map: Map, encode: Encode) -> Side:
    concepts = tuple(concept for _, concept in sorted({each.name: each for each in map.concepts}.items()))
    texts = texts_of(map)
    vectors = dict(zip(texts, np.asarray(encode(texts), dtype=float), strict=True))
    topic = vectors[normalize(map.name)]

    def stacked(rows: Sequence[np.ndarray]) -> np.ndarray:
        return unit(np.reshape(rows, (len(concepts), len(topic))))

    return Side(
        name=map.name,
        concepts=concepts,
        topic=topic,
        names=stacked([vectors[normalize(each.name)] for each in concepts]),
        phrases=stacked([vectors[_phrase(each, map)] for each in concepts]),
        # Later words weigh more: in both languages a compound ends with the kind of thing that it is.
        words=stacked([np.sum([vectors[w] * n for n, w in enumerate(words_of(each), 1)], axis=0) for each in concepts]),
        purposes=stacked([vectors[normalize(each.purpose)] if each.purpose else 0 * topic for each in concepts]),
        links=_links(map, concepts),
    )


def words_of(concept: Concept) -> list[str]:
    name = normalize(concept.name)
    return _WORD.findall(name)[-_MAX_WORDS:] or [name]


def unit(rows: np.ndarray) -> np.ndarray:
    """The rows at length one. A row of zeros stays so."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)


def _phrase(concept: Concept, map: Map) -> str:
    part, whole = normalize(concept.name), normalize(map.name)
    if not whole:
        return part
    return f"{whole}的{part}" if language_of(part) == "zh" else f"the {part} of the {whole}"


def _links(map: Map, concepts: Sequence[Concept]) -> np.ndarray:
    rows = {concept.name: row for row, concept in enumerate(concepts)}
    links = np.zeros((len(Kind), len(concepts), len(concepts)))
    for relation in map.relations:
        if relation.subject != relation.object and relation.subject in rows and relation.object in rows:
            links[_KINDS[relation.kind], rows[relation.subject], rows[relation.object]] = 1
    return links
