"""Two trees' maps, and their errors fold by fold."""

import numpy as np

from ..analysis.boundary_grid import Grid
from ..comparison.matching import differ
from ..comparison.scored_trees import ScoredTree
from ..data.dataset import Dataset
from ..explain.ensembles.forest_text import error_name
from ..explain.wording import error_text
from .ensemble_boundaries import Trace, cells, fill, grid_note, is_curve, light_boundary, outline
from .figures import Figure, axis, make_figure, margins, named_ticks, room_for_names
from .palette import ACCENT, NEUTRAL, faded

GAP = "#E0311D"  # the scale for numbers has purple in it, but no red


def disagreement_boundary(
    rows: Dataset, grid: Grid, answers: np.ndarray, other: np.ndarray, is_solid: np.ndarray
) -> Figure:
    """One tree's answers in the cells, marked where the other's differ."""
    if is_curve(rows, grid):
        dotted = {"color": ACCENT, "width": 2, "dash": "dot"}
        under = [
            outline(rows, grid, [answers], line={"width": 3}),
            outline(rows, grid, [other], line=dotted),
        ]
    else:
        differs = differ(answers, other)
        gap = np.abs(answers - other) * differs if rows.is_regression else differs.astype(float)
        colour = GAP if rows.is_regression else ACCENT
        scale = [[0, faded(colour, 0)], [1, faded(colour, 0.6)]]
        marks = cells(
            grid,
            np.where(differs, gap / (gap.max() or 1), np.nan).round(2),
            colorscale=scale,
            zmin=0,
            zmax=1,
        )
        under = [
            fill(rows, grid, answers, lead=0.55),
            marks,
            outline(rows, grid, [answers], line={"width": 1.5}),
        ]
    return light_boundary(rows, grid.regions(answers), is_solid, under)


def disagreement_note(rows: Dataset, grid: Grid) -> str:
    colour = "The redder, the larger the gap" if rows.is_regression else "Purple: where they differ"
    colour = "Purple: the other tree" if is_curve(rows, grid) else colour
    return f"{colour}. Solid points: rows that get two answers. {grid_note(rows, grid)}"


def folds_chart(scored_trees: dict[str, ScoredTree], data: Dataset) -> Figure:
    """A dot for each fold, joined to the same fold of the next tree, and a diamond for the mean."""
    names, errors = (
        list(scored_trees),
        np.array([scored_tree.fold_errors for scored_tree in scored_trees.values()]),
    )
    n_folds, places = errors.shape[1], np.arange(len(names))
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": fold_errors.tolist(),
            "y": (places + 0.4 * (fold / (n_folds - 1) - 0.5)).tolist(),
            "line": {"color": faded(NEUTRAL, 0.35), "width": 1},
            "marker": {"color": NEUTRAL, "size": 10},
            "hovertext": [
                f"fold {fold + 1}: {error_text(e, data.is_regression)}" for e in fold_errors
            ],
            "hoverinfo": "text",
        }
        for fold, fold_errors in enumerate(errors.T)
    ]
    means = {"x": errors.mean(axis=1).tolist(), "y": places.tolist(), "hoverinfo": "skip"}
    diamond = {"symbol": "diamond", "size": 20, "color": ACCENT}
    traces.append({"type": "scatter", "mode": "markers", "marker": diamond} | means)
    top = float(errors.max()) or 1
    shape = {"tickformat": ".3~g" if data.is_regression else ".1~%", "showgrid": True}
    return make_figure(
        traces,
        margin=margins(room_for_names(names, 36), 20, 4, 44),
        xaxis=axis(
            f"{error_name(data)} on each fold (◆ mean)", range=[-top / 40, top * 1.04], **shape
        ),
        yaxis=axis(range=[len(names) - 0.5, -0.5], **named_ticks(places.tolist(), names, 36)),
    )
