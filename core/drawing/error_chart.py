"""Error against tree size. A click reports the step."""

from typing import Any

import numpy as np

from ..explain.pruning.terms import error_name, picks, setting_at
from ..explain.pruning.trial import Trial
from ..explain.wording import error_text, leaves
from .figures import Figure, axis, make_figure, margins
from .palette import ACCENT, NEUTRAL, faded

MOST_POINTS = 60
LINES: dict[str, dict[str, Any]] = {
    "training": {"color": NEUTRAL},
    "validation": {"color": ACCENT},
    "cross-validated": {"color": ACCENT},
    "test": {"color": "#D55E00", "dash": "dot"},
}
SYMBOLS = {"★": "star", "◆": "diamond-open"}


def error_chart(trial: Trial, number: int) -> Figure:
    sizes, steps = trial.path.n_leaves, _steps_shown(trial)
    traces = [
        _curve(trial, name, steps[~np.isnan(errors[steps])])
        for name, errors in trial.errors.items()
    ]
    top = 1.22 * max(np.nanmax(errors) for errors in trial.errors.values()) or 1
    plain = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    now = {"x": [int(sizes[number])] * 2, "y": [-top, 2 * top]}
    traces.insert(0, plain | now | {"line": {"color": faded(ACCENT, 0.22), "width": 12}})
    if trial.folds:
        limit = {"x": [1, int(sizes.max())], "y": [trial.folds.one_se_limit] * 2}
        traces.append(plain | limit | {"line": {"color": ACCENT, "width": 1, "dash": "dash"}})
    judge = [name for name in trial.errors if name != "test"][-1]
    for name, step in picks(trial).items():
        marker = {"symbol": SYMBOLS[name[0]], "size": 17, "color": ACCENT, "line": {"width": 1.5}}
        place = {"x": [int(sizes[step])], "y": [trial.error(judge, step)]}
        traces.append(plain | place | {"mode": "markers", "marker": marker})
    return make_figure(
        traces,
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "top", "x": 1, "xanchor": "right"}
        | {
            "itemclick": False,
            "itemdoubleclick": False,
            "font": {"size": 14},
            "bgcolor": faded(NEUTRAL, 0),
        },
        hoverdistance=40,
        margin=margins(54, 8, 0, 38),
        xaxis=_size_axis(int(sizes.min()), int(sizes.max())),
        yaxis=axis(error_name(trial), range=[-top / 20, top], showgrid=True, nticks=5)
        | ({} if trial.is_regression else {"tickformat": ".2~%"}),
    )


def _steps_shown(trial: Trial) -> np.ndarray:
    """Of a long path, steps that lie evenly along the axis, and those that were picked."""
    measured = np.flatnonzero(~np.isnan(trial.errors["training"]))
    if len(measured) <= MOST_POINTS:
        return measured
    sizes = np.log(trial.path.n_leaves[measured])
    band = (sizes - sizes.min()) // (np.ptp(sizes) / MOST_POINTS)
    spread = measured[np.unique(band, return_index=True)[1]]
    return np.unique([*spread, *picks(trial).values(), 0, trial.last])


def _curve(trial: Trial, name: str, steps: np.ndarray) -> dict[str, Any]:
    sizes, errors = trial.path.n_leaves[steps].tolist(), trial.errors[name][steps].tolist()
    hover = [
        f"{leaves(size)}, {' '.join(setting_at(trial, step))}<br>"
        f"{name}: {error_text(error, trial.is_regression)}"
        for step, size, error in zip(steps.tolist(), sizes, errors, strict=True)
    ]
    trace = {"type": "scatter", "mode": "lines+markers", "name": name, "x": sizes, "y": errors}
    trace |= {"line": LINES[name] | {"width": 2.5}, "marker": {"size": 7 if len(steps) < 25 else 4}}
    trace |= {"customdata": steps.tolist(), "hovertext": hover, "hoverinfo": "text"}
    if trial.folds and name == "cross-validated":
        bars = trial.folds.standard_errors[steps].tolist()
        trace["error_y"] = {"array": bars, "color": faded(ACCENT, 0.5), "width": 0}
    return trace


def _size_axis(least: int, most: int) -> dict[str, Any]:
    if most <= 30 or most < 5 * least:
        pad, is_narrow = max((most - least) / 25, 0.2), most - least < 10
        return axis("leaves", range=[least - pad, most + pad], **{"dtick": 1} if is_narrow else {})
    ticks = [lead * 10**power for power in range(7) for lead in ((1, 2, 5), (1,))[most > 500]]
    low, high = np.log10([least, most]).tolist()
    pad = (high - low) / 25
    return axis("leaves (log scale)", type="log", range=[low - pad, high + pad], tickvals=ticks)
