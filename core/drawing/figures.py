"""What the Plotly figures share.

A figure is Plotly's plain dictionary form, which costs a click far less than `graph_objects`;
the tests validate each against Plotly's schema. A point's `customdata` is what a click reports.
"""

from typing import Any

import numpy as np

from ..data.features import Feature
from .text import for_plotly, shorten

type Figure = dict[str, Any]
LETTER_WIDTH = 7.6  # pixels, on average


def make_figure(traces: list[dict[str, Any]], description: str, **layout: Any) -> Figure:
    """`description` says what the chart shows, with its main figures, to one who cannot see it."""
    shared = {"showlegend": False, "dragmode": False, "hovermode": "closest"}
    meta = layout.get("meta", {}) | {"description": description}
    return {"data": traces, "layout": shared | layout | {"meta": meta}}


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    named = {"title": {"text": for_plotly(shorten(title, 40)), "standoff": 4}} if title else {}
    return {"fixedrange": True, "zeroline": False, "showgrid": False} | named | options


def named_ticks(places: Any, names: list[str], most: int) -> dict[str, Any]:
    text = [for_plotly(shorten(name, most)) for name in names]
    return {"tickmode": "array", "tickvals": list(places), "ticktext": text}


def feature_ticks(feature: Feature, low: float, high: float) -> dict[str, Any]:
    """Names for the ticks of a feature whose encoded values would mean nothing to a reader."""
    if feature.is_category:
        return named_ticks(range(len(feature.categories)), list(feature.categories), 14)
    if feature.kind != "number":
        unit = next((unit for unit in (86_400, 3_600, 60) if high - low > 4 * unit), 1)
        places = (np.linspace(low, high, 7)[1::2] // unit * unit).tolist()
        return named_ticks(places, [feature.show(place) for place in places], 20)
    return {}


def margins(left: int, right: int, top: int, bottom: int) -> dict[str, int]:
    return {"l": left, "r": right, "t": top, "b": bottom}


def room_for_names(names: list[str], most: int) -> int:
    """Pixels for a column of labels. Plotly's own automargin would draw the chart twice."""
    return 14 + round(LETTER_WIDTH * min(max(map(len, names), default=0), most))
