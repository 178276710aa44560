"""Tables: as rows that keep their headers for search and quoting, and as a grid again for whoever wants the text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

from brainhub.formats.decoding import clean
from knowledge.library.readers.reading import Block, Kind, Part, row_text


def table_parts(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    *,
    page: int | None = None,
    numbers: Iterable[int] | None = None,
) -> Iterator[Part]:
    """A part for each row that holds something. `header` may be empty; `numbers` are a sheet's own, one a row."""
    columns = _tidy(header)
    is_first = True
    for row, number in zip(rows, repeat(None) if numbers is None else numbers, strict=False):
        if cells := _tidy(row):
            opening = (columns or ("",)) if is_first else ()
            text = row_text(columns, cells)
            yield Part(Kind.ROW, text, page=page, tight=not is_first, cells=cells, columns=opening, row=number)
            is_first = False
    if is_first and columns:
        yield from table_parts((), [columns], page=page)


def pair_parts(rows: Iterable[Sequence[str]], *, page: int | None = None) -> Iterator[Part]:
    """Of a table whose headers stand on the left, each with one value: `Weight: 4 kg`."""
    return (replace(part, text=_pair_text(part.cells)) for part in table_parts((), rows, page=page))


def _pair_text(cells: Sequence[str]) -> str:
    return ": ".join(filter(None, (cells[0].rstrip(":："), *cells[1:])))


def plain_text(text: str, blocks: Iterable[Block | Mapping[str, Any]]) -> str:
    """The text with each table as a header line and `a | b | c` rows. Blocks may be given as they are stored."""
    pieces: list[str] = []
    columns: Sequence[str] = ()
    done = 0
    for each in blocks:
        block = each if isinstance(each, Block) else _stored(each)
        columns = block.columns or columns
        # A row that was corrected by hand no longer agrees with its cells, and stays as it is.
        if block.cells and text[block.start : block.end] in (row_text(columns, block.cells), _pair_text(block.cells)):
            header = " | ".join(columns) + "\n" if any(block.columns) else ""
            pieces += (text[done : block.start], header, " | ".join(block.cells))
            done = block.end
    return "".join([*pieces, text[done:]])


def _stored(block: Mapping[str, Any]) -> Block:
    cells, columns = tuple(block.get("cells", ())), tuple(block.get("columns", ()))
    return Block(Kind(block["kind"]), block["start"], block["end"], cells=cells, columns=columns)


def _tidy(row: Sequence[str]) -> tuple[str, ...]:
    cells = [" ".join((cell if cell.isprintable() else clean(cell)).split()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)
