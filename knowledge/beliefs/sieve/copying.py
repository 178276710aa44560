"""Finds sources that copy each other. Min-hashing proposes pairs, so no source is compared with all the others."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import scipy

from knowledge.beliefs.sieve.table import Table, ranks

BINS = 24
FEWEST = 3  # Shared claims. Fewer show nothing.
RESEMBLANCE = 0.2  # Of two sketches, before their sources are compared exactly.
BLOC = 0.25  # Of the voices on its questions.
TWINS = 0.87  # The share of two sources' claims that they must have in common to be suspected.
SAME_MISTAKES = 0.75
FIDELITY = 0.9  # How often a copy repeats a mistake.
_EMPTY = np.iinfo(np.uint64).max


class Likeness:
    def __init__(self, table: Table) -> None:
        self.table, self.sources = table, len(table.ballots.sources)
        self.rank = ranks(table.ballots.sources)
        # A candidate is hashed by who says what, since its number depends on the order of the claims.
        own, whole = np.zeros(table.size, np.uint64), np.zeros(table.questions, np.uint64)
        np.add.at(own, table.candidate, _hashes(table.ballots.sources)[table.source])
        own[table.named] ^= _hashes(table.ballots.values)[table.value[table.named]]
        np.add.at(whole, table.question, _mixed(own))
        self.hash = _mixed(own + whole[table.question])

    def twins(self, claims: np.ndarray) -> np.ndarray:
        """Groups that say nearly the same, be it true or false, and are large enough to carry a vote."""
        table = self.table
        groups = self._groups(*self._pairs(claims, claims, TWINS)[:2])
        group, question = groups[table.source[claims]], table.question[table.candidate[claims]]
        grouped = (np.bincount(groups) > 1)[group]
        turnout = np.bincount(table.question[table.candidate], minlength=table.questions)
        meetings, attending = np.unique(group[grouped] * table.questions + question[grouped], return_counts=True)
        group, question = np.divmod(meetings, table.questions)
        present, beside = (np.bincount(group, each, self.sources) for each in (attending, turnout[question]))
        # A few who agree among many who guess are more likely to be the ones who know.
        large = (present >= BLOC * beside)[groups]
        return np.unique(np.where(large, groups, self.sources + np.arange(self.sources)), return_inverse=True)[1]

    def copies(self, claims: np.ndarray, mistaken: np.ndarray, rivals: int) -> np.ndarray:
        """Groups of sources that share more mistakes than chance explains."""
        # Between two labels there is only one way to be wrong, so a common bias is enough to share many mistakes.
        first, second, shared, unshared = self._pairs(claims & mistaken, claims, SAME_MISTAKES if rivals > 1 else TWINS)
        made, wrong = (np.bincount(self.table.source, each, self.sources) for each in (claims, claims & mistaken))
        chance = np.clip(wrong[first] / made[first], 0.1, 0.5) / rivals
        evidence = shared * np.log(FIDELITY / chance) + unshared * np.log((1 - FIDELITY) / (1 - chance))
        sure = evidence > np.log(max(self.sources, 1)) + 1
        return self._groups(first[sure], second[sure])

    def _pairs(self, telling: np.ndarray, claims: np.ndarray, least: float) -> tuple[np.ndarray, ...]:
        """Pairs that share at least that much of their `telling` claims, on the questions that both answered.

        With them come how many they share, and how many each has to itself on average.
        """
        table = self.table
        source, candidate = table.source[telling], table.candidate[telling]
        count = np.bincount(source, minlength=self.sources)
        sketch = np.full(self.sources * BINS, _EMPTY, np.uint64)
        np.minimum.at(sketch, source * BINS + (self.hash % BINS).astype(np.intp)[candidate], self.hash[candidate])
        members = np.lexsort((self.rank, -count))[: np.count_nonzero(count >= FEWEST)]
        first, second = (members[each] for each in _closest(sketch.reshape(-1, BINS)[members]))
        if not len(first):
            return first, second, np.zeros(0), np.zeros(0)
        wanted = claims & np.isin(table.source, np.r_[first, second])
        source, candidate, marked = table.source[wanted], table.candidate[wanted], telling[wanted]
        said = scipy.sparse.csr_array((marked * 1.0, (source, candidate)), (self.sources, table.size))
        places, shape = (source, table.question[candidate]), (self.sources, table.questions)
        asked, told = (
            scipy.sparse.csr_array((np.ones_like(marked), places), shape),
            scipy.sparse.csr_array((marked * 1.0, places), shape),
        )
        shared = said[first].multiply(said[second]).sum(axis=1)
        each = told[np.r_[first, second]].multiply(asked[np.r_[second, first]]).sum(axis=1).reshape(2, -1).mean(axis=0)
        alike = (shared >= FEWEST) & (shared >= least * each)
        return first[alike], second[alike], shared[alike], (each - shared)[alike]

    def _groups(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        if not len(first):
            return np.arange(self.sources)
        links = scipy.sparse.coo_array((np.ones(len(first)), (first, second)), (self.sources, self.sources))
        return scipy.sparse.csgraph.connected_components(links, directed=False)[1]


def _closest(sketch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sketch, the most similar of the earlier ones with which it shares a bucket."""
    rows, filled = len(sketch), sketch != _EMPTY
    bands = _mixed(sketch) + np.roll(sketch, 1, axis=1)
    keys = np.column_stack([bands, bands.sum(axis=1)]).T
    order = np.argsort(keys, axis=1, kind="stable")
    keys = np.take_along_axis(keys, order, axis=1)
    band, place = np.nonzero((keys[:, 1:] == keys[:, :-1]) & (keys[:, 1:] != _mixed(np.array([_EMPTY])) + _EMPTY))
    first, second = np.divmod(np.unique(order[band, place + 1] * rows + order[band, place]), max(rows, 1))
    same = ((sketch[first] == sketch[second]) & filled[first]).sum(axis=1)
    similarity = same / (filled[first] | filled[second]).sum(axis=1)
    best = np.lexsort((-similarity, first))
    best = best[np.unique(first[best], return_index=True)[1]]
    best = best[similarity[best] >= RESEMBLANCE]
    return first[best], second[best]


def _hashes(names: Sequence[str]) -> np.ndarray:
    return _mixed(np.array([crc32(name.encode(errors="replace")) for name in names], dtype=np.uint64))


def _mixed(numbers: np.ndarray) -> np.ndarray:
    for odd in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9):
        numbers = numbers * np.uint64(odd)
        numbers ^= numbers >> np.uint64(31)
    return numbers
