"""Reading order: cut a page along the gutters between columns of text, but not those between columns of a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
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
        for is_crossed, group in groupby(rows, key=partial(_crosses, gutter)):
            run = list(group)
            if is_crossed or len(run) < 2:
                continue
            members = {id(line) for row in run for line in row}
            drawn = [line for line in printed if id(line) in members] if is_ordered else []
            if band := _drawn_in_turn(drawn, gutter) or _set_as_prose(run, gutter):
                yield gutter, band


def _crosses(gutter: float, row: Row) -> bool:
    # Hanging punctuation, and the loose boxes of a scan, reach a little way in.
    return any(line.left < gutter < line.right - 0.6 * line.size for line in row)


def _gutters(printed: Sequence[PrintedLine]) -> list[float]:
    """Places just left of where several lines start."""
    em = usual_size(printed)
    margin = min(line.left for line in printed)
    starts: dict[int, list[float]] = {}
    for line in printed:
        if line.left > margin + 5 * em:
            starts.setdefault(round(line.left / em), []).append(line.left)
    commonest = Counter({key: len(lefts) for key, lefts in starts.items()}).most_common(MOST_GUTTERS)
    return sorted(min(starts[key]) - 0.2 * em for key, _count in commonest)


def _drawn_in_turn(drawn: Sequence[PrintedLine], gutter: float) -> Band | None:
    """Programs draw a whole column before the next, but a table row by row."""
    turns = [list(turn) for _side, turn in groupby(drawn, key=lambda line: line.left < gutter)]
    pairs = [(left, right) for left, right in pairwise(turns) if left[0].left < gutter]
    if not pairs:
        return None
    (left, right), *others = sorted(pairs, key=_length, reverse=True)
    left_rows, right_rows = rows_of(left), rows_of(right)
    stands_out = all(3 * _length(other) <= _length((left, right)) for other in others[:1]) and len(right_rows) >= 4
    is_long = len(left_rows) >= (2 if not others else 5 if stands_out else 12)
    # The right column starts level with the left or near it, which the second cell of a table's first row does not.
    rise = (right_rows[0][0].baseline - left_rows[-1][0].baseline) / right[0].size
    if not is_long or rise < 0.9 or right_rows[-1][0].baseline > left_rows[0][0].baseline:
        return None
    widths = [median(sum(line.ems for line in row) for row in side) for side in (left_rows, right_rows)]
    if min(widths) < 6 and abs(len(left_rows) - len(right_rows)) <= 1:
        return None  # A table, drawn column by column.
    baselines = [line.baseline for line in left + right]
    return min(baselines), max(baselines)


def _length(sides: Sequence[Sequence[PrintedLine]]) -> int:
    return sum(len(line.text) for side in sides for line in side)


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
    widths = [max(line.ems for line in side) for side in _sides(slabs[first], gutter)]

    def belongs(slab: list[Row]) -> bool:
        """As a heading or a short paragraph does, unlike a table, which has short lines on both sides."""
        sides = _sides(slab, gutter)
        is_full = any(line.ems > width * 0.85 for side, width in zip(sides, widths, strict=True) for line in side)
        return is_full or not all(sides)

    if max(len(slabs[index]) for index in prose) < 6 and not all(map(belongs, slabs[:first])):
        return None  # Wrapped cells under a header.
    if first == 1 and len(slabs[0]) == 1 and step(run[0], run[1]) < 3:
        first = 0  # A heading over each column.
    while first and step(slabs[first - 1][-1], slabs[first][0]) < 3 and belongs(slabs[first - 1]):
        first -= 1
    end = last + 1
    while end < len(slabs) and step(slabs[end - 1][-1], slabs[end][0]) < 3 and belongs(slabs[end]):
        # What stands alone under the left column, once both have ended, opens the next section.
        if _sides(slabs[end], gutter)[1] or not _sides(slabs[last][-1:], gutter)[1]:
            last = end
        end += 1
    return min(line.baseline for line in slabs[last][-1]), max(line.baseline for line in slabs[first][0])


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
    has_sentences = widest > 14 and len(side) > 5 and any(lines.SENTENCE_MARK.search(line.text) for line in side)
    return full >= len(side) * 0.55 and flowing >= (len(side) - 1) * (0.25 if has_sentences else 0.5)
