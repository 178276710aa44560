"""Numbers with units, as people write them."""

import math


def read_number(text: str, unit: str = "") -> float | None:
    """The one quantity that a text consists of, in the given unit. None if it is anything else."""
    try:
        number = float(text.removesuffix(unit))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
