"""From relations to a map: one concept for all its spellings, each with its purpose, level and examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from brainhub.language.scripts import simplified
from brainhub.language.terms import terms
from brainhub.language.text import normalize
from creativity.reading.sentences import read, sentences
from creativity.shapes import Concept, Excerpt, Kind, Map, Relation

MAX_CONCEPTS = 40
EXAMPLES = 2

_PURPOSES = {
    Kind.USED_FOR: ("{}", "{}"),
    Kind.PREVENTS: ("prevents {}", "防止{}"),
    Kind.CONTROLS: ("controls {}", "控制{}"),
    Kind.CARRIES: ("carries {}", "传递{}"),
    Kind.SIGNALS: ("signals {}", "提示{}"),
}
_LEVELS = {
    5: re.compile(r"\b(?:principles?|laws?|theory|balance)$|(?:原理|原则|规律|理论|平衡)$"),
    4: re.compile(r"\b(?:systems?|process(?:es)?|mechanisms?|methods?|structures?)$|(?:系统|过程|机制|方法|结构)$"),
    3: re.compile(r"(?:tion|sion|ment|ness|ity|ance|ence|ing)s?$|[性化度率力]$"),
    1: re.compile(r"\d"),
}
_CONCRETE = 2


@lru_cache(maxsize=20_000)
def key_of(name: str) -> str:
    """Equal for the spellings of one name."""
    return " ".join(terms(simplified(name))) or normalize(name)


def map_of(name: str, text: str, concepts: Sequence[str] = ()) -> Map:
    """With `concepts`, the map has those and no others, exactly as given."""
    whole = Excerpt(text, name)
    if not concepts:
        return assemble(name, read(whole))
    keys = {concept: set(key_of(concept).split()) for concept in concepts}

    def named(words: str) -> str:
        held = set(key_of(words).split())
        return max((each for each in keys if keys[each] <= held), key=len, default=words)

    relations = [replace(each, subject=named(each.subject), object=named(each.object)) for each in read(whole)]
    said = [(each, set(key_of(each.text).split())) for each in sentences(whole)]
    described = (
        replace(_concept(concept, relations), examples=tuple(s for s, held in said if key <= held)[:EXAMPLES])
        for concept, key in keys.items()
    )
    return Map(name, tuple(described), _among(relations, keys))


def assemble(name: str, relations: Sequence[Relation]) -> Map:
    """Keeps the concepts that most is said of."""
    spellings = defaultdict[str, Counter[str]](Counter)
    keys = {end: key_of(end) for end in {end for each in relations for end in (each.subject, each.object)}}
    for each in relations:
        for end in (each.subject, each.object):
            spellings[keys[end]][end] += 1
    usual = {end: spellings[key].most_common(1)[0][0] for end, key in keys.items()}
    merged = [replace(each, subject=usual[each.subject], object=usual[each.object]) for each in relations]

    def importance(relation: Relation) -> tuple[bool, int]:
        mentions = sum(spellings[keys[end]].total() for end in (relation.subject, relation.object))
        return relation.excerpt.origin == "correction", mentions + 2 * (relation.kind in _PURPOSES)

    # Chosen by relation, so that no concept stands alone.
    ends = (end for each in sorted(merged, key=importance, reverse=True) for end in (each.subject, each.object))
    kept = list(dict.fromkeys(ends))[:MAX_CONCEPTS]
    return Map(name, tuple(_concept(each, merged) for each in kept), _among(merged, kept))


def _among(relations: Sequence[Relation], names: Iterable[str]) -> tuple[Relation, ...]:
    """Each once, by its first statement."""
    known, first = set(names), dict[tuple[str, Kind, str], Relation]()
    for each in relations:
        if each.subject != each.object and {each.subject, each.object} <= known:
            first.setdefault((each.subject, each.kind, each.object), each)
    return tuple(first.values())


def _concept(name: str, relations: Sequence[Relation]) -> Concept:
    own = [each for each in relations if name in (each.subject, each.object)]
    purposes = (
        _PURPOSES[each.kind][not each.object.isascii()].format(each.object)
        for each in own
        if each.subject == name and each.kind in _PURPOSES
    )
    level = next((level for level, pattern in _LEVELS.items() if pattern.search(normalize(name))), _CONCRETE)
    has_kinds = any(each.kind == Kind.IS_A and each.object == name for each in own)
    examples = tuple(dict.fromkeys(each.excerpt for each in own))[:EXAMPLES]
    return Concept(name, next(purposes, ""), min(level + has_kinds, 5), examples)
