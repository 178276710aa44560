"""From lines printed on pages to headings, paragraphs and list items."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from knowledge.library.readers import lines
from knowledge.library.readers.reading import Kind, Part

HEADING_SCALE = 1.12  # How much larger than the body a heading is, at least.
LONGEST_HEADING = 75  # In ems.


@dataclass(frozen=True, slots=True)
class PrintedLine:
    """A line on a page, in points. Baselines fall down the page."""

    text: str
    size: float
    left: float
    right: float
    baseline: float


def arrange(pages: Sequence[Sequence[PrintedLine]]) -> Iterator[Part]:
    pages = [list(_mend(page)) for page in pages]
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    body = sizes.most_common(1)[0][0]
    words = lines.vocabulary(line.text for page in pages for line in page)
    spacing = _usual_spacing(pages)
    runs = [(number, run) for number, page in enumerate(pages, start=1) for run in _runs(page, spacing)]
    heading_sizes = sorted({run[0].size for _number, run in runs if _is_heading(run, body)}, reverse=True)

    for number, run in runs:
        size = run[0].size
        if _is_heading(run, body):
            level = heading_sizes.index(size) + 1
            yield Part(Kind.HEADING, lines.join([line.text for line in run], words), level, number)
            continue
        for group in lines.paragraphs([lines.Line(line.text, line.left / size, line.right / size) for line in run]):
            text = lines.join(group, words)
            if bullet := lines.BULLET.match(text):
                yield Part(Kind.ITEM, text[bullet.end() :], level=1, page=number, tight=True)
            else:
                yield Part(Kind.PARAGRAPH, text, page=number)


def _mend(page: Sequence[PrintedLine]) -> Iterator[PrintedLine]:
    """Put together a line that came in pieces, as it does around a superscript."""
    held = None
    for line in page:
        if held and abs(line.baseline - held.baseline) < held.size * 0.5 and line.left > held.right - held.size:
            space = " " if line.left - held.right > held.size * 0.2 else ""
            held = replace(held, text=held.text + space + line.text, right=line.right)
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _usual_spacing(pages: Sequence[Sequence[PrintedLine]]) -> float:
    """The distance between the lines of a paragraph, as a multiple of their size."""
    steps = Counter(
        round((line.baseline - following.baseline) / line.size, 1)
        for page in pages
        for line, following in pairwise(page)
        if line.size == following.size and not lines.CLOSING.search(line.text)
    )
    return next((step for step, _count in steps.most_common() if 0.9 <= step <= 2.6), 1.2)


def _runs(page: Sequence[PrintedLine], spacing: float) -> Iterator[list[PrintedLine]]:
    """Lines of one size that follow each other down a column with no extra gap."""
    run: list[PrintedLine] = []
    shift = 0.0
    for line in page:
        if run:
            last = run[-1]
            step = (last.baseline - line.baseline) / last.size
            is_alike = abs(line.size - last.size) <= last.size * 0.06
            if is_alike and step < 0 and line.text[0].islower() and not lines.CLOSING.search(last.text):
                shift = last.left - line.left  # A sentence goes on in the next column: measure as if in one.
            elif not (is_alike and 0 < step <= max(spacing * 1.2, 1.4)):
                yield run
                run, shift = [], 0.0
        run.append(replace(line, left=line.left + shift, right=line.right + shift))
    if run:
        yield run


def _is_heading(run: Sequence[PrintedLine], body: float) -> bool:
    if run[0].size < body * HEADING_SCALE or len(run) > 3:
        return False
    text = " ".join(line.text for line in run)
    # A sentence in large type is still a sentence, and must stay quotable.
    is_sentence = text.endswith((".", "。", ",", "，")) or lines.BULLET.match(text)
    return lines.ems(text) <= LONGEST_HEADING and not is_sentence and bool(re.search(r"[^\W\d_]", text))
