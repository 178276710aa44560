"""Which domains are worth aligning, judged from one small vector each."""

import numpy as np

from creativity.alignment.overlaps import ABSTRACT, gist, scaled
from creativity.alignment.sides import side_of
from creativity.shapes import Encode, Map

_DOUBT = 0.15  # About how far a collision guessed from two signatures strays from the real one.


def signature(map: Map, encode: Encode) -> np.ndarray:
    """The map in one float32 vector of the encoder's size."""
    return gist(side_of(map, encode)).astype(np.float32)


def promise(
    problem_vector: np.ndarray, own_signature: np.ndarray, signatures: np.ndarray, band: tuple[float, float]
) -> np.ndarray:
    """From 0 to 1 for each row of `signatures`: high if it is likely to fall in the band and bears on the problem."""
    signatures = np.reshape(signatures, (-1, len(own_signature)))
    guesses = np.array([scaled(nearness, ABSTRACT) for nearness in signatures @ own_signature])
    low, high = band
    within = (np.tanh((guesses - low) / _DOUBT) - np.tanh((guesses - high) / _DOUBT)) / 2
    return within * (1 + (signatures @ problem_vector).clip(-1, 1)) / 2
