"""Which concept of one map answers to which of the other."""

import numpy as np
import scipy

from creativity.alignment.sides import side_of, unit
from creativity.shapes import Alignment, Encode, Map, Pairing


def align(a: Map, b: Map, encode: Encode, *, complete: bool = False) -> Alignment:
    """The best one-to-one mapping, best pair first. Unless `complete`, poor pairs are left out."""
    if not (a.concepts and b.concepts):
        return Alignment((), 0.0, 0.0, 0.0)
    left, right = side_of(a, encode), side_of(b, encode)
    roles = [unit(np.concatenate([side.links.sum(1), side.links.sum(2)]).T) for side in (left, right)]
    meaning, role = left.meanings @ right.meanings.T, roles[0] @ roles[1].T
    fit = 0.7 * meaning + 0.3 * role
    rows, columns = scipy.optimize.linear_sum_assignment(fit, maximize=True)
    pairs = [
        Pairing(left.concepts[i].name, right.concepts[j].name, float(np.clip(fit[i, j], 0, 1)))
        for i, j in zip(rows, columns, strict=True)
        if complete or fit[i, j] > 0.25
    ]
    parts = fit[rows, columns].mean(), meaning[rows, columns].mean(), left.topic @ right.topic
    return Alignment(tuple(sorted(pairs, key=lambda pair: -pair.score)), *np.clip(parts, 0, 1).tolist())
