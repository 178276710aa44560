"""Turns findings into numbers: a cell for each slot, and from the cells, symbols and features."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from avatars.expertise.vocabulary import Kind, Term, Value

MOST_VALUES = 100  # Of a choice or a set. Rarer ones are all "another".
MOST_SYMBOLS = 1500
BANDS = 6
LARGEST = 1e30  # Cells are single precision.

Row = Mapping[str, Value | None]


def labels_of(value: Value | None) -> tuple[str, ...]:
    """A value as it is named in a ranking."""
    if value is None or isinstance(value, tuple | list):
        return tuple(value or ())
    if isinstance(value, bool):
        return ("yes" if value else "no",)
    return (value if isinstance(value, str) else f"{value:.12g}",)


@dataclass(frozen=True)
class Slot:
    """A finding, or one member of a finding that is a set."""

    name: str
    kind: str
    values: Sequence[str] = ()  # Of a choice. Of a set, the one member.
    edges: Sequence[float] = ()  # Between the bands of a number.
    centre: float = 0
    spread: float = 1

    @property
    def size(self) -> int:
        """How many symbols it has, besides the blank."""
        return {Kind.NUMBER: len(self.edges) + 1, Kind.CHOICE: len(self.values) + 1}.get(Kind(self.kind), 2)

    @cached_property
    def _codes(self) -> dict[object, int]:
        return {value: code for code, value in enumerate(self.values)}

    def cells(self, given: Sequence[Value | None]) -> list[float]:
        """NaN for what is unknown or of another kind."""
        if self.kind == Kind.CHOICE:
            codes, another = self._codes, len(self.values)
            return [codes.get(each, another) if isinstance(each, str) else np.nan for each in given]
        if self.kind == Kind.SET:
            return [self.values[0] in each if isinstance(each, tuple | list) else np.nan for each in given]
        if self.kind == Kind.FLAG:
            return [each if isinstance(each, bool) else np.nan for each in given]
        return [min(max(each, -LARGEST), LARGEST) if isinstance(each, float | int) else np.nan for each in given]


def _slots_for(term: Term, given: list[Value]) -> list[Slot]:
    if term.kind == Kind.FLAG:
        return [Slot(term.name, term.kind)]
    if term.kind == Kind.NUMBER:
        numbers = np.array(Slot(term.name, term.kind).cells(given), dtype=np.float32).astype(float)
        if not len(numbers := numbers[~np.isnan(numbers)]):
            return []
        edges = np.unique(np.quantile(numbers, np.arange(1, BANDS) / BANDS, method="lower"))
        # One mistyped number must not flatten the rest.
        usual = numbers.clip(*np.quantile(numbers, [0.05, 0.95], method="nearest"))
        spread = float(usual.std() or numbers.std() or 1)
        return [Slot(term.name, term.kind, (), edges[edges < numbers.max()].tolist(), float(usual.mean()), spread)]
    counts = Counter(label for value, count in Counter(given).items() for label in labels_of(value) * count)
    values = [value for value, count in counts.most_common(MOST_VALUES) if count > 1 or len(counts) <= MOST_VALUES]
    if term.kind == Kind.SET:
        return [Slot(term.name, term.kind, [value]) for value in values]
    # A column in which nearly every case differs is a name or a reference, and teaches nothing.
    return [] if len(given) >= 30 and len(counts) > 0.9 * len(given) else [Slot(term.name, term.kind, values)]


class Encoding:
    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots = tuple(slots)
        sizes = np.array([slot.size for slot in slots], dtype=np.intp)
        self.sizes = sizes
        self.starts = np.cumsum(sizes) - sizes
        self.slot_of_symbol = np.repeat(np.arange(len(slots)), sizes)
        self.numbers = np.flatnonzero([slot.kind == Kind.NUMBER for slot in slots])
        self.slot_of_feature = np.concatenate([self.slot_of_symbol, self.numbers])

    @classmethod
    def of(cls, terms: Sequence[Term], rows: Sequence[Row]) -> "Encoding":
        """The terms that the rows speak of. If there are too many, those of which they speak most."""
        columns = {term.name: [value for row in rows if (value := row.get(term.name)) is not None] for term in terms}
        slots = [slot for term in terms if columns[term.name] for slot in _slots_for(term, columns[term.name])]
        order = np.argsort([-len(columns[slot.name]) for slot in slots], kind="stable")
        kept = order[np.cumsum([slots[place].size for place in order]) <= MOST_SYMBOLS]
        return cls([slots[place] for place in sorted(kept)])

    def cells(self, rows: Sequence[Row]) -> np.ndarray:
        cells = np.empty((len(rows), len(self.slots)), dtype=np.float32)
        for place, slot in enumerate(self.slots):
            cells[:, place] = slot.cells([row.get(slot.name) for row in rows])
        return cells

    def symbols(self, cells: np.ndarray) -> np.ndarray:
        """A column for each value, or band of a number, with a one where the case has it."""
        codes = np.array(cells)
        for place in self.numbers:
            codes[:, place] = np.searchsorted(self.slots[place].edges, cells[:, place])
        rows, places = np.nonzero(~np.isnan(cells))
        symbols = np.zeros((len(cells), len(self.slot_of_symbol)), dtype=np.float32)
        symbols[rows, self.starts[places] + codes[rows, places].astype(np.intp)] = 1
        return symbols

    def features(self, cells: np.ndarray) -> np.ndarray:
        """The symbols, with each number as steps that it has passed and as a standard score. A blank is all zeros."""
        symbols = self.symbols(cells)
        scores = np.zeros((len(cells), len(self.numbers)), dtype=np.float32)
        for column, place in enumerate(self.numbers):
            slot, bands = self.slots[place], slice(self.starts[place], self.starts[place] + self.sizes[place])
            passed = symbols[:, bands][:, ::-1].cumsum(1)[:, ::-1]
            symbols[:, bands] = 0.5 * (passed - passed[:, :1] * np.linspace(1, 0, slot.size, endpoint=False))
            scores[:, column] = (
                np.nan_to_num((cells[:, place].astype(float) - slot.centre) / slot.spread).clip(-4, 4) * 0.7
            )
        return np.hstack([symbols, scores])
