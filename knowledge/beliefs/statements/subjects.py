"""Whether two statements speak of the same thing. In doubt they do not, since a false alarm costs more."""

from collections.abc import Iterator

from brainhub.language.stemming import stem
from knowledge.beliefs.statements import lexicon
from knowledge.beliefs.statements.reading import CONTRASTS, LIMITS, MEASURES, OPTIONAL, Statement
from knowledge.beliefs.statements.words import Word

_PAYMENT = stem("payment")
_BOUNDS = {"min": stem("minimum"), "max": stem("maximum")}


def same_subject(a: Statement, b: Statement, *, kind: str | None) -> bool:
    """By their words. `kind` is that of the values in question, or None where it is a matter of yes or no."""
    shared = a.concepts & b.concepts
    if not shared and not (a.concepts & b.context.concepts or b.concepts & a.context.concepts):
        return False
    measures, limits = (a.concepts & MEASURES, b.concepts & MEASURES), (_limits(a), _limits(b))
    if any(first and second and not first & second for first, second in (measures, limits)):
        return False
    if _BOUNDS["min"] in a.concepts | b.concepts and limits[0] != limits[1]:
        return False  # "The limit" is a maximum, but a minimum is always named.
    optional = LIMITS | {stem("length")} if not kind else OPTIONAL | ({_PAYMENT} if kind == "money" else set())
    extras = [list(_extras(one, other, optional, shared)) for one, other in ((a, b), (b, a))]
    if any(word.concept == one.lead for one, words in zip((a, b), extras, strict=True) for word in words):
        return False
    if extras[0] and extras[1]:
        return False
    left = extras[0] or extras[1]
    in_common = sum(Word(concept).weight for concept in shared)
    if kind in ("year", "date") and in_common >= 3:
        # A thing is founded or born once, however much else is said of it.
        return not any(word.concept in CONTRASTS or ":" in word.concept for word in left)
    if kind is None and any(words and one.wording.denied for one, words in zip((a, b), extras, strict=True)):
        return False  # It denies less than the other affirms.
    if kind is None and in_common >= 3 and a.lead == b.lead and a.wording.denied != b.wording.denied:
        # A full denial stands against whatever affirms it, however much else that says.
        return not any(word.concept in CONTRASTS or word.concept == "not" or ":" in word.concept for word in left)
    return not any(word.narrows for word in left) and sum(word.weight for word in left) <= max(1, in_common)


def _limits(statement: Statement) -> frozenset[str]:
    bounds = {_BOUNDS[each.bound] for each in statement.figures if each.bound in _BOUNDS}
    return statement.concepts & LIMITS or frozenset(bounds)


def _extras(one: Statement, other: Statement, optional: frozenset[str], shared: frozenset[str]) -> Iterator[Word]:
    """The words that the other lacks. One narrows if it qualifies a shared word, as "express" does "delivery"."""
    qualifies = False
    for word in reversed(one.words):
        qualifies = qualifies and word.joined
        if word.concept in shared or word.concept in other.context.concepts:
            qualifies = True
        elif word.concept not in optional:
            yield Word(word.concept, word.narrows or qualifies)


def same_scope(a: Statement, b: Statement) -> bool:
    """Whether their titles and headings leave them about the same product, year, place and people."""
    said = a.concepts | b.concepts
    first, second = a.context.concepts - b.context.concepts - said, b.context.concepts - a.context.concepts - said
    if (first | second) & CONTRASTS and not said & CONTRASTS:
        return False
    # Last year's policy can still be quoted as if it held, where last year's report is plainly of its time.
    in_force = all(each.context.general & lexicon.RULINGS for each in (a, b))
    for prefix in ("code:",) if in_force else ("code:", "year:"):
        if all(any(each.startswith(prefix) for each in side) for side in (first, second)):
            return any(each.startswith(prefix) for each in a.concepts & b.concepts)
    first, second = (frozenset(each for each in side if not each.startswith("year:")) for side in (first, second))
    if not (first - MEASURES and second - MEASURES) or any(
        each.startswith("code:") for each in a.concepts & b.concepts
    ):
        return True
    # "Kettle manual" and "Toaster manual" differ in their subject, "Depot memo" and "Trade brochure" in their kind.
    kinds = [each.context.general & (lexicon.DOCUMENTS - lexicon.MANUALS) for each in (a, b)]
    parallel = kinds[0] & kinds[1] or a.context.concepts & b.context.concepts - said
    return any(kinds) and not parallel
