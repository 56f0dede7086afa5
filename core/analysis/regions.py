"""What a tree predicts over the plane of two features, whatever the other features are."""

from dataclasses import dataclass

import numpy as np

from ..data.features import Feature
from ..induction.tree import ROOT, Tree

MOST_SPLITS = 200  # past this, the smallest nodes' regions are too fine to see and stay whole
MOST_AXIS_LEVELS = 30
FEW_VALUES = 12


@dataclass(frozen=True, eq=False)
class Axis:
    """A feature's range, cut into cells. With missing values, the last cell is theirs."""

    feature: int
    edges: np.ndarray
    values: np.ndarray  # for each cell, one value that lies in it

    @property
    def has_missing(self) -> bool:
        return bool(np.isnan(self.values[-1]))

    @property
    def centres(self) -> np.ndarray:
        return np.asarray(self.edges[:-1] / 2 + self.edges[1:] / 2)


@dataclass(frozen=True, eq=False)
class Regions:
    """Arrays are (y cells, x cells). Where `low` is under `high` the map alone cannot tell."""

    x: Axis
    y: Axis
    low: np.ndarray  # the least and the greatest outcome among the leaves that a cell can reach
    high: np.ndarray
    identity: np.ndarray  # equal for cells that can reach the same leaves
    other_features: list[int]  # asked by the tree, but on neither axis
    is_coarse: bool  # some splits were too small to draw


def fits_an_axis(feature: Feature) -> bool:
    return len(feature.levels) <= MOST_AXIS_LEVELS


def telling_features(tree: Tree) -> list[int]:
    """The features that fit an axis, those that the tree asks of the most rows first."""
    n_rows = tree.summary.n_rows[tree.split_nodes] * tree.is_done
    asked = np.bincount(tree.splits.feature, n_rows, minlength=len(tree.data.features))
    ranked = (-asked).argsort(kind="stable").tolist()
    # One axis with many values makes a better picture than two with a few.
    is_rich = (
        f for f in ranked if asked[f] and len(np.unique(tree.data.values[f, :200])) > FEW_VALUES
    )
    if (first := next(is_rich, None)) is not None:
        ranked.sort(key=lambda feature: feature != first)
    return [feature for feature in ranked if fits_an_axis(tree.data.features[feature])]


def find_regions(view: Tree, x_feature: int, y_feature: int | None) -> Regions:
    """With no `y_feature` there is a single row of cells."""
    inner = view.inner
    drawn = set(inner[(-view.summary.n_rows[inner]).argsort(kind="stable")[:MOST_SPLITS]].tolist())
    x = _axis(view, x_feature, drawn)
    y = (
        Axis(-1, np.array([0.0, 1.0]), np.zeros(1))
        if y_feature is None
        else _axis(view, y_feature, drawn)
    )
    shape = (len(y.values), len(x.values))
    low, high, identity = np.full(shape, np.inf), np.full(shape, -np.inf), np.zeros(shape, np.int64)
    lowest, highest = _outcome_range(view)
    marks = np.random.default_rng(0).integers(2**40, size=len(view.parent))
    waiting = [(ROOT, np.arange(shape[1]), np.arange(shape[0]))]
    while waiting:
        node, columns, rows = waiting.pop()
        if node not in drawn:
            cells = np.ix_(rows, columns)
            low[cells] = np.minimum(low[cells], lowest[node])
            high[cells] = np.maximum(high[cells], highest[node])
            identity[cells] += marks[node]
            continue
        for child, own_columns, own_rows in zip(
            view.children(node),
            _share(view, node, x, columns),
            _share(view, node, y, rows),
            strict=True,
        ):
            waiting.append((child, own_columns, own_rows))
    asked = set(view.splits.feature[view.split_of[inner]].tolist())
    others = sorted(asked - {x.feature, y.feature})
    return Regions(x, y, low, high, identity, others, len(inner) > len(drawn))


def _share(view: Tree, node: int, axis: Axis, cells: np.ndarray) -> list[np.ndarray]:
    """The cells of an axis that each child can get: all of them, unless the node asks about it."""
    split = view.split(node)
    if split.feature != axis.feature:
        return [cells] * split.n_branches
    branches = view.branches_taken(node, axis.values[cells])
    return [cells[branches == branch] for branch in range(split.n_branches)]


def _axis(view: Tree, feature: int, drawn: set[int]) -> Axis:
    column, levels = view.data.values[feature], view.data.features[feature].levels
    known = column[~np.isnan(column)]
    if levels:
        edges, values = np.arange(len(levels) + 1) - 0.5, np.arange(len(levels), dtype=float)
    else:
        least, most = (known.min(), known.max()) if len(known) else (0.0, 0.0)
        margin = (most / 25 - least / 25) or max(abs(most) / 25, 0.5)
        if 1 < len(distinct := np.unique(known)) <= FEW_VALUES:
            margin = max(margin, np.diff(distinct).min() / 2)
        splits = [view.split(node) for node in drawn]
        cuts = [key for split in splits if split.feature == feature for key in split.keys[:-1]]
        edges = np.array([least - margin, *sorted(set(cuts)), most + margin])
        values = edges[1:]  # a cell includes its upper edge, as a branch does
    if len(known) < len(column):
        width = 1 if levels else edges[-1] / 10 - edges[0] / 10
        edges, values = np.append(edges, edges[-1] + width), np.append(values, np.nan)
    return Axis(feature, edges, values)


def _outcome_range(view: Tree) -> tuple[np.ndarray, np.ndarray]:
    """For each node, the least and greatest outcome among the leaves under it."""
    lowest, highest = np.full(len(view.parent), np.inf), np.full(len(view.parent), -np.inf)
    lowest[view.leaves] = highest[view.leaves] = view.outcome[view.leaves]
    for nodes in view.levels_upwards:
        np.minimum.at(lowest, view.parent[nodes], lowest[nodes])
        np.maximum.at(highest, view.parent[nodes], highest[nodes])
    return lowest, highest
