"""Which rows of a table a question is about. A row is a line such as `Part: hinge; Torque: 4 Nm`."""

import re
from collections.abc import Sequence

import numpy as np

from brainhub.language.questions import VAGUE_TERMS, names_several
from brainhub.language.scripts import simplified
from brainhub.language.terms import is_unspaced, terms
from knowledge.library.search.entries import Entry
from knowledge.library.search.evidence import Evidence

MAX_ROWS = 8
# A further row is meant only if the words that single it out weigh this share of the first row's.
_LEAST_WEIGHT = 0.45

_ROW = re.compile(r"[^:;.?。？\n]{1,80}: [^\n]*?; [^:;\n]{1,80}: ")
_HEADER = re.compile(r"(?:^|; )[^:;\n]{1,80}: ")

Row = range  # Of sentences, since a cell may hold several.


def rows_of(entry: Entry) -> list[Row]:
    text, spans = entry.text, entry.wording.spans
    opening = [i for i, (start, _end) in enumerate(spans) if not i or "\n" in text[spans[i - 1][1] : start]]
    lines = (range(first, stop) for first, stop in zip(opening, [*opening[1:], len(spans)], strict=False))
    return [line for line in lines if _ROW.match(text, spans[line.start][0])]


def names_another_row(evidence: Evidence, sentence: int) -> bool:
    """Whether the sentence is of a table that has the question's headers, but not the thing that it names."""
    entry, rows = evidence.entry, rows_of(evidence.entry)
    if not any(sentence in row for row in rows):
        return False
    spans, asked = entry.wording.spans, evidence.query.terms
    cells = [_cell_terms(entry.text[spans[row.start][0] : spans[row.stop - 1][1]]) for row in rows]
    # A unit that every row has singles none out.
    values = set.union(*cells) - (set.intersection(*cells) if len(rows) > 1 else set())
    held = evidence.in_sentences.max(axis=0)
    is_misspelt = ((held > 0) & (held < 1)).any()
    if not held.any() or is_misspelt or values.intersection(asked) - VAGUE_TERMS:
        return False
    lacking = (term for term, share in zip(asked, held + evidence.in_context, strict=True) if not share)
    # A pair of characters may only be the ends of two words.
    return any(term not in VAGUE_TERMS and not (is_unspaced(term) and len(term) > 1) for term in lacking)


def _cell_terms(row: str) -> set[str]:
    """One character of a longer Chinese name does not name it: 螺栓 is not 螺母."""
    cells = [terms(cell) for cell in _HEADER.split(simplified(row))]
    return {term for cell in cells for term in cell if len(cell) == 1 or len(term) > 1 or not is_unspaced(term)}


def rows_asked(rows: Sequence[tuple[Evidence, Row]], best: int) -> list[int]:
    """The places in `rows` of the best one and of the others that the question names, in order.

    "Which parts are steel?" names every row that fits as the best does, and "hinge and latch" two that fit differently.
    """
    query = rows[best][0].query
    held = np.array([(found.in_sentences[row.start : row.stop] == 1).any(axis=0) for found, row in rows])
    held &= ~held.all(axis=0)  # Headers single nothing out.
    weights = held @ query.shares
    if not weights[best]:
        return [best]
    several = names_several(query.text)

    def is_asked(index: int) -> bool:
        if (held[index] == held[best]).all():
            return True
        is_outdone = ((held >= held[index]).all(axis=1) & (held > held[index]).any(axis=1)).any()
        return several and not is_outdone and weights[index] >= _LEAST_WEIGHT * weights[best]

    others = [index for index in range(len(rows)) if index != best and is_asked(index)]
    return sorted([best, *others[: MAX_ROWS - 1]])
