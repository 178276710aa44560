"""Reading order: cut a page along the gutters between columns of text, but not those between columns of a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from knowledge.library.readers import lines
from knowledge.library.readers.layout.page import PrintedLine, Row, rows_of, runs_on, step, usual_size

MOST_GUTTERS = 12  # Tried in one region.
MOST_CUTS = 12  # One within another.
NARROWEST_PROSE = 9  # In ems.
SLAB_GAP = 1.65  # A step between rows, in ems, that is more than that between the lines of a paragraph.

Band = tuple[float, float]  # The lowest baseline and the highest.


def regions(printed: Sequence[PrintedLine], *, is_ordered: bool, depth: int = 0) -> Iterator[list[Row]]:
    """The rows of each stretch that is read from top to bottom. `is_ordered` if the order of drawing is known."""
    rows = rows_of(printed)
    cuts = _cuts(printed, rows, is_ordered) if depth < MOST_CUTS and len(rows) > 1 else ()
    if not (cut := max(cuts, key=lambda cut: cut[1][1] - cut[1][0], default=None)):
        if rows:
            yield rows
        return
    gutter, (bottom, top) = cut
    pieces: list[list[PrintedLine]] = [[], [], [], []]  # Above, left, right and below.
    for line in printed:
        place = 0 if line.baseline > top + 1 else 3 if line.baseline < bottom - 1 else 1 if line.left < gutter else 2
        pieces[place].append(line)
    for piece in pieces:
        yield from regions(piece, is_ordered=is_ordered, depth=depth + 1)


def _cuts(printed: Sequence[PrintedLine], rows: list[Row], is_ordered: bool) -> Iterator[tuple[float, Band]]:
    for gutter in _gutters(printed):
        for is_crossed, group in groupby(rows, key=lambda row: any(a.left < gutter < a.right for a in row)):  # noqa: B023
            run = list(group)
            if is_crossed or len(run) < 2:
                continue
            members = {id(line) for row in run for line in row}
            drawn = [line for line in printed if id(line) in members] if is_ordered else []
            if band := _drawn_in_turn(drawn, gutter) or _set_as_prose(run, gutter):
                yield gutter, band


def _gutters(printed: Sequence[PrintedLine]) -> list[float]:
    """Places just left of where several lines start."""
    em = usual_size(printed)
    margin = min(line.left for line in printed)
    starts: dict[int, list[float]] = {}
    for line in printed:
        if line.left > margin + 5 * em:
            starts.setdefault(round(line.left / em), []).append(line.left)
    commonest = Counter({key: len(lefts) for key, lefts in starts.items()}).most_common(MOST_GUTTERS)
    return sorted(min(starts[key]) - 0.3 * em for key, _count in commonest)


def _drawn_in_turn(drawn: Sequence[PrintedLine], gutter: float) -> Band | None:
    """Programs draw a whole column before the next, but a table row by row."""
    turns = [list(turn) for _side, turn in groupby(drawn, key=lambda line: line.left < gutter)]
    pairs = [(left, right) for left, right in pairwise(turns) if left[0].left < gutter]
    if not pairs:
        return None
    left, right = max(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))
    left_rows, right_rows = rows_of(left), rows_of(right)
    is_long = len(left_rows) >= 12 or (len(pairs) == 1 and len(left_rows) >= 2)
    # The right column starts level with the left or near it, which the second cell of a table's first row does not.
    rise = (right_rows[0][0].baseline - left_rows[-1][0].baseline) / right[0].size
    if not is_long or rise < 0.9 or right_rows[-1][0].baseline > left_rows[0][0].baseline:
        return None
    widths = [median(sum(line.ems for line in row) for row in side) for side in (left_rows, right_rows)]
    if min(widths) < 6 and abs(len(left_rows) - len(right_rows)) <= 1:
        return None  # A table, drawn column by column.
    baselines = [line.baseline for line in left + right]
    return min(baselines), max(baselines)


def _set_as_prose(run: list[Row], gutter: float) -> Band | None:
    """Without an order of drawing, columns are known by full lines that run on, on both sides of the gutter."""
    slabs = [[run[0]]]
    for upper, lower in pairwise(run):
        if step(upper, lower) > SLAB_GAP:
            slabs.append([])
        slabs[-1].append(lower)
    prose = [index for index, slab in enumerate(slabs) if all(map(_is_prose, _sides(slab, gutter)))]
    if not prose:
        return None
    first, last = prose[0], prose[-1]
    if len(slabs) > 2 and max(len(slabs[index]) for index in prose) < 6 and _has_header(slabs[:first], gutter):
        return None  # Rows of wrapped cells.
    # Headings over the columns belong to them, and so does the end of a column that is longer than its neighbour.
    if first and len(slabs[first - 1]) == 1 and step(slabs[first - 1][0], slabs[first][0]) < 3:
        first -= 1
    while last + 1 < len(slabs) and not all(_sides(slabs[last + 1], gutter)):
        if step(slabs[last][-1], slabs[last + 1][0]) > 3 or not _overhangs(slabs[last], slabs[last + 1], gutter):
            break
        last += 1
    return min(line.baseline for line in slabs[last][-1]), max(line.baseline for line in slabs[first][0])


def _has_header(slabs: list[list[Row]], gutter: float) -> bool:
    return any(all(_sides(slab, gutter)) for slab in slabs)


def _overhangs(slab: list[Row], following: list[Row], gutter: float) -> bool:
    return following[0][0].left > gutter or not all(_sides(slab[-1:], gutter))


def _sides(rows: Sequence[Row], gutter: float) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The lines next to the gutter, on its left and on its right."""
    left = [before[-1] for row in rows if (before := [line for line in row if line.left < gutter])]
    right = [after[0] for row in rows if (after := [line for line in row if line.left >= gutter])]
    return left, right


def _is_prose(side: Sequence[PrintedLine]) -> bool:
    if len(side) < 3 or (widest := max(line.ems for line in side)) < NARROWEST_PROSE:
        return False
    full = sum(line.ems > widest * 0.7 for line in side)
    flowing = sum(runs_on(a.text, b.text) or bool(lines.CLOSING.search(a.text)) for a, b in pairwise(side))
    return full >= len(side) * 0.55 and flowing >= (len(side) - 1) * 0.5
