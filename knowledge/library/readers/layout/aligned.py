"""Tables without borders, known by rows whose pieces stand in the same columns."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from knowledge.library.readers import lines
from knowledge.library.readers.layout.page import PrintedLine, Row, Rule, Table, joined, rows_of, runs_on, step

FIGURE = re.compile(r"[^\w\s]{0,2}\s?\d[\d\s.,:/–-]*\s?(?:[^\W\d]{1,3}|\W{1,2}\w?)?")  # Such as $4.50 or 25 min.
MARKER = re.compile(r"[^\w\s]|[\uf000-\uf0ff]|o|[(（\[]?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)）\]、]")
LONGEST_STEP = 4.5  # Between rows, in ems.
WRAPPED_STEP = 1.62  # Between the lines of a cell, at most.
HALF_STEP = 0.9

Span = tuple[float, float]


def lines_and_tables(
    rows: Sequence[Row], rules: Sequence[Rule], words: Container[str], *, after_table: bool = False
) -> Iterator[PrintedLine | Table]:
    """One row alone is a table only if it opens a page `after_table`, which ended the page before."""
    rows = [_with_marker(row) for row in rows]
    start = 0
    while start < len(rows):
        end = _end(rows, start) if _is_split(rows, start) else start
        if _is_table(rows[start:end]) or (after_table and start == 0 < end):
            yield _table(rows[start:end], rules, words)
            start = end
        else:
            yield joined(rows[start])
            start += 1


def has_bold_top(rows: Sequence[Row]) -> bool:
    return all(line.is_bold for line in rows[0]) and not all(line.is_bold for row in rows for line in row)


def _with_marker(row: Row) -> Row:
    """A list's bullet or number is part of its item, not a column."""
    return [joined(row)] if len(row) == 2 and MARKER.fullmatch(row[0].text) else row


def _is_split(rows: Sequence[Row], index: int) -> bool:
    """Whether a row has cells. A wrapped cell that is centred on its row begins half a line above the others."""
    return any(len(row) > 1 and step(rows[index], row) < HALF_STEP for row in rows[index : index + 2])


def _spans(spans: Sequence[Span], row: Row) -> list[Span]:
    """The columns, widened to hold another row."""
    merged: list[Span] = []
    for left, right in sorted([*spans, *((line.left, line.right) for line in row)]):
        if merged and left < merged[-1][1] + row[0].size * 0.3:
            merged[-1] = (merged[-1][0], max(merged[-1][1], right))
        else:
            merged.append((left, right))
    return merged


def _columns(rows: Sequence[Row]) -> list[Span]:
    return _spans([], [line for row in rows for line in row])


def _end(rows: Sequence[Row], start: int) -> int:
    """Where the rows stop keeping to the columns of the first."""
    spans = _spans([], rows[start])
    end = start + 1
    for index in range(start + 1, len(rows)):
        above, row = rows[index - 1], rows[index]
        widened, distance = _spans(spans, row), step(above, row)
        kept = sum(any(left <= a and b <= right for a, b in spans) for left, right in widened)
        is_misfit = kept < len(spans) or (index == start + 1 and len(widened) < len(row))
        is_larger = row[0].size > max(line.size for line in rows[start]) * 1.12
        is_header = all(line.is_bold for line in row) and not above[0].is_bold and distance > 2.6
        if is_misfit or is_larger or is_header or distance > LONGEST_STEP:
            break
        is_wrapped = end == index and distance < WRAPPED_STEP and runs_on(above[0].text, row[0].text)
        if (
            _is_split(rows, index)
            or is_wrapped
            or distance < HALF_STEP
            or (row[0].left >= spans[0][1] and distance < 2.6)
        ):
            end = index + 1
        elif index - end >= 2 or distance > 2.6:
            break
        spans = widened
    return end


def _is_table(rows: Sequence[Row]) -> bool:
    split = sum(len(row) > 1 for row in rows)
    if split < 2 or len(columns := _columns(rows)) < 2:
        return False
    # The wide spaces of two justified lines can fall one under the other by chance.
    widest = max(after[0] - before[1] for before, after in pairwise(columns)) / rows[0][0].size
    is_prose = all(
        step(upper, lower) < 1.45 and runs_on(upper[-1].text, lower[0].text) for upper, lower in pairwise(rows)
    )
    return widest >= 1.6 or split > 3 or not is_prose


def _table(rows: Sequence[Row], rules: Sequence[Rule], words: Container[str]) -> Table:
    columns = _columns(rows)
    grid = [[[line for line in row if left <= line.left <= right] for left, right in columns] for row in rows]
    steps = [step(upper, lower) for upper, lower in pairwise(rows)]
    tightest = max(1.15, min(steps, default=0))
    parted = [
        distance > min(WRAPPED_STEP, tightest + 0.25) or _is_ruled(upper, lower, rules)
        for distance, (upper, lower) in zip(steps, pairwise(rows), strict=True)
    ]
    records = [grid[0]]
    for cells, distance, is_parted in zip(grid[1:], steps, parted, strict=True):
        if distance < HALF_STEP or (not is_parted and _wraps(records[-1], cells, are_rows_parted=sum(parted) > 1)):
            records[-1] = [held + more for held, more in zip(records[-1], cells, strict=True)]
        else:
            records.append(cells)
    texts = [[lines.join([joined(row).text for row in rows_of(cell)], words) for cell in cells] for cells in records]
    return Table(texts, columns, has_bold_top(rows))


def _is_ruled(upper: Row, lower: Row, rules: Sequence[Rule]) -> bool:
    left, right = min(upper[0].left, lower[0].left), max(upper[-1].right, lower[-1].right)
    return any(
        lower[0].baseline < rule.top < upper[0].baseline and rule.left <= left + 2 and rule.right >= right - 2
        for rule in rules
    )


def _wraps(record: Sequence[Row], cells: Sequence[Row], *, are_rows_parted: bool) -> bool:
    """Whether a line close under a row holds the rest of its cells, rather than the next row."""
    shared = [(held[-1], more[0]) for held, more in zip(record, cells, strict=True) if held and more]
    if any(FIGURE.fullmatch(upper.text) and FIGURE.fullmatch(lower.text) for upper, lower in shared):
        return False
    if not record[0] or not cells[0]:
        return True
    flows = all(runs_on(a.text, b.text) for a, b in shared) and any(a.ems > 4 for a, _b in shared)
    is_partial = len(shared) < sum(map(bool, record))
    if are_rows_parted:
        return is_partial or flows or all(upper.is_bold and lower.is_bold for upper, lower in shared)
    return is_partial and flows and not record[0][0].text[0].islower() and cells[0][0].text[0].islower()
