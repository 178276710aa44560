"""How an admin's corrections act on what was read. Later ones act on the result of earlier ones."""

from collections.abc import Sequence
from dataclasses import replace

from creativity.models import Correction
from creativity.reading import assemble, key_of
from creativity.shapes import Excerpt, Kind, Map, Relation

Action = Correction.Action


def corrected_map(name: str, relations: Sequence[Relation], corrections: Sequence[Correction]) -> Map:
    for correction in corrections:
        relations = _relations(relations, correction)
    map = assemble(name, relations)
    purposes = {key_of(each.concept): each.value for each in corrections if each.action == Action.PURPOSE}
    levels = {key_of(each.concept): int(each.value) for each in corrections if each.action == Action.LEVEL}
    keyed = ((key_of(each.name), each) for each in map.concepts)
    concepts = (replace(c, purpose=purposes.get(key, c.purpose), level=levels.get(key, c.level)) for key, c in keyed)
    return replace(map, concepts=tuple(concepts))


def _relations(relations: Sequence[Relation], correction: Correction) -> Sequence[Relation]:
    concept, value = key_of(correction.concept), correction.value

    def renamed(name: str) -> str:
        return value if key_of(name) == concept else name

    match correction.action:
        case Action.ADD:
            words = f"{correction.concept} {correction.kind.replace('_', ' ')} {value}"
            excerpt = Excerpt(words, origin="correction", origin_id=str(correction.pk))
            return [*relations, Relation(correction.concept, Kind(correction.kind), value, excerpt)]
        case Action.REMOVE:
            unwanted = (concept, correction.kind, key_of(value))
            return [each for each in relations if (key_of(each.subject), each.kind, key_of(each.object)) != unwanted]
        case Action.DROP:
            return [each for each in relations if concept not in (key_of(each.subject), key_of(each.object))]
        case Action.RENAME:
            return [replace(each, subject=renamed(each.subject), object=renamed(each.object)) for each in relations]
    return relations
