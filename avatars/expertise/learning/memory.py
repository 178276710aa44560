"""The remembered cases, as a mixture that says which findings go together.

A new case is like one exemplar: each finding is the exemplar's own, a fellow's of its group, or anyone's."""

from collections.abc import Sequence

import numpy as np

from avatars.expertise.learning.encoding import Encoding
from avatars.expertise.learning.model import link
from avatars.expertise.vocabulary import Kind

COMPLETIONS = 128
LOYALTIES = (0.0, 0.2, 0.4, 0.6)
SPARSE = 0.3  # A flag that is blank in more cases than this, and mostly yes otherwise, is noted only when present.
PROBES = 300


class Memory:
    def __init__(self, encoding: Encoding, cells: np.ndarray, groups: np.ndarray, loyalty: float) -> None:
        self.encoding, self.cells, self.groups, self.loyalty = encoding, cells, groups, loyalty
        self.symbols, self.features = encoding.symbols(cells), encoding.features(cells)
        self.blank = np.isnan(cells)
        flags = np.array([slot.kind == Kind.FLAG for slot in encoding.slots], dtype=bool)
        self.sparse = flags & (self.blank.mean(0) > SPARSE) & (self.blank.sum(0) > 2 * (cells == 0).sum(0))
        self._sizes = np.bincount(groups)
        self._by_group = np.argsort(groups, kind="stable")
        self._strays = 0.02 + 0.5 / (1 + self._sizes[groups, None])
        sizes = encoding.sizes[encoding.slot_of_symbol]
        self.chances = self._smooth(self.symbols, 0.95 / sizes)
        self.blanks = self._smooth(self.blank.astype(np.float32), np.array(0.05))
        # Asked outright, a user says no to what the records leave out.
        self.chances[:, encoding.starts[self.sparse]] += self.blanks[:, self.sparse]

    def _smooth(self, seen: np.ndarray, even: np.ndarray) -> np.ndarray:
        starts = np.cumsum(self._sizes) - self._sizes
        fellows = (np.add.reduceat(seen[self._by_group], starts) / self._sizes[:, None])[self.groups]
        anyone = (seen.sum(0) + 2 * even) / (len(seen) + 2)
        near = self.loyalty * seen + (1 - self.loyalty) * fellows
        return ((1 - self._strays) * near + self._strays * anyone).astype(np.float32)

    def weigh(self, cells: np.ndarray, declined: np.ndarray) -> np.ndarray:
        """How likely each exemplar is to be the one that these findings are like."""
        given = np.flatnonzero(self.encoding.symbols(cells[None])[0])
        fits = np.log(self.chances[:, given]).sum(1) + np.log(0.1 + self.blanks[:, declined]).sum(1)
        return link(fits.astype(float), several=False)

    def wholeness(self, cells: np.ndarray, weights: np.ndarray) -> float:
        """How likely the blanks are those of a finished record, and not of questions still to be asked."""
        blank = np.isnan(cells)
        if not blank.any():
            return 1.0
        # The weights already allow for what is given, except that they took a no for a blank.
        denied = self.sparse & (cells == 0)
        noted = 1 - self.blanks[:, denied] / self.chances[:, self.encoding.starts[denied]]
        fits = np.log(self.blanks[:, blank]).sum(1) + np.log(noted.clip(1e-6)).sum(1)
        as_record = np.logaddexp.reduce(fits + np.log(weights + 1e-300))
        # Otherwise any number of findings may have been asked for, and any choice of so many.
        fewer = min(blank.sum(), (~blank).sum())
        choices = np.log((len(cells) - np.arange(fewer)) / (1 + np.arange(fewer))).sum()
        return float(link(as_record + np.log(len(cells) + 1) + choices, several=True)) if fewer else 0.0

    def imagine(self, weights: np.ndarray) -> np.ndarray:
        """Ways to fill the blanks: for each completion and slot, the exemplar to copy from."""
        random, shape = np.random.default_rng(0), (COMPLETIONS, len(self.encoding.slots))
        steps = (np.arange(COMPLETIONS) + 0.5) / COMPLETIONS
        like = self._by_group[np.searchsorted(np.cumsum(weights[self._by_group]), steps).clip(0, len(weights) - 1)]
        group = self.groups[like, None]
        starts = np.cumsum(self._sizes) - self._sizes
        fellows = self._by_group[starts[group] + (random.random(shape) * self._sizes[group]).astype(np.intp)]
        near = np.where(random.random(shape) < self.loyalty, like[:, None], fellows)
        return np.where(random.random(shape) < self._strays[like], random.integers(len(weights), size=shape), near)

    def gains(self, weights: np.ndarray, labels: np.ndarray, several: bool) -> np.ndarray:
        """For each slot, how many nats its answer is expected to tell of the labels."""
        shares = weights @ labels
        likeliest = np.argsort(-(shares * (1 - shares) if several else shares))[:20]
        held = labels[:, likeliest]
        sides = (np.hstack([held, ~held]) if several else held) * weights[:, None].astype(np.float32)
        gains = np.zeros(len(self.encoding.slots))
        answers = ((self.chances, self.encoding.slot_of_symbol), (self.blanks * ~self.sparse, np.arange(len(gains))))
        for (chances, slots), worth in zip(answers, (1, 0.5), strict=True):
            joint = sides.T @ chances + 1e-12
            apart = np.outer(sides.sum(0), weights @ chances) + 1e-12
            gains += worth * np.bincount(slots, (joint * np.log(joint / apart) - joint + apart).sum(0), len(gains))
        return gains / (max(1, len(likeliest)) ** 0.5 if several else 1)

    def differences(self, symbols: np.ndarray) -> np.ndarray:
        """For each case and exemplar, how many of the case's findings the exemplar lacks."""
        telling = np.array(symbols)
        telling[:, self.encoding.starts[self.sparse]] = 0
        return telling.sum(1, keepdims=True) - telling @ self.symbols.T

    def limits(self) -> list[float]:
        """How many unseen values and differences an exemplar could show, had it been left out."""
        cases = len(self.cells)
        differences = self.differences(self.symbols[:PROBES])
        np.fill_diagonal(differences, len(self.encoding.slots))
        nearest = differences.min(1)
        choices = np.array([slot.kind == Kind.CHOICE for slot in self.encoding.slots], dtype=bool)
        strange = self.symbols[:, (self.symbols.sum(0) == 1) & choices[self.encoding.slot_of_symbol]].sum(1)
        far = max(np.quantile(nearest, 0.995), nearest.mean() + 3 * nearest.std()) * (1 + 2 / cases) + 1
        return [float(np.quantile(strange, 0.99, method="higher")), float(far)]


