"""Cuts a text into statements: sentences, their clauses, and the cells of table rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from brainhub.language.quantities import split_unit
from brainhub.language.text import is_list_item, language_of, sentence_spans
from knowledge.beliefs.statements.figures import Figure
from knowledge.beliefs.statements.reading import OPTIONAL, Context, Statement, context_of, naming, parse
from knowledge.beliefs.statements.words import Word
from knowledge.beliefs.values import value_key

MAX_SENTENCE = 600
MAX_CELLS = 30
MAX_CELL = 40

_ROW = re.compile(r"^(?:[^:;\n]{1,80}: )?[^;\n]{1,200}(?:; [^:;\n]{1,80}: [^;\n]{1,1000})++(?<![.。])$", re.MULTILINE)
_REMARKS = re.compile(r"notes?|comments?|remarks?|description|details?|备注|说明|描述", re.IGNORECASE)
_SERIAL = re.compile(r"#|no\.?|序号", re.IGNORECASE)
_MARKER = re.compile(r"^(?:[-*+•] |\d{1,3}[.)] |\d{1,3}、|[QA问答][:：] ?)|[*`\x00\x01]")
_JOINT = re.compile(r"[;；，]|,? (?:and|but|while|whereas) |, ")
_PRONOUN = re.compile(r"(?:it|its|they|their|he|his|she|her|this|these)\b|[它他她其该]", re.IGNORECASE)
_VERB = re.compile(r" (?:is|are|was|were|has|have|had|can|will)\b|[是为有，,]")
_ANSWER = re.compile(r"^(?:yes|no|是的|不)[,，] ?", re.IGNORECASE)


def statements_of(text: str, headings: Sequence[str] = ()) -> list[Statement]:
    """In order. `headings` are the title and the headings above the text. A question states nothing."""
    rows = list(_ROW.finditer(text))
    found = list(_cells(rows, context_of(tuple(headings))))
    edges = [0, *(edge for row in rows for edge in row.span()), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        found += _prose(text[start:end], start, tuple(headings))
    return sorted(found, key=lambda statement: statement.start)


def is_question(sentence: str) -> bool:
    return sentence.rstrip("*_\"”' ").endswith(("?", "？", "吗", "呢"))


def _prose(text: str, offset: int, headings: tuple[str, ...]) -> Iterator[Statement]:
    above, subject = headings, ""
    spans = sentence_spans(text)
    for place, (start, end) in enumerate(spans):
        sentence = text[start:end]
        if len(sentence) > MAX_SENTENCE:
            continue
        plain = _ANSWER.sub("", _MARKER.sub("", " ".join(sentence.split())))
        if is_question(sentence) or (place + 1 < len(spans) and _is_heading(sentence)):
            above, subject = (*headings, plain), ""
            continue
        context, topic = context_of(above), subject or (above[-1][:MAX_SENTENCE] if above else "")
        taken: tuple[Word, ...] = naming(topic) if _PRONOUN.match(plain) else ()
        for clause in _clauses(plain):
            figures, wording = parse(clause)
            words = (*taken, *wording.words)
            if all(word.concept in OPTIONAL for word in words) and not wording.light and above:
                words = (
                    *(word for word in naming(above[-1][:MAX_SENTENCE]) if word.concept in context.concepts),
                    *words,
                )
            if not words:
                words = tuple(Word(each) for each in sorted(wording.light))
            if concepts := frozenset(word.concept for word in words):
                where = replace(context, label=topic) if taken and not context.label else context
                yield Statement(
                    sentence, offset + start, offset + end, clause, figures, wording, words, concepts, where
                )
                # What the first clause names still holds for the next.
                context = replace(context, concepts=context.concepts | concepts)
        if not taken:
            subject = _VERB.split(plain, maxsplit=1)[0]


def _is_heading(sentence: str) -> bool:
    if sentence.startswith("#") or sentence.endswith((":", "：")):
        return True
    is_short = len(sentence) <= (12 if language_of(sentence) == "zh" else 40) and sentence[-1].isalnum()
    return is_short and not is_list_item(sentence) and all(each.kind == "year" for each in parse(sentence)[0])


def _clauses(sentence: str) -> Iterator[str]:
    """Parted between two values, where the second has words of its own."""
    start = 0
    for first, second in pairwise(parse(sentence)[0]):
        joint = _JOINT.search(sentence, first.end, second.opening)
        if (
            joint
            and first.kind not in ("date", "year")
            and not first.bound.endswith("er")
            and parse(sentence[joint.end() : second.opening])[1].words
        ):
            yield sentence[start : joint.start()]
            start = joint.end()
    yield sentence[start:]


def _cells(rows: Sequence[re.Match[str]], context: Context) -> Iterator[Statement]:
    table = [[cell.rpartition(": ")[::2] for cell in row.group().split("; ")[:MAX_CELLS]] for row in rows]
    table = [cells[1:] if _SERIAL.fullmatch(cells[0][0]) else cells for cells in table]
    # A row is named by as many of its first cells as tell it from the others.
    width = next((n for n in (1, 2, 3) if len({tuple(cells[:n]) for cells in table}) == len(table)), 1)
    for row, cells in zip(rows, table, strict=True):
        subject = ", ".join(_name(*cell) for cell in cells[:width])
        for header, cell in cells[width:]:
            name, unit = split_unit(header)
            value = f"{cell} {unit}" if unit and cell[-1:].isdigit() else cell
            if len(value) > MAX_CELL or not name or _REMARKS.fullmatch(name) or not any(map(str.isalnum, value)):
                continue
            question = f"{subject}的{name}" if language_of(name) == "zh" else f"{name} of {subject}"
            words = tuple(Word(word.concept, narrows=True) for word in (*naming(subject), *naming(name)))
            figures = parse(value)[0]
            whole = len(figures) == 1 and figures[0].text == value
            figure = figures[0] if whole else Figure(0, len(value), value, value_key(value), "text")
            wording = replace(parse(question)[1], denied=False)
            concepts = frozenset(word.concept for word in words)
            yield Statement(row.group(), *row.span(), value, (figure,), wording, words, concepts, context, question)


def _name(header: str, cell: str) -> str:
    """A bare "A" or "12" needs its header."""
    return f"{header} {cell}".strip() if cell.isdigit() or (len(cell) == 1 and cell.isascii()) else cell
