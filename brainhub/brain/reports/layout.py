"""Where the avatars stand on the map, in per cent of its width and height."""

import math
from dataclasses import dataclass

ONE_RING = 16
PER_RING = 40


@dataclass(frozen=True, slots=True)
class Place:
    x: float
    y: float


def places(count: int) -> list[Place]:
    """Clockwise, so that neighbours in the list are neighbours on the map. A crowd stands in several rings."""
    if count <= ONE_RING:
        start = -math.pi if count <= 2 else -math.pi / 2
        return [_place(start + math.tau * index / count, 38, 36) for index in range(count)]
    rings = 1 if count <= PER_RING else 2 if count <= 64 else 4
    radii = [46 - 7.5 * (index % rings) for index in range(count)]
    return [_place(math.tau * index / count - math.pi / 2, radius, radius) for index, radius in enumerate(radii)]


def _place(angle: float, width: float, height: float) -> Place:
    return Place(round(50 + width * math.cos(angle), 2), round(50 + height * math.sin(angle), 2))
