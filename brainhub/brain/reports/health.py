"""How healthy a layer is. Pure: `measures` counts, and docs/brain-operating.md gives the formula."""

from collections.abc import Iterable
from dataclasses import dataclass

WEIGHTS = {"coverage": 0.2, "accuracy": 0.4, "freshness": 0.2, "conflict": 0.2}
GOOD, FAIR = 0.8, 0.6


@dataclass(frozen=True, slots=True)
class Share:
    part: int = 0
    whole: int = 0

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @property
    def rest(self) -> int:
        return self.whole - self.part


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    share: Share

    @property
    def merit(self) -> float | None:
        """From 0 to 1, where more is always better."""
        value = self.share.value
        return 1 - value if value is not None and self.name == "conflict" else value


@dataclass(frozen=True, slots=True)
class Health:
    layer: str
    insights: int
    measures: tuple[Measure, ...]
    score: float | None


def layer_health(
    layer: str, *, insights: int, coverage: Share, accuracy: Share, freshness: Share, conflict: Share
) -> Health:
    """The weighted mean of what was measured. What was not measured neither helps nor harms."""
    measures = tuple(map(Measure, WEIGHTS, (coverage, accuracy, freshness, conflict)))
    score = _mean((measure.merit, WEIGHTS[measure.name]) for measure in measures) if insights else None
    return Health(layer, insights, measures, score)


def overall_health(layers: Iterable[Health]) -> float | None:
    """Each layer counts by the insights that it holds."""
    return _mean((health.score, health.insights) for health in layers)


def grade(merit: float | None) -> str:
    """The name of a tone."""
    if merit is None:
        return "neutral"
    return "good" if merit >= GOOD else "warning" if merit >= FAIR else "bad"


def _mean(weighted: Iterable[tuple[float | None, float]]) -> float | None:
    known = [(value, weight) for value, weight in weighted if value is not None]
    total = sum(weight for _, weight in known)
    return round(sum(value * weight for value, weight in known) / total, 4) if total else None
