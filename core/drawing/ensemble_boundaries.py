"""Layers for a decision boundary: a vote, a mean, and many trees' lines at once."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from ..analysis.boundary_grid import Grid
from ..analysis.regions import Regions, find_regions
from ..data.dataset import Dataset
from ..ensembles.bagging import Forest
from ..ensembles.boosting import AdaBoost, GradientBoost
from ..ensembles.ensemble import Ensemble, Tally
from ..explain.ensembles.forest_text import slice_note
from ..explain.wording import count, percent, series
from ..explain.wording import figure as figure_text
from ..induction.tree import Tree
from .boundary_chart import boundary_chart, target_range
from .figures import Figure
from .palette import ACCENT, NUMBER_SCALE, class_colour, faded

type Trace = dict[str, Any]

# Lines of one trace do not darken where they cross, and Plotly is slow with a trace for each tree.
N_LAYERS = 10
MOST_POINTS = 350  # fewer than the Grow page shows, as these are restyled at every step
FAINTEST, STRONGEST = 0.04, 0.5


def light_boundary(
    data: Dataset,
    regions: Regions,
    description: str,
    is_solid: np.ndarray | None = None,
    under: list[Trace] | None = None,
    sizes: np.ndarray | None = None,
) -> Figure:
    """The chart with a sample of the points, which is the same at every step."""
    shuffled = np.random.default_rng(0).permutation(data.n_rows)
    # With the two extremes, the points of a numeric target keep the colour scale of all rows.
    is_extreme = np.isin(shuffled, [data.target.argmin(), data.target.argmax()])
    rows = np.sort(shuffled[(~is_extreme).argsort(kind="stable")[:MOST_POINTS]])
    solid = np.arange(len(rows)) if is_solid is None else is_solid[rows].nonzero()[0]
    figure = boundary_chart(
        data.take(rows), regions, solid, under=under, sizes=None if sizes is None else sizes[rows]
    )
    for trace in figure["data"]:
        if "customdata" in trace:
            trace["customdata"] = rows[trace["customdata"]].tolist()
    figure["layout"]["meta"]["description"] = description
    return figure


def boundary_description(data: Dataset, grid: Grid, outcomes: np.ndarray, whose: str) -> str:
    """`outcomes` has an answer for each cell, and `whose` ends "The decision boundary of …"."""
    shown = [data.features[side.feature].name for side in (grid.x, grid.y) if side.feature >= 0]
    where = f"of {whose} over {series(shown)}, with {count(min(data.n_rows, MOST_POINTS), 'row')}"
    if data.is_regression:
        low, high = figure_text(outcomes.min()), figure_text(outcomes.max())
        return f"The predictions {where}. They run from {low} to {high}."
    areas = np.outer(np.diff(grid.y.edges), np.diff(grid.x.edges))
    shares = np.bincount(grid.shaped(outcomes).astype(int).ravel(), areas.ravel()) / areas.sum()
    largest = [k for k in (-shares).argsort(kind="stable").tolist() if shares[k] > 0]
    parts = [f"{data.class_names[k]} in {percent(shares[k])}" for k in largest]
    return f"The decision boundary {where}. It predicts {series(parts)} of the area."


def is_curve(data: Dataset, grid: Grid) -> bool:
    return data.is_regression and grid.y.feature < 0


def layers(
    ensemble: Ensemble, grid: Grid, answers: np.ndarray, tally: Tally, is_overlay: bool
) -> list[Trace]:
    """What lies under the points. `answers` is (n_trees so far, n_cells)."""
    data, is_bagged = ensemble.data, isinstance(ensemble, Forest)
    if is_overlay and len(answers):
        return [*overlay(data, grid, answers, 0.16), highlight(data, grid, answers[-1])]
    if not tally.weight.any():
        return []
    joint = tally_layers(data, grid, tally)
    if is_bagged and is_curve(data, grid):
        return [*overlay(data, grid, answers, 0.08), *joint]
    if isinstance(ensemble, AdaBoost):
        return [*joint, highlight(data, grid, answers[-1])]
    return joint


def layers_note(ensemble: Ensemble, grid: Grid, answers: np.ndarray, is_overlay: bool) -> str:
    """`answers` is (n_trees so far, n_cells)."""
    data, step, notes = ensemble.data, len(answers), []
    has_line = step > 0 and (is_curve(data, grid) or bool(np.ptp(answers[-1])))
    if step and is_overlay:
        line, latest = "curve" if data.is_regression else "boundary", f"tree {step}'s is purple"
        notes.append(f"Each line is one tree's {line}{f', and {latest}' * has_line}.")
    elif step and isinstance(ensemble, AdaBoost):
        notes.append("Heavier rows are larger.")
        notes += [f"The purple line is tree {step}'s boundary."] * has_line
    elif step and not data.is_regression:
        notes.append("The colour is weaker where the vote is closer.")
    elif step:
        notes.append(f"This is the trees' {'mean' if isinstance(ensemble, Forest) else 'sum'}.")
    if step and isinstance(ensemble, Forest):
        notes.append(f"Rows that tree {step} left out are faint.")
    return " ".join([*notes, grid_note(data, grid)]).strip()


def grid_note(data: Dataset, grid: Grid) -> str:
    thinned = f"Only {MOST_POINTS:,} rows are drawn. " * (data.n_rows > MOST_POINTS)
    return thinned + slice_note(data, grid)


def tally_layers(data: Dataset, grid: Grid, tally: Tally) -> list[Trace]:
    """The mean, or the winning class. A colour is the stronger the clearer the vote."""
    if is_curve(data, grid):
        return [outline(data, grid, [tally.outcome], line={"width": 3})]
    if data.is_regression:
        return [fill(data, grid, tally.outcome)]
    ranked = np.sort(np.pad(tally.shares, ((0, 0), (1, 0))), axis=1)
    return [
        fill(data, grid, tally.outcome, lead=ranked[:, -1] - ranked[:, -2]),
        outline(data, grid, [tally.outcome], line={"width": 1.5}),
    ]


def fill(data: Dataset, grid: Grid, outcomes: np.ndarray, lead: np.ndarray | float = 1) -> Trace:
    """Each cell in the colour of its answer. `lead`, from 0 to 1, makes a class's stronger."""
    if data.is_regression:
        colours = {"colorscale": NUMBER_SCALE, "opacity": 0.5} | target_range(data, "z")
        return cells(grid, rounded(outcomes), **colours)
    n = len(data.classes)
    scale = [
        [(k + end) / n, faded(class_colour(k), opacity)]
        for k in range(n)
        for end, opacity in ((0, FAINTEST), (1, STRONGEST))
    ]
    return cells(grid, (outcomes + 0.01 + 0.98 * lead).round(2), colorscale=scale, zmin=0, zmax=n)


