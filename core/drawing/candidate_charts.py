"""Charts of the candidate splits at a node."""

import math
from typing import Any

import numpy as np

from ..data.features import Feature
from ..explain.growth.overview import Overview
from ..explain.growth.profiles import Bars, Entry
from ..explain.wording import count, figure, series
from .figures import (
    LETTER_WIDTH,
    Figure,
    axis,
    feature_ticks,
    make_figure,
    margins,
    named_ticks,
    room_for_names,
)
from .palette import ACCENT, NEUTRAL, NUMBER, class_colour, faded
from .text import for_plotly, shorten

NARROWEST = 370  # pixels for a chart, on a phone
ROW_HEIGHT = 22
MOST_MARKERS = 30
MOST_DESCRIBED = 8
_GAINS: dict[str, Any] = {"type": "scatter", "mode": "lines", "yaxis": "y2"}
MARK_TEXT = {
    "winner": "★ winner",
    "best": "best",
    "tie": "= tie",
    "blocked": "✕ blocked",
    "undrawn": "not drawn",
    "low gain": "✕ gain under average",
    "penalty": "✕ no gain after penalty",
    "none": "cannot split",
    "": "",
}
MARK_SYMBOL = {"winner": "star", "best": "star-open", "tie": "diamond", "blocked": "x-thin-open"}
MARK_COLOUR = {"winner": ACCENT, "best": faded(ACCENT, 0.7), "tie": faded(ACCENT, 0.5)}


def entry_text(entry: Entry) -> str:
    return f"{entry.score}  {MARK_TEXT[entry.mark]}".strip()


def ranking_chart(
    entries: list[Entry], chosen: int, longest_name: int = 20, is_choice: bool = False
) -> Figure:
    """A bar for each feature, or for each grouping of one. As a choice, its rows take a click."""
    places, names = list(range(len(entries))), [entry.name for entry in entries]
    left = room_for_names(names, longest_name)
    reach = max(_reach(entry, NARROWEST - left) for entry in entries) or 1
    rows = {"type": "bar", "orientation": "h", "y": places}
    keys = [entry.key for entry in entries]
    labels = [f"{shorten(entry.name, 80)}: {entry_text(entry)}" for entry in entries]
    choices = {"values": keys, "labels": labels, "at": keys.index(chosen) if chosen in keys else -1}
    backdrop = rows | {
        "x": [reach] * len(entries),
        "width": 1,
        "marker": {"color": [faded(ACCENT, 0.14 * (e.key == chosen)) for e in entries]},
        "hovertext": list(map(for_plotly, labels)),
        "hoverinfo": "text",
    }
    bars = rows | {
        "x": [entry.height for entry in entries],
        "width": 0.7,
        "marker": {
            "color": [
                MARK_COLOUR.get(e.mark, faded(NEUTRAL, 0.3) if e.mark else NEUTRAL) for e in entries
            ]
        },
        "text": [entry_text(entry) for entry in entries],
        "textposition": "outside",
        "constraintext": "none",
        "hoverinfo": "skip",
    }
    return make_figure(
        [backdrop, bars],
        f"A bar chart. {'; '.join(labels[:MOST_DESCRIBED])}.",
        meta={"rows": choices} if is_choice else {},
        barmode="overlay",
        height=ROW_HEIGHT * len(entries) + 10,
        margin=margins(left, 0, 0, 0),
        xaxis=axis(visible=False, range=[0, reach]),
        yaxis=axis(
            range=[len(entries) - 0.5, -0.5],
            ticklabelstandoff=4,
            **named_ticks(places, names, longest_name),
        ),
    )


def _reach(entry: Entry, room: int) -> float:
    """How far the axis must run for the entry's words to fit after its bar, in so many pixels."""
    return entry.height / max(1 - LETTER_WIDTH * len(entry_text(entry)) / room, 0.12)


