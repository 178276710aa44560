"""Which rows of a table a question is about. A row is a line such as `Part: hinge; Torque: 4 Nm`."""

import re
from collections.abc import Sequence

import numpy as np

from brainhub.language.questions import names_several
from knowledge.library.search.entries import Entry
from knowledge.library.search.evidence import Evidence

MAX_ROWS = 8
# A further row is meant only if the words that single it out weigh this share of the first row's.
_LEAST_WEIGHT = 0.45

_ROW = re.compile(r"[^:;.?。？\n]{1,80}: [^\n]*?; [^:;\n]{1,80}: ")

Row = range  # Of sentences, since a cell may hold several.


def rows_of(entry: Entry) -> list[Row]:
    text, spans = entry.text, entry.wording.spans
    opening = [i for i, (start, _end) in enumerate(spans) if not i or "\n" in text[spans[i - 1][1] : start]]
    lines = (range(first, stop) for first, stop in zip(opening, [*opening[1:], len(spans)], strict=False))
    return [line for line in lines if _ROW.match(text, spans[line.start][0])]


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
