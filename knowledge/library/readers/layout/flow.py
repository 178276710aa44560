"""From pages to headings, paragraphs, list items and rows."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from knowledge.library.readers import lines
from knowledge.library.readers.layout.aligned import lines_and_tables
from knowledge.library.readers.layout.columns import regions
from knowledge.library.readers.layout.grids import ruled_tables
from knowledge.library.readers.layout.headers import Headers
from knowledge.library.readers.layout.margins import without_margins
from knowledge.library.readers.layout.page import HEADING_SCALE, Page, PrintedLine, Table, runs_on, usual_size
from knowledge.library.readers.reading import Kind, Part

LONGEST_HEADING = 75  # In ems.
LONGEST_BOLD_HEADING = 30
SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?=\s+[^a-z\d\s])|[。！？][”’）」』]*|$")

Run = list[PrintedLine]


def arrange(pages: Sequence[Page]) -> Iterator[Part]:
    return _mend_page_breaks(_parts(pages))


def _parts(pages: Sequence[Page]) -> Iterator[Part]:
    typeset = usual_size(line for page in pages if not page.is_scan for line in page.lines)
    # The sizes on a scan are estimates, which compare only with each other.
    bodies = [usual_size(page.lines) if page.is_scan else typeset for page in pages]
    pages = without_margins(pages, bodies)
    words = lines.vocabulary(line.text for page in pages for line in page.lines)
    ordered: list[list[PrintedLine | Table]] = []
    for page in pages:
        after_table = any(isinstance(item, Table) for before in ordered[-1:] for item in before[-1:])
        ordered.append(list(_in_order(page, words, after_table)))
    spacing = _usual_spacing(ordered)
    blocks = [list(_runs(items, spacing)) for items in ordered]
    prose = [line for page, items in zip(pages, ordered, strict=True) if not page.is_scan for line in _prose(items)]
    if sum(len(line.text) for line in prose) > 200:  # Tables in small type must not make headings of the prose.
        bodies = [
            body if page.is_scan else max(body, usual_size(prose)) for page, body in zip(pages, bodies, strict=True)
        ]
    ranks = [[_rank(block, body) for block in page] for page, body in zip(blocks, bodies, strict=True)]
    levels = sorted({rank for page in ranks for rank in page if rank}, reverse=True)

    headers = Headers()
    since_table = 2
    for page, page_blocks, page_ranks in zip(pages, blocks, ranks, strict=True):
        for block, rank in zip(page_blocks, page_ranks, strict=True):
            if isinstance(block, Table):
                yield from headers.parts(block, page.number, follows_table=since_table < 2)
                since_table = 0
            elif rank:
                text = lines.join([line.text for line in block], words)
                yield Part(Kind.HEADING, text, levels.index(rank) + 1, page.number)
                since_table += 2
            else:
                yield from _paragraphs(block, words, page.number)
                since_table += len(block)
        for aside in page.asides:
            yield Part(Kind.PARAGRAPH, aside, page=page.number)


def _prose(items: Iterable[PrintedLine | Table]) -> list[PrintedLine]:
    return [item for item in items if isinstance(item, PrintedLine)]


def _in_order(page: Page, words: Container[str], after_table: bool) -> Iterator[PrintedLine | Table]:
    printed = list(page.lines)
    tables: dict[PrintedLine, Table] = {}
    for table, inside in ruled_tables(page.lines, page.rules, words):
        # One line as wide as the table holds its place while the page is put in order.
        top = max(inside, key=lambda line: line.baseline)
        holder = replace(top, left=table.columns[0][0], right=table.columns[-1][1])
        tables[holder] = table
        taken = set(map(id, inside))
        printed = [holder if line is top else line for line in printed if line is top or id(line) not in taken]
    for rows in regions(printed, is_ordered=not page.is_scan):
        start = 0
        for index, row in enumerate(rows):
            if held := [tables[line] for line in row if line in tables]:
                beside = [line for line in row if line not in tables]
                yield from lines_and_tables(rows[start:index] + ([beside] if beside else []), page.rules, words)
                yield from held
                start = index + 1
        yield from lines_and_tables(rows[start:], page.rules, words, after_table=after_table and not start)
        after_table = False


def _usual_spacing(pages: Iterable[Iterable[PrintedLine | Table]]) -> float:
    """The distance between the lines of a paragraph, as a multiple of their size."""
    steps = Counter(
        round((line.baseline - following.baseline) / line.size, 1)
        for page in pages
        for line, following in pairwise(_prose(page))
        if line.size == following.size and not lines.CLOSING.search(line.text)
    )
    return next((step for step, _count in steps.most_common() if 0.9 <= step <= 2.6), 1.2)


def _runs(items: Iterable[PrintedLine | Table], spacing: float) -> Iterator[Run | Table]:
    """Tables, and lines of one size that follow each other down a column with no extra gap."""
    run: Run = []
    shift = 0.0
    for item in items:
        if isinstance(item, Table):
            if run:
                yield run
            yield item
            run, shift = [], 0.0
            continue
        if run:
            last = run[-1]
            step = (last.baseline - item.baseline) / last.size
            is_alike = abs(item.size - last.size) <= last.size * 0.06
            ends_title = len(run) == 1 and last.is_bold and not item.is_bold and not item.text[0].islower()
            if is_alike and step < 0 and runs_on(last.text, item.text):
                shift = last.left - item.left  # A sentence goes on in the next column: measure as if in one.
            elif ends_title or not (is_alike and 0 < step <= max(spacing * 1.2, 1.4)):
                yield run
                run, shift = [], 0.0
        run.append(replace(item, left=item.left + shift, right=item.right + shift))
    if run:
        yield run


def _rank(run: Run | Table, body: float) -> float:
    """How large a heading is beside the body text, or 0 if it is none."""
    if isinstance(run, Table) or len(run) > 3:
        return 0
    text = " ".join(line.text for line in run)
    # A sentence in large type is still a sentence, and must stay quotable.
    if text.endswith((".", "。", ",", "，", "!", "！")) or lines.BULLET.match(text) or not re.search(r"[^\W\d_]", text):
        return 0
    scale = run[0].size / body
    if scale >= HEADING_SCALE:
        return round(scale, 1) if lines.ems(text) <= LONGEST_HEADING else 0
    is_title = len(run) == 1 and run[0].is_bold and scale > 0.95 and not re.search(r"[:：].|\d\W*$", text)
    return 1 if is_title and lines.ems(text) <= LONGEST_BOLD_HEADING else 0


def _groups(run: Run) -> list[list[str]]:
    """A run's lines by paragraph. Measured widths show a few more wrapped lines than their words alone do."""
    size, edge = run[0].size, max(line.right for line in run)
    full = [line for line in run[:-1] if line.ems > 14 and edge - line.right < (edge - line.left) * 0.15]
    is_justified = len({len(line.text) for line in full if edge - line.right < 0.15 * size}) > 1
    is_sentence = len(full) > 1 and [line for line in run if lines.SENTENCE_MARK.search(line.text)] == run[-1:]
    is_list = len({line.text.split()[0] for line in run}) < len(run) * 0.7 or any(": " in line.text for line in full)
    groups: list[list[str]] = []
    done = 0
    for group in lines.paragraphs([lines.Line(line.text, line.left / size, line.right / size) for line in run]):
        last, first = run[done - 1], group[0]
        is_open = done and last in full and not lines.CLOSING.search(last.text)
        goes_on = (first[0].islower() and not run[0].text[0].islower()) or is_justified or is_sentence
        if is_open and goes_on and not (is_list or lines.BULLET.match(first) or lines.NUMBER.match(first)):
            groups[-1] += group
        else:
            groups.append(group)
        done += len(group)
    return groups


def _paragraphs(run: Run, words: Container[str], page: int | None) -> Iterator[Part]:
    for group in _groups(run):
        text = lines.join(group, words)
        if bullet := lines.BULLET.match(text):
            yield Part(Kind.ITEM, text[bullet.end() :], level=1, page=page, tight=True)
        else:
            yield Part(Kind.PARAGRAPH, text, page=page)


def _mend_page_breaks(parts: Iterable[Part]) -> Iterator[Part]:
    """A sentence that runs over a page is finished on the page where it began."""
    held = None
    for part in parts:
        if held and _is_cut(held, part) and (end := SENTENCE_END.search(part.text)):
            held = replace(held, text=lines.join([held.text, part.text[: end.end()]]))
            part = replace(part, text=part.text[end.end() :].strip())
        if part.text:
            if held:
                yield held
            held = part
    if held:
        yield held


def _is_cut(before: Part, after: Part) -> bool:
    is_prose = before.kind in (Kind.PARAGRAPH, Kind.ITEM) and after.kind is Kind.PARAGRAPH
    is_next = before.page is not None and after.page == before.page + 1
    return is_prose and is_next and lines.ems(before.text) > 12 and runs_on(before.text, after.text)
