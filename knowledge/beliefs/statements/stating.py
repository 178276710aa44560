"""The value that a sentence gives for a question that is already known."""

import re
from collections.abc import Sequence
from dataclasses import replace

from knowledge.beliefs.statements.comparing import DATED
from knowledge.beliefs.statements.figures import Figure
from knowledge.beliefs.statements.reading import CONTRASTS, Context, Statement, naming, parse
from knowledge.beliefs.statements.subjects import same_subject
from knowledge.beliefs.statements.texts import MAX_CELL, MAX_SENTENCE, statements_of
from knowledge.beliefs.statements.words import Word
from knowledge.beliefs.values import value_key

_COPULA = re.compile(r" (?:is|are|was|were)(?: (?:now|called|named|actually))? |[:：] ?|是|为")
_PREAMBLE = re.compile(
    r"^(?:actually|in fact|i think(?: that)?|i know(?: that)?|其实|实际上|我认为)[,，]? ?", re.IGNORECASE
)


def value_stated(question: str, sentence: str, like: Sequence[str]) -> str | None:
    """`like` are the values known for the question, which say what kind to look for.

    None if the sentence asks, gives no such value, or is about another product, version or population.
    """
    values = (value_in(question, statement, like) for statement in statements_of(_PREAMBLE.sub("", sentence)))
    return next(filter(None, values), None)


def value_in(question: str, statement: Statement, like: Sequence[str]) -> str | None:
    """As `value_stated`, for a statement that has been read."""
    asked = _asked(question[:MAX_SENTENCE])
    if not asked.words or _is_narrowed(asked, statement):
        return None
    keys = {value_key(value) for value in like}
    if keys and keys <= {"yes", "no"} and not statement.question:
        if not same_subject(asked, _named(statement, statement.figures), kind=None):
            return None
        answer = "yes" if asked.wording.denied == statement.wording.denied else "no"
        return next((value for value in like if value_key(value) == answer), answer)
    if statement.wording.denied:
        return None
    kinds = {kind for value in like if (kind := _kind(value)) is not None}
    kinds |= set(DATED) if kinds & set(DATED) else set()
    kinds |= {"", "year"} if kinds & {"", "year"} else set()
    if statement.question and not kinds:
        return statement.text if same_subject(asked, statement, kind="") else None
    if like and not kinds:
        return _text_value(asked, statement, like)
    fitting = [each for each in statement.figures if not like or each.kind in kinds]
    fitting = [each for each in fitting if not {f"year:{each.key}", f"code:{each.key}"} & asked.concepts]
    if len(fitting) != 1 or fitting[0].bound in ("over", "under"):
        return None
    named = _named(statement, [each for each in statement.figures if each is not fitting[0]])
    return fitting[0].text if same_subject(asked, named, kind=fitting[0].kind) else None


def _asked(question: str) -> Statement:
    text = re.sub(r"(?i)\bhow (?:long|often)\b|[/_…]", " ", question)
    wording = parse(text)[1]
    words = tuple(Word(word.concept, narrows=True) for word in naming(text))
    concepts = frozenset(word.concept for word in words)
    return Statement(question, 0, 0, text, (), wording, words, concepts, Context())


def _is_narrowed(asked: Statement, statement: Statement) -> bool:
    """Whether its headings are about a product or people that the question is not."""
    beyond = statement.context.concepts - asked.concepts
    has_year = any(each.startswith("year:") for each in asked.concepts - statement.concepts)
    return any(each in CONTRASTS or each.startswith(("code:", "year:") if has_year else "code:") for each in beyond)


def _named(statement: Statement, figures: Sequence[Figure]) -> Statement:
    """With its other values as words, which the question must have too."""
    more = [word for each in figures for word in naming(each.text)]
    return replace(statement, words=(*statement.words, *more), concepts=statement.concepts | {w.concept for w in more})


def _kind(value: str) -> str | None:
    figures = parse(value)[0] if len(value) <= MAX_CELL else ()
    return figures[0].kind if len(figures) == 1 and 3 * len(figures[0].text) >= len(value) else None


def _text_value(asked: Statement, statement: Statement, like: Sequence[str]) -> str | None:
    """One side of "is" must be the question and nothing else. The other is then the value, if it looks like one."""
    sides = _COPULA.split(statement.text.rstrip(".。!！ "), maxsplit=1)
    if len(sides) < 2:
        return None
    for subject, value in (sides, sides[::-1]):
        if {word.concept for word in naming(subject)} != asked.concepts:
            continue
        if value_key(value) in map(value_key, like):
            return value
        is_short = len(value.split()) <= 2 + max(len(each.split()) for each in like)
        is_short &= len(value) <= (MAX_CELL if value.isascii() else 4 + max(map(len, like)))
        lacks_capital = value[:1].islower() and all(each[:1].isupper() for each in like)
        if value and is_short and not lacks_capital and not re.search("[,，;；的很]| (?:and|or) ", value):
            return value
    return None
