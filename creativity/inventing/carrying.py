"""Which of the source's mechanisms to carry over, and onto what."""

import re
from collections.abc import Iterator, Mapping, Sequence

from brainhub.language.questions import subject_terms
from brainhub.language.scripts import simplified
from brainhub.language.text import language_of, normalize
from creativity.inventing.phrasing import CARRIED, WORKED, phrase
from creativity.inventing.principles import principle_of
from creativity.reading import key_of
from creativity.shapes import Alignment, Conjecture, Encode, Kind, Map, Pairing, Relation

MOST = 4
FOCI = 4
LEAST_RELEVANCE = 0.45
LEAST_FIT = 0.3
LEAST_WORTH = 0.2  # Of an idea's relevance.
UPSTREAM = 0.75  # The part of a concept's relevance that its causes have.
ALIGNED = 0.15  # What the alignment of the whole maps adds to the fit of two concepts.
SAME_ROLE = 0.05
FOREIGN = 0.75  # For a source in another language than the problem's.

_WANTS_LESS = re.compile(
    r"\b(?:stop|prevent|avoid|reduc|less|fewer|rid|shorten|lower|against|protect|fix|cut|keep\b.*\bfrom)|防|避免|减少|消除|阻止|解决|不让"
)
_WANTS_MORE = re.compile(r"\b(?:increas|improv|more|better|boost|faster|rais|grow)|提高|增加|改善|加快|提升")
# How much each kind of mechanism is worth to someone who wants less of a thing, more of it, or does not say.
_WORTH = {
    Kind.PREVENTS: (1.0, 0.0, 1.0),
    Kind.SIGNALS: (0.8, 0.5, 0.8),
    Kind.CONTROLS: (0.8, 0.9, 0.9),
    Kind.CAUSES: (0.6, 1.0, 0.6),
    Kind.NEEDS: (0.6, 0.9, 0.6),
    Kind.CARRIES: (0.4, 0.8, 0.6),
    Kind.USED_FOR: (0.4, 0.9, 0.7),
}


def conjectures(problem: str, target: Map, source: Map, alignment: Alignment, encode: Encode) -> list[Conjecture]:
    """The best first. None where the target's map has nothing to do with the problem."""
    aligned = {each.a: each for each in alignment.pairs}
    found = sorted(_candidates(problem, target, source, aligned, encode), key=lambda each: -each.relevance)
    chosen: list[Conjecture] = []
    for each in found:
        pair = each.pairs[0]
        # One to one, and one idea a sentence.
        is_taken = any((pair.a == old.pairs[0].a) != (pair.b == old.pairs[0].b) for old in chosen)
        if (
            each.relevance >= LEAST_WORTH
            and not is_taken
            and all(each.source_excerpts != old.source_excerpts for old in chosen)
        ):
            chosen.append(each)
    return chosen[:MOST]


def within(problem: str, target: Map, encode: Encode) -> list[Conjecture]:
    """The single-domain control: the target's own mechanisms, carried to another of its concepts."""
    found = conjectures(problem, target, target, Alignment((), 0, 0, 0), encode)
    return [each for each in found if each.pairs[0].a != each.pairs[0].b]


