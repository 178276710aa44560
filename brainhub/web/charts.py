"""Plotly figures as JSON for `static/js/charts.js`, which swaps each `var(--token)` for the theme's colour."""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files

from plotly import graph_objects as go

MAX_TICKS = 6


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: Sequence[int]
    colour: str  # A token's name, such as "series-1".
    links: Sequence[str] = ()  # Where a click on each value leads.


def plain(text: object) -> str:
    """Plotly reads labels as a kind of HTML, and does not decode quotes."""
    return html.escape(str(text), quote=False)


def daily_chart(days: Sequence[date], series: Sequence[Series]) -> str:
    """Counts by day, as stacked bars."""
    dates = [day.isoformat() for day in days]
    traces = [
        go.Bar(
            name=plain(each.name),
            x=dates,
            y=list(each.values),
            customdata=list(each.links),
            marker={"color": f"var(--{each.colour})", "line": {"width": 0}, "opacity": 0.85},
        )
        for each in series
    ]
    highest = max(map(sum, zip(*(each.values for each in series), strict=True)), default=0)
    axis = {"fixedrange": True, "automargin": True, "zeroline": False, "ticklabelstandoff": 6}
    layout = go.Layout(
        barmode="stack",
        bargap=0.35,
        dragmode=False,
        font={"family": "var(--font)", "size": 12, "color": "var(--muted)"},
        hovermode="x unified",
        hoverlabel={"bgcolor": "var(--raised)", "bordercolor": "var(--line-strong)", "font": {"color": "var(--text)"}},
        legend={
            "orientation": "h",
            "traceorder": "normal",
            "x": 0,
            "y": 1.03,
            "yanchor": "bottom",
        },
        margin={"l": 0, "r": 16, "t": 8, "b": 0},
        paper_bgcolor="var(--surface)",
        plot_bgcolor="var(--surface)",
        showlegend=True,
        # Dates are all figures, which read the same in every language.
        xaxis={**axis, "showgrid": False, "nticks": MAX_TICKS, "tickformat": "%m-%d", "hoverformat": "%Y-%m-%d"},
        yaxis={**axis, "gridcolor": "var(--line)", "nticks": MAX_TICKS, "rangemode": "tozero", "tickformat": ",d"},
    )
    if highest < MAX_TICKS:
        layout.yaxis.dtick = 1  # Otherwise small counts get ticks between whole numbers.
    return json.dumps({"data": [trace.to_plotly_json() for trace in traces], "layout": layout.to_plotly_json()})


@cache
def map_styles_id() -> str:
    """plotly.js adds inline styles for maps, against our policy, unless the page has an element with this id."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    found = re.search(r'createElement\("style"\);\w+\.id="(\w+)"', script)
    return found[1] if found else ""
