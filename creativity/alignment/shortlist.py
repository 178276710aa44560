"""Which domains are worth aligning, judged from one small vector each."""

import numpy as np

from creativity.alignment.sides import side_of, unit
from creativity.shapes import Encode, Map


def signature(map: Map, encode: Encode) -> np.ndarray:
    """The map in one float32 vector, whose size depends on the encoder alone."""
    side = side_of(map, encode)
    return unit(side.topic + side.meanings.sum(0)).astype(np.float32)


def promise(
    problem_vector: np.ndarray, own_signature: np.ndarray, signatures: np.ndarray, band: tuple[float, float]
) -> np.ndarray:
    """A score from 0 to 1 for each row of `signatures`: the higher, the more it is worth aligning."""
    signatures = np.reshape(signatures, (-1, len(own_signature)))
    nearness = signatures @ own_signature
    return (1 - abs(nearness - sum(band) / 2).clip(0, 1)) * (1 + signatures @ problem_vector) / 2
