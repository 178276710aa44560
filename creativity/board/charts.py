"""Maps and collisions as plotly figures. Concepts stand in rows, so that no two names ever overlap."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np
import plotly

from brainhub.web.charts import plain
from creativity.board.wording import KINDS
from creativity.shapes import Kind, Map, Pairing, Relation

MAX_CONCEPTS = 30
MAX_ROWS = 18
MAX_LABEL = 24
LINES = {
    Kind.CAUSES: ("series-3", "solid"),
    Kind.PREVENTS: ("series-4", "solid"),
    Kind.USED_FOR: ("series-2", "solid"),
    Kind.NEEDS: ("series-6", "solid"),
    Kind.CONTROLS: ("series-5", "solid"),
    Kind.SIGNALS: ("series-3", "dot"),
    Kind.CARRIES: ("series-2", "dot"),
    Kind.PART_OF: ("line-control", "solid"),
    Kind.IS_A: ("line-control", "dot"),
}
HIDDEN = {"visible": False, "fixedrange": True}

Point = tuple[float, float]
Curve = tuple[Relation, np.ndarray]


def graph_chart(map: Map) -> str:
    """The most important concepts round a ring, and their relations across it. For an element of class `graph`."""
    names = _neighbours_together([concept.name for concept in map.concepts[:MAX_CONCEPTS]], map.relations)
    half = math.ceil(len(names) / 2)
    left, right = _half_ring(names[:half], side=-1), _half_ring(names[half:], side=1)
    places = left | right
    curves = _curves(map, places, bend=lambda a, b: ((a[0] + b[0]) / 5, (a[1] + b[1]) / 2.5))
    traces = [*_arrows(curves), _dots(map, left, "middle left"), _dots(map, right, "middle right")]
    return _figure(traces, xaxis={**HIDDEN, "range": [-2.3, 2.3]}, yaxis={**HIDDEN, "range": [-1, 1]})


def pair_chart(target: Map, source: Map, pairs: Sequence[Pairing]) -> str:
    """Two graphs side by side, with each mapped pair of concepts in one row."""
    pairs = sorted(pairs, key=lambda pair: -pair.score)[:MAX_ROWS]
    columns = [
        _with_neighbours([pair.a for pair in pairs], target),
        _with_neighbours([pair.b for pair in pairs], source),
    ]
    rows = max(*map(len, columns), 1)
    left, right = (
        {name: (side, -row) for row, name in enumerate(names)} for side, names in zip((-1, 1), columns, strict=True)
    )

    def outwards(a: Point, b: Point) -> Point:
        return a[0] * (1.2 + 1.3 * abs(a[1] - b[1]) / rows), (a[1] + b[1]) / 2

    traces = [
        _across(len(pairs), reach=1, colour="accent-soft", width=18),
        _across(len(pairs), reach=0.14, colour="accent", width=1.5),
        *_arrows(_curves(target, left, bend=outwards) + _curves(source, right, bend=outwards)),
        _dots(target, left, "middle right", mapped=len(pairs)),
        _dots(source, right, "middle left", mapped=len(pairs)),
    ]
    return _figure(traces, xaxis={**HIDDEN, "range": [-1.8, 1.8]}, yaxis={**HIDDEN, "range": [0.4 - rows, 0.6]})


def heat_chart(paths: Sequence[str], cells: Mapping[tuple[str, str], tuple[float, str]]) -> str:
    """Domains against domains. `cells` has a collision and a link for each pair that has been aligned."""
    grid = [[cells.get((row, column), (None, None)) for column in paths] for row in paths]
    places = list(range(1, len(paths) + 1))
    trace = plotly.graph_objects.Heatmap(
        x=places,
        y=places,
        z=[[score for score, _ in row] for row in grid],
        customdata=[[link for _, link in row] for row in grid],
        hovertext=[[plain(f"{row} × {column}") for column in paths] for row in paths],
        hovertemplate="%{hovertext}<br>%{z:.2f}<extra></extra>",
        hoverongaps=False,
        texttemplate="%{z:.2f}" if len(paths) <= MAX_ROWS else None,
        zmin=0,
        zmax=1,
        # Strongest in the middle, since ideas come from pairs that are neither far nor near.
        colorscale=[[0, "var(--accent-soft)"], [0.5, "var(--accent-solid)"], [1, "var(--warning-soft)"]],
        colorbar={"thickness": 8, "outlinewidth": 0, "tickvals": [0, 0.3, 0.5, 0.7, 1]},
        xgap=3,
        ygap=3,
    )
    axis = {"tickvals": places, "ticktext": [_label(path) for path in paths], "tickcolor": "var(--surface)"}
    axis |= {"fixedrange": True, "automargin": True, "showgrid": False, "zeroline": False}
    return _figure([trace], xaxis={**axis, "side": "top"}, yaxis={**axis, "autorange": "reversed"})


def _neighbours_together(names: Sequence[str], relations: Sequence[Relation]) -> list[str]:
    """Depth first, which keeps most relations short."""
    ordered: list[str] = []
    waiting = list(reversed(names))
    while waiting:
        if (name := waiting.pop()) in names and name not in ordered:
            ordered.append(name)
            waiting += _neighbours([name], relations)
    return ordered


def _neighbours(names: Sequence[str], relations: Sequence[Relation]) -> list[str]:
    ends = [(each.subject, each.object) for each in relations]
    return [far for a, b in ends for near, far in ((a, b), (b, a)) if near in names]


def _with_neighbours(names: Sequence[str], map: Map) -> list[str]:
    others = [*_neighbours(names, map.relations), *(concept.name for concept in map.concepts)]
    return list(dict.fromkeys([*names, *others]))[:MAX_ROWS]


def _half_ring(names: Sequence[str], *, side: int) -> dict[str, Point]:
    heights = [side * ((2 * row + 1) / len(names) - 1) for row in range(len(names))]
    return {name: (side * (0.15 + 0.85 * math.sqrt(1 - y * y)), y) for name, y in zip(names, heights, strict=True)}


def _curves(map: Map, places: Mapping[str, Point], *, bend: Callable[[Point, Point], Point]) -> list[Curve]:
    steps = np.linspace(0, 1, 17)[:, None]
    curves = []
    for relation in map.relations:
        if (a := places.get(relation.subject)) and (b := places.get(relation.object)):
            points = (1 - steps) ** 2 * a + 2 * steps * (1 - steps) * bend(a, b) + steps**2 * b
            curves.append((relation, points.round(3)))
    return curves


def _across(rows: int, *, reach: float, colour: str, width: float) -> Any:
    return plotly.graph_objects.Scatter(
        x=[-reach, reach, None] * rows,
        y=[y for row in range(rows) for y in (-row, -row, None)],
        mode="lines",
        line={"color": f"var(--{colour})", "width": width},
        hoverinfo="skip",
        showlegend=False,
    )


def _arrows(curves: Sequence[Curve]) -> list[Any]:
    """A trace for each kind of relation, with an arrowhead part of the way along each curve."""
    traces = []
    for kind, (colour, dash) in LINES.items():
        rows: list[tuple] = [
            (x, y, size, plain(f"{relation.subject} {KINDS[kind]} {relation.object}"))
            for relation, points in curves
            if relation.kind == kind
            for (x, y), size in zip([*points.tolist(), (None, None)], chain([0] * 11, [9], repeat(0)), strict=False)
        ]
        if rows:
            xs, ys, sizes, texts = zip(*rows, strict=True)
            marker = {"symbol": "arrow", "angleref": "previous", "size": sizes, "opacity": 1, "line": {"width": 0}}
            traces.append(
                plotly.graph_objects.Scatter(
                    name=str(KINDS[kind]),
                    x=xs,
                    y=ys,
                    mode="lines+markers",
                    line={"color": f"var(--{colour})", "dash": dash, "width": 1.3, "shape": "spline"},
                    marker=marker,
                    hovertext=texts,
                    hoverinfo="text",
                )
            )
    return traces


def _dots(map: Map, places: Mapping[str, Point], position: str, *, mapped: int = MAX_CONCEPTS) -> Any:
    purposes = {concept.name: concept.purpose for concept in map.concepts}
    return plotly.graph_objects.Scatter(
        x=[x for x, _ in places.values()],
        y=[y for _, y in places.values()],
        mode="markers+text",
        text=[f" {_label(name)} " for name in places],
        textposition=position,
        textfont={"color": ["var(--text)" if row < mapped else "var(--muted)" for row in range(len(places))]},
        marker={
            "size": 9,
            "color": ["var(--accent)" if row < mapped else "var(--line-control)" for row in range(len(places))],
        },
        hovertext=["<br>".join(plain(part) for part in (name, purposes.get(name)) if part) for name in places],
        hoverinfo="text",
        cliponaxis=False,
        showlegend=False,
    )


def _label(name: str) -> str:
    return plain(name if len(name) <= MAX_LABEL else name[: MAX_LABEL - 1] + "…")


def _figure(traces: Sequence[Any], **axes: dict[str, Any]) -> str:
    layout = plotly.graph_objects.Layout(
        dragmode=False,
        font={"family": "var(--font)", "size": 12, "color": "var(--muted)"},
        hovermode="closest",
        hoverlabel={"bgcolor": "var(--raised)", "bordercolor": "var(--line-strong)", "font": {"color": "var(--text)"}},
        legend={"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"},
        margin={"l": 0, "r": 0, "t": 8, "b": 8},
        paper_bgcolor="var(--surface)",
        plot_bgcolor="var(--surface)",
        **axes,
    )
    return json.dumps({"data": [trace.to_plotly_json() for trace in traces], "layout": layout.to_plotly_json()})
