"""Several seeds' figures as one table."""

from collections.abc import Sequence
from math import isfinite
from statistics import mean, stdev

# A figure for each row, and for each column where the row has several.
Figures = dict[str, dict[str, float]]

# Student's t for a 95% interval, by degrees of freedom. Beyond them, the last errs on the wide side.
_T = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)


def table(runs: Sequence[Figures]) -> str:
    columns = list(dict.fromkeys(column for row in runs[0].values() for column in row))
    lines = [["", *columns], ["---"] * (len(columns) + 1)]
    for name, row in runs[0].items():
        cells = (interval([run[name][column] for run in runs]) if column in row else "" for column in columns)
        lines.append([name, *cells])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def interval(values: Sequence[float]) -> str:
    """The mean, and the half-width of its 95% interval where the seeds differ."""
    if not all(map(isfinite, values)):
        return ", ".join(f"{value:.3g}" for value in values)
    digits = 2 if 0 < abs(mean(values)) < 2 else 1
    if len(set(values)) == 1:
        return f"{round(values[0], digits):g}"
    spread = _T[min(len(values) - 1, len(_T)) - 1] * stdev(values) / len(values) ** 0.5
    return f"{mean(values):.{digits}f} ± {spread:.{digits}f}"