def loyalty_of(encoding: Encoding, cells: np.ndarray, groups: np.ndarray) -> float:
    """The loyalty under which the other exemplars best foresee each one's findings."""
    symbols = encoding.symbols(cells)
    probes, fits = np.arange(min(len(cells), PROBES) // 4), []
    if len(probes) < 5:
        return LOYALTIES[1]
    others = np.unique(groups[len(probes) :], return_inverse=True)[1]
    for loyalty in LOYALTIES:
        memory = Memory(encoding, cells[len(probes) :], others, loyalty)
        fits.append(np.logaddexp.reduce(symbols[probes] @ np.log(memory.chances).T, axis=1).sum())
    return LOYALTIES[int(np.argmax(fits))]


def likeness(
    encoding: Encoding, cases: np.ndarray, cells: np.ndarray, places: Sequence[int], sparse: np.ndarray
) -> np.ndarray:
    """For each case, from 0 to 1: the share of these slots on which it agrees. A number agrees by degree."""
    agreed, counted = np.zeros(len(cases)), np.zeros(len(cases))
    for place in places:
        slot, column, cell = encoding.slots[place], cases[:, place], cells[place]
        if sparse[place] or slot.kind == Kind.SET:
            # Lacking the same thing is no likeness, where most things are lacking.
            agreed += (column == 1) & (cell == 1)
            counted += (column == 1) | (cell == 1)
        elif not np.isnan(cell):
            if slot.kind == Kind.NUMBER:
                agreed += np.nan_to_num(np.exp(-np.abs(column.astype(float) - cell) / slot.spread))
            elif slot.kind == Kind.FLAG or cell < len(slot.values):
                agreed += column == cell
            counted += 1
    return agreed / np.maximum(counted, 1)
