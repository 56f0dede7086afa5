"""Two trees' decision boundaries, and their errors fold by fold."""

import numpy as np

from ..analysis.boundary_grid import Grid
from ..comparison.matching import differ
from ..comparison.scored_trees import ScoredTree
from ..data.dataset import Dataset
from ..explain.ensembles.forest_text import error_name
from ..explain.wording import count, error_text, series
from .ensemble_boundaries import (
    Trace,
    boundary_description,
    cells,
    fill,
    grid_note,
    is_curve,
    light_boundary,
    outline,
)
from .figures import Figure, axis, make_figure, margins, named_ticks
from .markup import table_html
from .palette import ACCENT, NEUTRAL, faded
from .text import for_html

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
    description = boundary_description(rows, grid, answers, "this tree")
    description += f" The two trees disagree on {count(is_solid.sum(), 'row')}."
    return light_boundary(rows, grid.regions(answers), description, is_solid, under)


def disagreement_note(rows: Dataset, grid: Grid) -> str:
    colour = "Any area where the trees disagree is purple"
    if is_curve(rows, grid):
        colour = "The dotted purple line is the other tree"
    elif rows.is_regression:
        colour = "The redder an area, the more the trees disagree"
    return f"{colour}. Rows on which they agree are faint. {grid_note(rows, grid)}"


def scrolling_table_html(table: list[list[str]], name: str) -> str:
    """A table in a frame that the keyboard can reach and scroll."""
    frame = f'class="ts-scrolling" tabindex="0" role="region" aria-label="{for_html(name)}"'
    return f"<div {frame}>{table_html(table)}</div>" if table else ""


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
    each = series(
        [
            f"{error_text(mean, data.is_regression)} for {name}"
            for name, mean in zip(names, errors.mean(axis=1), strict=True)
        ]
    )
    letters = [name[0] for name in names]  # the table above has the names in full
    top = float(errors.max()) or 1
    shape = {"tickformat": ".3~g" if data.is_regression else ".1~%", "showgrid": True}
    return make_figure(
        traces,
        description=f"A dot for each of {n_folds} folds. The mean {error_name(data)} is {each}.",
        margin=margins(28, 20, 4, 44),
        xaxis=axis(
            f"{error_name(data)} on each fold (◆ is the mean)",
            range=[-top / 40, top * 1.04],
            **shape,
        ),
        yaxis=axis(range=[len(names) - 0.5, -0.5], **named_ticks(places.tolist(), letters, 1)),
    )
