"""Plotly figures as JSON for `static/js/charts.js`, which swaps each `var(--token)` for the theme's colour."""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from typing import Any

import plotly  # Its parts load on first use, as SciPy's do.

MAX_TICKS = 6


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: Sequence[float | None]
    colour: str  # A token's name, such as "series-1".
    links: Sequence[str] = ()  # Where a click on each value leads.


@dataclass(frozen=True, slots=True)
class Course:
    name: str
    points: Sequence[tuple[datetime, float]]  # Each value holds until the next.
    colour: str


def plain(text: object) -> str:
    """Plotly reads labels as a kind of HTML, and does not decode quotes."""
    return html.escape(str(text), quote=False)


def daily_chart(days: Sequence[date], series: Sequence[Series]) -> str:
    """Counts by day, as stacked bars."""
    dates = [day.isoformat() for day in days]
    traces = [
        plotly.graph_objects.Bar(
            name=plain(each.name),
            x=dates,
            y=list(each.values),
            customdata=list(each.links),
            marker={"color": f"var(--{each.colour})", "line": {"width": 0}, "opacity": 0.85},
        )
        for each in series
    ]
    highest = max(map(sum, zip(*(each.values for each in series), strict=True)), default=0)
    layout = _layout(
        # Dates are all figures, which read the same in every language.
        x={"tickformat": "%m-%d", "hoverformat": "%Y-%m-%d"},
        # Otherwise small counts get ticks between whole numbers.
        y={"rangemode": "tozero", "tickformat": ",d", **({"dtick": 1} if highest < MAX_TICKS else {})},
    )
    return _figure(traces, layout.update(barmode="stack", bargap=0.35))


def share_chart(counts: Sequence[int], series: Sequence[Series], *, counted: str) -> str:
    """Shares from 0 to 1 against a count, as lines."""
    traces = [
        plotly.graph_objects.Scatter(
            name=plain(each.name),
            x=list(counts),
            y=list(each.values),
            mode="lines+markers",
            line={"color": f"var(--{each.colour})"},
        )
        for each in series
    ]
    x = {"title": {"text": plain(counted)}, "type": "category"}
    return _figure(traces, _layout(x=x, y={"range": [0, 1.03], "tickformat": ".0%"}))


def time_chart(courses: Sequence[Course]) -> str:
    """Shares from 0 to 1 over time, as steps."""
    traces = [
        plotly.graph_objects.Scatter(
            name=plain(each.name),
            x=[moment.isoformat() for moment, _ in each.points],
            y=[share for _, share in each.points],
            mode="lines+markers",
            line={"color": f"var(--{each.colour})", "shape": "hv"},
            marker={"size": 4},
        )
        for each in courses
    ]
    minute, day = 60_000, 86_400_000
    formats = [
        {"dtickrange": [None, minute - 1], "value": "%H:%M:%S"},
        {"dtickrange": [minute, day - 1], "value": "%m-%d %H:%M"},
        {"dtickrange": [day, None], "value": "%Y-%m-%d"},
    ]
    x = {"type": "date", "tickformatstops": formats, "hoverformat": "%Y-%m-%d %H:%M UTC"}
    return _figure(traces, _layout(x=x, y={"range": [0, 1.03], "tickformat": ".0%"}))


def _layout(*, x: dict[str, Any], y: dict[str, Any]) -> "plotly.graph_objects.Layout":
    axis = {"fixedrange": True, "automargin": True, "zeroline": False, "ticklabelstandoff": 6, "nticks": MAX_TICKS}
    return plotly.graph_objects.Layout(
        dragmode=False,
        font={"family": "var(--font)", "size": 12, "color": "var(--muted)"},
        hovermode="x unified",
        hoverlabel={"bgcolor": "var(--raised)", "bordercolor": "var(--line-strong)", "font": {"color": "var(--text)"}},
        legend={"orientation": "h", "traceorder": "normal", "x": 0, "y": 1.03, "yanchor": "bottom"},
        margin={"l": 0, "r": 16, "t": 8, "b": 0},
        paper_bgcolor="var(--surface)",
        plot_bgcolor="var(--surface)",
        showlegend=True,
        xaxis={**axis, "showgrid": False, **x},
        yaxis={**axis, "gridcolor": "var(--line)", **y},
    )


def _figure(traces: Sequence[Any], layout: "plotly.graph_objects.Layout") -> str:
    return json.dumps({"data": [trace.to_plotly_json() for trace in traces], "layout": layout.to_plotly_json()})


@cache
def map_styles_id() -> str:
    """plotly.js adds inline styles for maps, against our policy, unless the page has an element with this id."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    found = re.search(r'createElement\("style"\);\w+\.id="(\w+)"', script)
    return found[1] if found else ""
