"""Tables with borders, whose cells are the boxes that their rules enclose."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

from knowledge.library.readers import lines
from knowledge.library.readers.layout.aligned import FIGURE, has_bold_top
from knowledge.library.readers.layout.page import PrintedLine, Rule, Table, joined, rows_of, step

NEAR = 3.0  # Rules this close together, in points, touch or are one.
MOST_LINES = 40  # In a cell. A box with more is a frame around a column of text.

Cells = dict[tuple[int, int], list[PrintedLine]]


def ruled_tables(
    printed: Sequence[PrintedLine], rules: Sequence[Rule], words: Container[str]
) -> Iterator[tuple[Table, list[PrintedLine]]]:
    """Each table, and the lines that it is made of. A table within another comes first."""
    for mesh in sorted(_meshes(rules), key=len):
        across, down = [rule for rule in mesh if rule.is_across], [rule for rule in mesh if not rule.is_across]
        xs = _distinct([*(rule.left for rule in down), min(r.left for r in mesh), max(r.right for r in mesh)])
        ys = _distinct([*(rule.top for rule in across), min(r.bottom for r in mesh), max(r.top for r in mesh)])
        inside = [line for line in printed if xs[0] < _middle(line) < xs[-1] and ys[0] < _waist(line) < ys[-1]]
        if len(xs) < 3 or not inside:
            continue
        cells: Cells = defaultdict(list)
        for line in inside:
            cells[bisect(ys, _waist(line)) - 1, max(0, min(len(xs) - 1, bisect(xs, line.left + 2)) - 1)].append(line)
        if _is_table(cells):
            rows = _rows(cells, xs, ys, across, down, words)
            yield Table(rows, list(pairwise(xs)), has_bold_top(rows_of(inside))), inside
            taken = set(map(id, inside))
            printed = [line for line in printed if id(line) not in taken]


def _middle(line: PrintedLine) -> float:
    return (line.left + line.right) / 2


def _waist(line: PrintedLine) -> float:
    return line.baseline + line.size * 0.3


def _distinct(places: Iterable[float]) -> list[float]:
    ordered = sorted(places)
    return [ordered[0], *(place for before, place in pairwise(ordered) if place - before > NEAR)]


def _meshes(rules: Sequence[Rule]) -> list[list[Rule]]:
    """Groups of rules that cross or meet."""
    meshes: list[list[Rule]] = []
    across = [rule for rule in rules if rule.is_across]
    owner: dict[Rule, list[Rule]] = {}
    for post in (rule for rule in rules if not rule.is_across):
        mesh = [post]
        for beam in across:
            if post.bottom - NEAR <= beam.top <= post.top + NEAR and beam.left - NEAR <= post.left <= beam.right + NEAR:
                other = owner.get(beam, [beam])
                if other is not mesh:
                    mesh, other = (mesh, other) if len(mesh) >= len(other) else (other, mesh)
                    mesh.extend(other)
                    owner.update(dict.fromkeys([*other, beam], mesh))
                    other.clear()
        meshes.append(mesh)
    return [mesh for mesh in {id(mesh): mesh for mesh in meshes}.values() if len(mesh) >= 3]


def _is_table(cells: Cells) -> bool:
    """Not a chart, a frame, or a table that has rules between its columns but not between its rows."""
    filled: defaultdict[int, list[list[str]]] = defaultdict(list)
    spaced = 0
    for (row, _column), held in cells.items():
        rows = rows_of(held)
        filled[row].append([joined(each).text for each in rows])
        spaced += any(step(upper, lower) > 1.7 for upper, lower in pairwise(rows))
    if len(filled) <= 2 and spaced > 1:
        return False
    for texts in filled.values():
        depths = {len(cell) for cell in texts}
        is_stacked = any(len(cell) > 1 and all(map(FIGURE.fullmatch, cell)) for cell in texts)
        is_level = len(depths) == 1 and len(texts) > 1
        if max(depths) > MOST_LINES or (is_level and (is_stacked or (len(filled) <= 2 and max(depths) > 2))):
            return False
    return sum(len(texts) > 1 for texts in filled.values()) >= min(2, len(filled))


def _rows(
    cells: Cells, xs: list[float], ys: list[float], across: list[Rule], down: list[Rule], words: Container[str]
) -> list[list[str]]:
    """From the top down. A cell that is merged downwards is given on each of its rows."""
    height, width = len(ys) - 1, len(xs) - 1
    grid = [[""] * width for _row in range(height)]
    floors = [[rule for rule in across if abs(rule.top - y) <= NEAR] for y in ys]
    for column, (left, right) in enumerate(pairwise(xs)):
        middle = (left + right) / 2
        walls = [row for row in range(1, height) if any(rule.left < middle < rule.right for rule in floors[row])]
        for low, high in pairwise([0, *walls, height]):
            held = [line for row in range(low, high) for line in cells.get((row, column), ())]
            text = lines.join([joined(row).text for row in rows_of(held)], words)
            for row in range(low, high):
                grid[row][column] = text
    used = sorted({row for row, _column in cells}, reverse=True)
    rows = [grid[row] for row in used]
    return _with_one_header(rows, xs, (ys[used[0]] + ys[used[0] + 1]) / 2, down)


def _with_one_header(rows: list[list[str]], xs: list[float], top: float, down: list[Rule]) -> list[list[str]]:
    """A heading that is merged across several columns is joined to each of the headers under it."""
    walls = [any(abs(rule.left - x) <= NEAR and rule.bottom < top < rule.top for rule in down) for x in xs[1:-1]]
    if all(walls) or not any(walls) or len(rows) < 3:
        return rows
    edges = [0, *(index + 1 for index, wall in enumerate(walls) if wall), len(xs) - 1]
    upper = [" ".join(filter(None, rows[0][a:b])) for a, b in pairwise(edges) for _column in range(a, b)]
    if not any(over == under for over, under in zip(upper, rows[1], strict=True)) and any(map(FIGURE.match, rows[1])):
        return [upper, *rows[1:]]
    header = [over if over == under else f"{over} {under}".strip() for over, under in zip(upper, rows[1], strict=True)]
    return [header, *rows[2:]]
