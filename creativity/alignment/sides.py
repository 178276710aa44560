"""A map as arrays: what its concepts mean, what they are for, and how they are related."""

from dataclasses import dataclass

import numpy as np

from brainhub.language.text import normalize
from creativity.shapes import Concept, Encode, Kind, Map

_KINDS = {kind: index for index, kind in enumerate(Kind)}


@dataclass(frozen=True, slots=True)
class Side:
    """Each array has a row a concept."""

    concepts: tuple[Concept, ...]  # By name, so that the order in which they came decides nothing.
    topic: np.ndarray  # The vector of the map's name.
    meanings: np.ndarray
    links: np.ndarray  # 1 at [kind, subject, object].


def texts_of(map: Map) -> list[str]:
    """All that `align` and `signature` encode for this map."""
    return list(dict.fromkeys(normalize(text) for text in (map.name, *(concept.name for concept in map.concepts))))


def side_of(map: Map, encode: Encode) -> Side:
    concepts = tuple(concept for _, concept in sorted({each.name: each for each in map.concepts}.items()))
    vectors = encode([normalize(text) for text in (map.name, *(concept.name for concept in concepts))])
    rows = {concept.name: row for row, concept in enumerate(concepts)}
    links = np.zeros((len(Kind), len(concepts), len(concepts)))
    for relation in map.relations:
        if relation.subject != relation.object and relation.subject in rows and relation.object in rows:
            links[_KINDS[relation.kind], rows[relation.subject], rows[relation.object]] = 1
    return Side(concepts, vectors[0], vectors[1:], links)


def unit(rows: np.ndarray) -> np.ndarray:
    """The rows at length one. A row of zeros stays so."""
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)