def overlay(data: Dataset, grid: Grid, answers: np.ndarray, opacity: float) -> list[Trace]:
    """Each tree's boundary or curve, faint. `answers` is (n_trees, n_cells)."""
    return [
        outline(data, grid, list(answers[layer::N_LAYERS]), opacity=opacity, line={"width": 1.5})
        for layer in range(N_LAYERS)
    ]


def highlight(data: Dataset, grid: Grid, answers: np.ndarray) -> Trace:
    """The boundary or curve of the tree on show."""
    return outline(data, grid, [answers], line={"width": 3, "color": ACCENT})


def pin(data: Dataset, grid: Grid, values: np.ndarray, actual: float) -> Trace:
    """A ring around one row."""
    y = values[grid.y.feature, 0] if grid.y.feature >= 0 else actual if data.is_regression else 0.5
    x, y = (float(at) if math.isfinite(at) else None for at in (values[grid.x.feature, 0], y))
    ring = {"symbol": "circle-open-dot", "size": 22, "color": ACCENT, "line": {"width": 3}}
    return {"type": "scatter", "x": [x], "y": [y], "marker": ring, "hoverinfo": "skip"}


def residual_chart(boost: GradientBoost, tree: Tree, feature: int) -> Figure:
    """What one tree had to fit, and its fit. The axis stays put, so that the residuals shrink."""
    residuals, name = tree.data.target, tree.data.features[feature].name
    description = (
        f"The residuals against {name}, with the tree's fit. They run from "
        f"{figure_text(residuals.min())} to {figure_text(residuals.max())}."
    )
    figure = light_boundary(tree.data, find_regions(tree, feature, None), description)
    reach = 1.1 * float(np.abs(boost.member(0).data.target).max()) or 1
    figure["layout"]["yaxis"] |= {"range": [-reach, reach], "zeroline": True}
    return figure


def cells(grid: Grid, of_cells: np.ndarray, **colours: Any) -> Trace:
    edges = {"x": grid.x.edges.tolist(), "y": grid.y.edges.tolist()}
    plain = {"type": "heatmap", "hoverinfo": "skip", "showscale": False}
    return plain | edges | {"z": with_gaps(grid.shaped(of_cells))} | colours


def outline(data: Dataset, grid: Grid, answers: list[np.ndarray], **style: Any) -> Trace:
    """One trace with the boundary, or the step curve, of each of `answers`."""
    gap, parts = np.full((1, 2), np.nan), [np.empty((0, 2))]
    for of_cells in answers:
        if is_curve(data, grid):
            starts = np.flatnonzero(np.diff(of_cells, prepend=np.nan) != 0)
            x = grid.x.edges[np.append(starts, len(of_cells))].repeat(2)[1:-1]
            parts += [np.column_stack([x, of_cells[starts].repeat(2)]), gap]
        else:
            parts.append(_strokes(grid.boundary(of_cells)))
    x, y = (with_gaps(rounded(column)) for column in np.concatenate(parts).T)
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip"} | style


def _strokes(lines: np.ndarray) -> np.ndarray:
    """The lines joined end to end, with NaN between strokes. Plotly pays for every stroke."""
    onward = defaultdict(list)
    for start, end in lines.tolist():
        onward[tuple(start)].append(tuple(end))
        onward[tuple(end)].append(tuple(start))
    points = []
    for first in sorted(onward, key=lambda point: len(onward[point])):  # loose ends first
        while onward[first]:
            points.append(at := first)
            while onward[at]:
                at, before = onward[at].pop(), at
                onward[at].remove(before)
                points.append(at)
            points.append((np.nan, np.nan))
    return np.reshape(points, (-1, 2))


def rounded(values: np.ndarray) -> np.ndarray:
    """To far less than a pixel, which leaves a third as much to send."""
    known = values[~np.isnan(values)]
    span = np.ptp(known) if len(known) else 0
    return values.round(4 - math.floor(math.log10(span))) if span > 1e-100 else values


def with_gaps(values: np.ndarray) -> list[Any]:
    """JSON has no NaN."""
    return list(np.where(np.isnan(values), np.array(None), values).tolist())
