"""How far two aligned maps overlap: in structure, in what their parts do, and as wholes."""

import numpy as np

from creativity.alignment import cues
from creativity.alignment.sides import Side, unit
from creativity.shapes import Kind

DOINGS = [index for index, kind in enumerate(Kind) if kind not in (Kind.IS_A, Kind.PART_OF)]

# What each measure reads for a usual unrelated pair, a usual true analogy and a near copy...
STRUCTURAL = (0.02, 0.13, 0.65)
FUNCTIONAL = (0.17, 0.33, 0.85)
ABSTRACT = (0.18, 0.36, 0.90)
WORKS = (0.15, 0.32, 1.0)
# ...and the overlaps that stand for these, on either side of the band and in it.
OVERLAPS = (0.18, 0.48, 0.90)


def overlaps(left: Side, right: Side, rows: np.ndarray, columns: np.ndarray) -> tuple[float, float, float]:
    """Structural, functional and abstract, where the concepts in `rows` answer to those in `columns`."""
    return (
        scaled(_structure(left, right, rows, columns), STRUCTURAL),
        max(scaled(_function(left, right, rows, columns), FUNCTIONAL), scaled(_works(left, right), WORKS)),
        scaled(_abstraction(left, right, rows, columns), ABSTRACT),
    )


def scaled(measure: float, marks: tuple[float, float, float]) -> float:
    """The measure as an overlap from 0 to 1, by straight lines between the marks."""
    unrelated, analogous, _ = marks
    floor = unrelated - (analogous - unrelated) * OVERLAPS[0] / (OVERLAPS[1] - OVERLAPS[0])
    return round(float(np.interp(measure, (floor, *marks, 1), (0, *OVERLAPS, 1))), 4)


def gist(side: Side) -> np.ndarray:
    """What the map is about as a whole."""
    return unit(side.phrases.sum(axis=0)) if side.concepts else side.topic


def _structure(left: Side, right: Side, rows: np.ndarray, columns: np.ndarray) -> float:
    """Whether each concept stands among its fellows as its counterpart does, and keeps its relations."""
    if len(rows) == 1:
        return float(left.phrases[rows[0]] @ right.phrases[columns[0]]) ** 3  # Alone, only sameness counts.
    standing = ((cues.phrases(left, right) + cues.names(left, right)) / 2)[rows, columns].mean()
    # The more concepts there are to choose from, the better the best of them fits by luck.
    luck = 0.06 * np.sqrt(np.log(max(len(left.concepts), len(right.concepts))))
    beyond_luck = (standing - luck) / (1 - luck)
    kept = (left.links[:, rows][:, :, rows] * right.links[:, columns][:, :, columns]).sum()
    share = kept / (np.sqrt(left.links.sum() * right.links.sum()) + 3)  # One relation of one proves little.
    return float(beyond_luck + (1 - beyond_luck) * 0.25 * share)


def _function(left: Side, right: Side, rows: np.ndarray, columns: np.ndarray) -> float:
    """Whether counterparts do the same: by their purposes where both have one, and by their sense in their system."""
    senses = (left.phrases[rows] * right.phrases[columns]).sum(axis=1)
    purposes = cues.purposes(left, right)[rows, columns]
    return float(np.where(purposes != 0, (senses + purposes) / 2, senses).mean())


def _works(left: Side, right: Side) -> float:
    """Whether both do a like thing to a like thing, however unlike the rest of them is."""
    ours, theirs = (side.links[DOINGS].max(axis=1) for side in (left, right))
    best = ((ours.T @ theirs > 0) * (left.names @ right.names.T)).max(axis=1)
    return float(np.sort(best)[-2:].mean())


def _abstraction(left: Side, right: Side, rows: np.ndarray, columns: np.ndarray) -> float:
    """Whether the two wholes are of a kind, and counterparts are equally abstract."""
    ours, theirs = (np.array([concept.level for concept in side.concepts]) for side in (left, right))
    return float(gist(left) @ gist(right) * (1 - abs(ours[rows] - theirs[columns]).mean() / 16))
