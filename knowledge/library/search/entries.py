"""A passage as the index knows it: its sentences, each with terms and a vector."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brainhub.language.questions import reads_as_question
from brainhub.language.scripts import simplified
from brainhub.language.terms import terms
from brainhub.language.text import Span, sentence_spans

STORED_FLOAT = np.dtype("<f2")

# The nearest heading counts towards a passage's meaning as much as a sentence of this many terms.
_HEADING_TERMS = 12


@dataclass(frozen=True, slots=True)
class Wording:
    """The words of a passage. Each line of terms is joined by spaces, with one more at either end."""

    spans: Sequence[Span]
    lines: Sequence[str]  # One for each sentence.
    heading: str  # The nearest heading, or else the title.
    outline: str  # The title and the headings above that one.

    @property
    def all_terms(self) -> str:
        return "".join((self.outline, self.heading, *self.lines))

    def simplified(self) -> "Wording":
        """For a passage that was stored with its terms in traditional characters."""
        lines = [simplified(line) for line in self.lines]
        return Wording(self.spans, lines, simplified(self.heading), simplified(self.outline))


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    text: str
    wording: Wording
    opens_section: bool  # Whether it stands directly under its heading.
    vectors: np.ndarray  # The heading's, then one for each sentence.
    vector: np.ndarray  # The whole passage's.

    @property
    def questions(self) -> list[int]:
        """The rows of `vectors` that are questions: the heading, and those that open the passage or end a line."""
        rows = [0] if reads_as_question(self.wording.heading) else []
        if "?" in self.text or "？" in self.text:
            is_posed = False
            for row, (start, end) in reversed(list(enumerate(self.wording.spans, 1))):
                is_placed = is_posed or row == 1 or self.text[end : end + 1] in "\n"
                if is_posed := is_placed and self.text[start:end].rstrip("*_").endswith(("?", "？")):
                    rows.append(row)
        return rows


def read_wording(*, title: str, headings: Sequence[str], text: str) -> Wording:
    heading = headings[-1] if headings else title
    outline = [part for part in dict.fromkeys((title, *headings)) if part != heading]
    spans = sentence_spans(text)
    lines = [_line(text[start:end]) for start, end in spans]
    return Wording(spans, lines, _line(heading), _line("\n".join(outline)))


def texts_to_encode(*, title: str, headings: Sequence[str], text: str, spans: Sequence[Span]) -> list[str]:
    """The texts behind `Entry.vectors`. One that is empty needs no vector."""
    return [headings[-1] if headings else title, *(" ".join(text[start:end].split()) for start, end in spans)]


def passage_vector(wording: Wording, vectors: np.ndarray) -> np.ndarray:
    """The mean of the parts, which costs no second encoding and reaches past the encoder's limit on length."""
    sizes = [_HEADING_TERMS, *(line.count(" ") for line in wording.lines)]
    total = np.sqrt(sizes, dtype=np.float32) @ vectors
    return total / max(math.sqrt(total @ total), 1e-9)


def _line(text: str) -> str:
    return f" {' '.join(terms(simplified(text)))} "