def _candidates(
    problem: str, target: Map, source: Map, aligned: Mapping[str, Pairing], encode: Encode
) -> Iterator[Conjecture]:
    mechanisms = [each for each in source.relations if each.kind in CARRIED]
    names = list(dict.fromkeys([*(each.name for each in target.concepts), *(_ends(each)[1] for each in mechanisms)]))
    vectors = dict(zip(names, encode([normalize(name) for name in names]), strict=True))
    asked = encode([problem])[0]
    closeness = {each.name: float(vectors[each.name] @ asked) for each in target.concepts}
    said = simplified(normalize(problem))
    wish = 0 if _WANTS_LESS.search(said) else 1 if _WANTS_MORE.search(said) else 2
    concepts = {each.name: each for each in target.concepts}
    levels = {each.name: each.level for each in source.concepts}
    for name, relevance in _foci(problem, target, closeness, wants_less=wish == 0):
        for relation in mechanisms:
            means, counterpart = _ends(relation)
            fit = float(vectors[name] @ vectors[counterpart])
            fit += ALIGNED * (name in aligned and aligned[name].b == counterpart)
            fit += SAME_ROLE * len(_roles(name, target) & _roles(counterpart, source))
            is_had = target is source and name == counterpart
            if fit < LEAST_FIT or is_had or not _WORTH[relation.kind][wish] or key_of(means) == key_of(name):
                continue
            quote = relation.excerpt.text
            principle = principle_of(means, quote) if relation.kind in WORKED else None
            text, claim = phrase(
                kind=relation.kind,
                target=name,
                counterpart=counterpart,
                mechanism=means,
                quote=quote,
                principle=principle,
                language=language_of(problem),
            )
            worth = _WORTH[relation.kind][wish] * (1 if language_of(quote) == language_of(problem) else FOREIGN)
            pair = Pairing(name, counterpart, round(min(fit, 1), 3))
            yield Conjecture(
                text=text,
                claim=claim,
                mechanism=relation,
                pairs=(pair, *_around(pair, target, source, aligned)),
                target_excerpts=concepts[name].examples[:1],
                source_excerpts=(relation.excerpt,),
                level=max(concepts[name].level, levels[counterpart], 4 if principle else 1),
                relevance=round(relevance * worth * pair.score * (1 if principle else 0.85), 3),
            )


def _ends(relation: Relation) -> tuple[str, str]:
    """The means, and what it bears on."""
    return (relation.object, relation.subject) if relation.kind == Kind.NEEDS else (relation.subject, relation.object)


def _foci(problem: str, target: Map, closeness: Mapping[str, float], *, wants_less: bool) -> list[tuple[str, float]]:
    """The concepts that the problem is about, and their causes."""
    asked = set(subject_terms(simplified(problem)))
    relevance = {}
    for name, near in closeness.items():
        own = key_of(name).split()
        relevance[name] = max(near, (near + 2 * (sum(term in asked for term in own) / len(own)) ** 2) / 3)
    harms = {each.object for each in target.relations if each.kind in (Kind.PREVENTS, Kind.CAUSES, Kind.SIGNALS)}
    # "Stop rust on the chain" is against the rust, and not the chain.
    if wants_less and any(relevance[name] >= LEAST_RELEVANCE for name in harms):
        harms |= {each.subject for each in target.relations if each.kind == Kind.CAUSES}
        relevance = {name: value * (name in harms) for name, value in relevance.items()}
    least = max(LEAST_RELEVANCE, 0.85 * max(relevance.values(), default=0))
    direct = {name: value * (value >= least) for name, value in relevance.items()}
    relevance = dict(direct)
    for each in target.relations:
        if each.kind == Kind.CAUSES:
            relevance[each.subject] = max(relevance[each.subject], UPSTREAM * direct[each.object])
    best = sorted(relevance.items(), key=lambda each: -each[1])[:FOCI]
    return [(name, value) for name, value in best if value]


def _roles(name: str, map: Map) -> set[tuple[Kind, bool]]:
    return {(each.kind, each.subject == name) for each in map.relations if name in (each.subject, each.object)}


def _around(pair: Pairing, target: Map, source: Map, aligned: Mapping[str, Pairing]) -> Sequence[Pairing]:
    """The aligned pairs that stand next to this one on both sides."""

    def neighbours(name: str, map: Map) -> set[str]:
        ends = ({each.subject, each.object} for each in map.relations)
        return {other for both in ends if name in both for other in both - {name}}

    ours, theirs = neighbours(pair.a, target), neighbours(pair.b, source)
    return [each for each in aligned.values() if each.a in ours and each.b in theirs]
