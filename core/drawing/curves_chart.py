"""Gini, entropy and error side by side."""

from typing import Any

from ..explain.growth.impurity_curves import Curves, Points
from .figures import Figure, axis, make_figure, margins
from .palette import ACCENT, NEUTRAL

DASHES = {"entropy": "solid", "Gini": "solid", "error": "dash"}
NAME_AT = {"entropy": (0.5, 1.06), "Gini": (0.5, 0.56), "error": (0.5, 0.33)}


def curves_chart(curves: Curves) -> Figure:
    """The measure that the tree uses stands out, and carries the branches."""
    share, traces = curves.node.shares[0], []
    for name, dash in DASHES.items():
        is_used = name == curves.in_use
        line = {"color": ACCENT if is_used else NEUTRAL, "width": 2 + 1.5 * is_used, "dash": dash}
        traces.append(_trace(curves.curves, name, "lines") | {"line": line})
    if curves.branches.shares:
        rings = {"symbol": "circle-open", "size": 13, "line": {"width": 2.5}}
        chord = {"line": {"width": 2, "dash": "dot"}, "marker": rings}
        traces.append(_trace(curves.branches, curves.in_use, "lines+markers") | chord)
    heights = [at_node[0] for at_node in curves.node.heights.values()]
    plain = {"type": "scatter", "hoverinfo": "skip"}
    node = {"x": [share] * 4, "y": [*heights, 0], "mode": "lines+markers", "line": {"width": 1}}
    traces.append(plain | node | {"marker": {"size": [13, 13, 13, 0], "opacity": 1}})
    x, y = zip(*NAME_AT.values(), strict=True)
    traces.append(plain | {"mode": "text", "x": list(x), "y": list(y), "text": list(NAME_AT)})
    return make_figure(
        traces,
        f"Entropy, Gini and error against the share of {curves.class_name}. {curves.note}",
        margin=margins(50, 14, 4, 42),
        xaxis=axis(f"share of {curves.class_name}", range=[-0.03, 1.03], tickformat=".0%"),
        yaxis=axis("impurity", range=[-0.04, 1.12], showgrid=True, dtick=0.25),
    )


def _trace(points: Points, name: str, mode: str) -> dict[str, Any]:
    hover = f"{name} %{{y:.3f}} at %{{x:.0%}}<extra></extra>"
    place = {"x": points.shares, "y": points.heights[name]}
    return {"type": "scatter", "mode": mode, "hovertemplate": hover} | place
