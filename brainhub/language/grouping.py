"""Groups texts that are about the same thing, by their vectors."""

import numpy as np

_ROWS_AT_ONCE = 1024


def groups(vectors: np.ndarray, *, closeness: float, least: int) -> list[list[int]]:
    """Disjoint groups of at least `least` unit vectors, as indices: largest first, most central member first.

    A group is one vector and those at least `closeness` to it, so a chain of small steps never joins two subjects.
    """
    vectors = np.asarray(vectors, dtype=np.float32)
    if not len(vectors):
        return []
    # One bit a pair, which keeps 20,000 vectors within 50 MB.
    near = np.concatenate(
        [
            np.packbits(vectors[first : first + _ROWS_AT_ONCE] @ vectors.T >= closeness, axis=1)
            for first in range(0, len(vectors), _ROWS_AT_ONCE)
        ]
    )
    neighbours = np.bitwise_count(near).sum(axis=1, dtype=np.int64)
    free = np.ones(len(vectors), dtype=bool)
    found = []
    while free.any():
        centre = int(np.argmax(np.where(free, neighbours, -1)))
        taken = np.unpackbits(near[centre], count=len(vectors)).astype(bool) & free
        taken[centre] = True
        members = np.flatnonzero(taken)
        if len(members) < least:
            break
        free[members] = False
        neighbours -= np.unpackbits(near[members], axis=1, count=len(vectors)).sum(axis=0, dtype=np.int64)
        centrality = vectors[members] @ vectors[members].mean(axis=0)
        found.append(members[np.argsort(-centrality.round(5), kind="stable")].tolist())
    return sorted(found, key=lambda group: -len(group))