def thresholds_chart(
    entries: list[Entry],
    chosen: int,
    bars: Bars,
    feature: Feature,
    classes: list[str],
    score: str = "gain",
) -> Figure:
    """The score at every threshold, over a histogram. The chosen one can be dragged along."""
    low, high = bars.positions[0] - bars.width, bars.positions[-1] + bars.width
    # The split of known against missing has no threshold. It stands at the right-hand end.
    place = {e.key: e.position if math.isfinite(e.position) else high for e in entries}
    traces = _class_bars(bars, classes, 0.75)
    highest = max(entries, key=lambda entry: entry.height)
    top = highest.height or 1
    for missing_low in (False, True):
        if sweep := [entry for entry in entries if entry.missing_low == missing_low]:
            line = {"color": NEUTRAL, "width": 2, "dash": "dot" if missing_low else "solid"}
            traces.append(_gains(sweep, place) | {"line": line})
    traces.append(_gain_marks(entries, place))
    pad = (high - low) / 40
    return make_figure(
        traces,
        f"The {score} at {count(len(entries), 'threshold')} of {feature.name}, over its histogram. "
        f"The highest is at {highest.name}: {entry_text(highest)}.",
        meta={"stops": _stops(entries, chosen, place) | {"name": f"Threshold of {feature.name}"}},
        barmode="stack",
        hoverdistance=40,
        margin=margins(54, 8, 4, 40),
        xaxis=axis(
            feature.name, range=[low - pad, high + pad], **feature_ticks(feature, low, high)
        ),
        yaxis=axis("rows", domain=[0, 0.4], nticks=3),
        yaxis2=axis(score, domain=[0.47, 1], range=[-top / 12, top * 1.2], showgrid=True, nticks=4),
    )


def _stops(entries: list[Entry], chosen: int, place: dict[int, float]) -> dict[str, Any]:
    """One at each threshold. Of the two sides for missing values, the chosen or else the better."""
    by_merit = sorted(entries, key=lambda it: (it.key == chosen, it.mark != "blocked", it.height))
    stops = dict(sorted({place[entry.key]: entry for entry in by_merit}.items()))
    keys = [entry.key for entry in stops.values()]
    labels = [f"{entry.name}: {entry_text(entry)}" for entry in stops.values()]
    return {"places": list(stops), "values": keys, "labels": labels, "at": keys.index(chosen)}


def category_chart(bars: Bars, feature: Feature, classes: list[str]) -> Figure:
    """Each category's rows, with a band behind those that share a branch."""
    assert bars.groups is not None
    top = float(bars.counts.sum(axis=1).max()) * 1.18
    groups = [bars.positions[np.equal(bars.groups, group)] for group in sorted(set(bars.groups))]
    bands = {
        "type": "bar",
        "x": [float(positions.mean()) for positions in groups],
        "y": [top] * len(groups),
        "width": [len(positions) + 0.2 for positions in groups],
        "base": 0,  # keeps it out of the stack
        "marker": {"color": faded(NEUTRAL, 0.16), "line": {"width": 0}},
        "hoverinfo": "skip",
    }
    ticks = named_ticks(bars.positions.tolist(), bars.names, 16)
    sizes = [
        f"{n:,.0f} {name}" for n, name in zip(bars.counts.sum(axis=1), bars.names, strict=True)
    ]
    is_crowded = max(map(len, bars.names)) * len(bars.names) > 36
    return make_figure(
        [bands, *_class_bars(bars, classes, 1)],
        f"The rows for each value of {feature.name}: {series(sizes, MOST_DESCRIBED)}.",
        barmode="stack",
        margin=margins(
            54, 24, 4, room_for_names(bars.names, 16) * 2 // 3 + 8 if is_crowded else 26
        ),
        xaxis=axis(tickangle=-40 if is_crowded else 0, **ticks),
        yaxis=axis("rows", nticks=5, range=[0, top], **({"dtick": 1} if 1 <= top < 4 else {})),
    )


