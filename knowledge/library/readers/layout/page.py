"""What stands on a page. Lengths are in points, and heights are measured up from the foot."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from knowledge.library.readers import lines

HEADING_SCALE = 1.12  # How much larger than the body a heading is, at least.


@dataclass(frozen=True, slots=True)
class PrintedLine:
    """Text on one baseline with no wide gap in it: a line of a column, or of a cell."""

    text: str
    size: float
    left: float
    right: float
    baseline: float
    is_bold: bool = False

    @property
    def ems(self) -> float:
        return (self.right - self.left) / self.size


@dataclass(frozen=True, slots=True)
class Rule:
    """A straight line, drawn across or down the page."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def is_across(self) -> bool:
        return self.right - self.left > self.top - self.bottom


@dataclass(frozen=True, slots=True)
class Page:
    number: int | None
    height: float
    lines: Sequence[PrintedLine]  # In the order in which they were drawn.
    rules: Sequence[Rule] = ()
    asides: Sequence[str] = ()  # Text that runs another way than the rest.
    is_scan: bool = False

    @property
    def letters(self) -> int:
        return sum(character.isalnum() for line in self.lines for character in line.text)


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Sequence[str]]
    columns: Sequence[tuple[float, float]]  # Each one's left and right.
    has_bold_top: bool  # The first row is bold, and the last is not wholly so.


Row = list[PrintedLine]


def rows_of(printed: Iterable[PrintedLine]) -> list[Row]:
    """Lines that stand side by side, from the top down and from left to right."""
    rows: list[Row] = []
    anchor = None
    for line in sorted(printed, key=lambda line: -line.baseline):
        if anchor and anchor.baseline - line.baseline < 0.45 * max(anchor.size, line.size):
            rows[-1].append(line)
            anchor = max(anchor, line, key=lambda each: each.size)
        else:
            rows.append([line])
            anchor = line
    return [sorted(row, key=lambda line: line.left) for row in rows]


def joined(row: Sequence[PrintedLine]) -> PrintedLine:
    """The pieces of a row as one line."""
    if len(row) == 1:
        return row[0]
    text = row[0].text
    for index, line in enumerate(row[1:]):
        text += (" " if line.left - row[index].right > line.size * 0.15 else "") + line.text
    longest = max(row, key=lambda line: len(line.text))
    right, is_bold = max(line.right for line in row), all(line.is_bold for line in row)
    return replace(longest, text=text, left=row[0].left, right=right, is_bold=is_bold)


def step(upper: Row, lower: Row) -> float:
    """The distance between two rows, in ems."""
    return abs(upper[0].baseline - lower[0].baseline) / min(max(line.size for line in row) for row in (upper, lower))


def usual_size(printed: Iterable[PrintedLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in printed:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence seems to go on from one line to the next."""
    is_chinese = lines.WIDE_CHARACTER.search(before[-3:]) and lines.WIDE_CHARACTER.search(after[:3])
    is_new = lines.CLOSING.search(before) or lines.NUMBER.match(after)
    return not is_new and (after[0].islower() or bool(is_chinese))
