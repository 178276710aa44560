"""Two statements agree, differ, or are about different things."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from knowledge.beliefs.statements.figures import Figure, differ
from knowledge.beliefs.statements.reading import Statement
from knowledge.beliefs.statements.subjects import same_scope, same_subject
from knowledge.beliefs.statements.texts import statements_of

MAX_ALIKE = 200  # Of the statements with one lead, so many are compared.
DATED = ("date", "year")


@dataclass(frozen=True, slots=True)
class Comparison:
    conflicts: ClassVar[bool]
    question: str
    value_a: str  # Their `value_key`s are equal exactly when they agree.
    value_b: str
    sentence_a: str
    sentence_b: str


class Difference(Comparison):
    conflicts = True


class Agreement(Comparison):
    conflicts = False


def compare(a: str, b: str) -> Difference | Agreement | None:
    """None where the two sentences are about different things, or where that cannot be told."""
    results = _results(statements_of(a), statements_of(b))
    return max(results, key=lambda result: result.conflicts, default=None)


def conflicts(
    text_a: str, text_b: str, *, headings_a: Sequence[str] = (), headings_b: Sequence[str] = ()
) -> list[Difference]:
    """Where two texts contradict each other."""
    results = _results(statements_of(text_a, headings_a), statements_of(text_b, headings_b))
    return list(dict.fromkeys(result for result in results if isinstance(result, Difference)))


def _results(first: Sequence[Statement], second: Sequence[Statement]) -> list[Difference | Agreement]:
    naming = defaultdict(list)
    for statement in second:
        for concept in statement.concepts | statement.context.concepts:
            naming[concept].append(statement)
    return [result for a in first for b in naming[a.lead][:MAX_ALIKE] if (result := weigh(a, b))]


def weigh(a: Statement, b: Statement) -> Difference | Agreement | None:
    """As `compare`, for statements that have been read. The question is in the words of the first."""
    if b.lead not in a.concepts and b.lead not in a.context.concepts:
        return None
    is_flat_denial = any(each.wording.denied and not each.figures and len(each.concepts) > 2 for each in (a, b))
    if (pairs := [] if is_flat_denial else _paired(a, b)) is None or not same_scope(a, b):
        return None
    unequal = [(first, second) for first, second in pairs if first.key != second.key]
    if a.wording.denied != b.wording.denied or not (a.figures or b.figures):
        return None if unequal else _yes_or_no(a, b, pairs)
    if not pairs or len(unequal) > 1:
        return None  # Where two values differ, one is the condition of the other.
    first, second = unequal[0] if unequal else _main(pairs)
    if not same_subject(a, b, kind=first.kind):
        return None
    if not unequal:
        if a.wording.denied and not first.bound:
            return _yes_or_no(a, b, pairs)
        return Agreement(_question(a, first), first.text, second.text, a.sentence, b.sentence)
    if _is_condition(first, pairs) or not differ(first, second) or {first.bound, second.bound} == {"over", "under"}:
        return None
    if a.wording.denied and not (first.bound and first.bound == second.bound):
        return None  # Not on the 1st, and not on the 2nd either.
    return Difference(_question(a, first), first.text, second.text, a.sentence, b.sentence)


def _paired(a: Statement, b: Statement) -> list[tuple[Figure, Figure]] | None:
    """Their values, kind by kind. None where one has a condition that the other lacks."""
    kinds = defaultdict[str, tuple[list[Figure], list[Figure]]](lambda: ([], []))
    for side, statement in enumerate((a, b)):
        for figure in statement.figures:
            kinds["date" if figure.kind in DATED else figure.kind][side].append(figure)
    pairs: list[tuple[Figure, Figure]] = []
    for first, second in kinds.values():
        if len(first) == len(second):
            pairs += zip(first, second, strict=True)
        elif (first and second) or any(
            each.bound in ("over", "under") or each.kind in DATED for each in first + second
        ):
            return None
    return sorted(pairs, key=lambda pair: pair[0].start)


def _main(pairs: Sequence[tuple[Figure, Figure]]) -> tuple[Figure, Figure]:
    return next((pair for pair in reversed(pairs) if not _is_condition(pair[0], pairs)), pairs[-1])


def _is_condition(figure: Figure, pairs: Sequence[tuple[Figure, Figure]]) -> bool:
    """The year of a figure, or the weight that a price is for."""
    others = [other for other, _ in pairs if other is not figure]
    if figure.kind in DATED:
        return any(other.kind not in (*DATED, "clock") for other in others)
    return not figure.bound and any(
        other.kind == "money" != figure.kind and other.start > figure.start for other in others
    )


def _yes_or_no(a: Statement, b: Statement, pairs: Sequence[tuple[Figure, Figure]]) -> Difference | Agreement | None:
    if a.question or b.question or a.wording.obliges != b.wording.obliges:
        return None
    denials = [each for each in (a, b) if each.wording.denied]
    if any(len(each.figures) > len(pairs) for each in denials) or any(x.bound != y.bound for x, y in pairs):
        return None
    if not same_subject(a, b, kind=None):
        return None
    affirming = b if a.wording.denied and not b.wording.denied else a
    question = affirming.wording.affirmed.rstrip(".。!！ ")
    question = _labelled(question + ("?" if question[-1:].isascii() else "？"), affirming)
    values = ["no" if each.wording.denied else "yes" for each in (a, b)]
    return (Agreement if values[0] == values[1] else Difference)(question, values[0], values[1], a.sentence, b.sentence)


def question_of_cell(cell: Statement) -> str:
    return _labelled(cell.question, cell)


def _question(statement: Statement, figure: Figure) -> str:
    blanked = f"{statement.text[: figure.start]}…{statement.text[figure.end :]}".rstrip(".。!！ ")
    return _labelled(statement.question or blanked, statement)


def _labelled(question: str, statement: Statement) -> str:
    """With its headings where they add to it, so that the same words about two products are two questions."""
    adds = statement.context.concepts - {word.concept for word in statement.wording.words}
    return f"{question} ({statement.context.label})" if statement.context.label and adds else question