def overview_chart(overview: Overview) -> Figure:
    """Features down the side, nodes along the top. A click reports (node, feature)."""
    columns, rows = list(range(len(overview.nodes))), list(range(len(overview.features)))

    def cell(node: int, feature: int) -> str:
        mark = (
            "★ "
            if overview.winners[node, feature]
            else "= "
            if overview.tied[node, feature]
            else ""
        )
        return mark + (overview.scores[node][feature] or "–")

    text = [[cell(node, feature) for node in columns] for feature in rows]
    heatmap = {
        "type": "heatmap",
        "z": overview.strength.T.round(3).tolist(),
        "text": text,
        "texttemplate": "%{text}",
        "textfont": {"size": 14},
        "customdata": [[[node, f] for node in overview.nodes] for f in overview.features],
        "hovertext": [[for_plotly(name) for name in overview.node_names]] * len(rows),
        "hoverinfo": "text",
        "colorscale": [[0, faded(ACCENT, 0.04)], [1, faded(ACCENT, 0.55)]],
    } | {"zmin": 0, "zmax": 1, "showscale": False, "xgap": 2, "ygap": 2}
    left = room_for_names(overview.feature_names, 18)
    names = [f"node {node}" if node else "root" for node in overview.nodes]
    winners = [
        f"{overview.feature_names[f]} at {names[n]}" for n, f in np.argwhere(overview.winners)
    ]
    return make_figure(
        [heatmap],
        f"The scores of {count(len(rows), 'feature')} at {count(len(columns), 'node')}. "
        f"The winners are: {series(winners, MOST_DESCRIBED) or 'none'}.",
        height=28 * len(rows) + 30,
        meta={"least_width": left + len(columns) * room_for_names(sum(text, ["node 00"]), 20)},
        margin=margins(left, 0, 26, 0),
        xaxis=axis(side="top", tickangle=0, ticks="", **named_ticks(columns, names, 12)),
        yaxis=axis(autorange="reversed", ticks="", **named_ticks(rows, overview.feature_names, 18)),
    )


def _gains(entries: list[Entry], place: dict[int, float]) -> dict[str, Any]:
    return _GAINS | {
        "x": [place[entry.key] for entry in entries],
        "y": [entry.height for entry in entries],
        "customdata": [entry.key for entry in entries],
        "hovertext": [for_plotly(f"{entry.name}: {entry_text(entry)}") for entry in entries],
        "hoverinfo": "text",
    }


def _gain_marks(entries: list[Entry], place: dict[int, float]) -> dict[str, Any]:
    """A marker on each threshold. Of many, only on the best, its ties and some of the blocked."""
    if len(entries) > MOST_MARKERS:
        blocked = [entry for entry in entries if entry.mark == "blocked"]
        best = [entry for entry in entries if entry.mark in MARK_COLOUR]
        entries = blocked[:: len(blocked) // MOST_MARKERS + 1] + best
    marker = {
        "symbol": [MARK_SYMBOL.get(entry.mark, "circle") for entry in entries],
        "size": [{"": 7, "blocked": 7, "tie": 11}.get(entry.mark, 17) for entry in entries],
        "color": [ACCENT if entry.mark in MARK_COLOUR else NEUTRAL for entry in entries],
        "opacity": 1,
        "line": {"width": [1.5 * (entry.mark in ("blocked", "best")) for entry in entries]},
    }
    return _gains(entries, place) | {"mode": "markers", "marker": marker}


def _class_bars(bars: Bars, classes: list[str], opacity: float) -> list[dict[str, Any]]:
    traces = []
    for k, counts in enumerate(bars.counts.T):
        if counts.any():
            used, name = counts.nonzero()[0].tolist(), classes[k] if classes else "rows"
            traces.append(
                {"type": "bar", "width": float(bars.width), "hoverinfo": "text"}
                | {"x": bars.positions[used].tolist(), "y": counts[used].tolist()}
                | {"marker": {"color": faded(class_colour(k) if classes else NUMBER, opacity)}}
                | {
                    "hovertext": [
                        for_plotly(f"{bars.names[i]}: {counts[i]:,.0f} × {name}") for i in used
                    ]
                }
            )
    if bars.means is not None:
        traces[0] |= {"text": [f"mean {figure(m)}" for m in bars.means], "textposition": "outside"}
    return traces
