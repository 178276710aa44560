"""A version's measures, laid out for its page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any

from django.utils.translation import gettext as _

from avatars.expertise.models import Training
from brainhub.web.charts import Series, share_chart

SHADES = 4


@dataclass(frozen=True, slots=True)
class Cell:
    concluded: str
    count: int
    right: bool
    shade: int  # From 0 to SHADES, by its share of its row.


@dataclass(frozen=True, slots=True)
class Figures:
    name: str
    accuracy: Mapping[str, float | None]
    curve: list[dict[str, Any]]
    chart: str
    confusion: list[tuple[str, list[Cell]]]


def figures_of(training: Training) -> Iterator[Figures]:
    for outcome in (training.measures or {}).get("outcomes", ()):
        curve, confusion = outcome["curve"], outcome["confusion"]
        rows = _rows(confusion["labels"], confusion["counts"]) if confusion else []
        yield Figures(outcome["name"], outcome["accuracy"], curve, _chart(curve) if len(curve) > 1 else "", rows)


def _chart(curve: list[dict[str, Any]]) -> str:
    ways = (("both", _("Rules and cases"), "series-1"), ("cases", _("Cases alone"), "series-3"))
    series = [Series(name, [point["accuracy"][way] for point in curve], colour) for way, name, colour in ways]
    measured = [each for each in series if any(value is not None for value in each.values)]
    return share_chart([point["cases"] for point in curve], measured, counted=_("Cases learned from"))


def _rows(labels: list[str], counts: list[list[int]]) -> list[tuple[str, list[Cell]]]:
    return [
        (
            true,
            [
                Cell(concluded, count, concluded == true, ceil(SHADES * count / (sum(row) or 1)))
                for concluded, count in zip(labels, row, strict=True)
            ],
        )
        for true, row in zip(labels, counts, strict=True)
    ]
