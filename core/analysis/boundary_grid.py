"""Cells on the plane of two features, at which several trees can be asked for their answers."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..data.dataset import Dataset
from ..induction.grower import grow_tree
from ..induction.settings import Settings
from ..induction.tree import Tree
from .regions import FEW_VALUES, Axis, Regions, find_regions

MOST_CELLS = 64  # along each axis of a map
MOST_CELLS_ALONE = 240  # along the one axis of a curve


@dataclass(frozen=True, eq=False)
class Grid:
    x: Axis
    y: Axis
    values: np.ndarray  # (n_features, n_cells): a row to stand for each cell
    held: list[int]  # the features on neither axis, which stay at a typical value

    def shaped(self, of_cells: np.ndarray) -> np.ndarray:
        """(y cells, x cells)."""
        return of_cells.reshape(len(self.y.values), len(self.x.values))

    def regions(self, outcomes: np.ndarray) -> Regions:
        """A map with one answer for each cell, and borders where the answer changes."""
        by_cell = self.shaped(outcomes)
        return Regions(self.x, self.y, by_cell, by_cell, by_cell, [], False)

    def boundary(self, outcomes: np.ndarray) -> np.ndarray:
        """(n_lines, 2 ends, x and y): the straight lines between cells whose answers differ."""
        by_cell, x, y = self.shaped(outcomes), self.x.edges, self.y.edges
        at, start, stop = _runs(np.diff(by_cell, axis=0) != 0)
        horizontal = [[x[start], y[at + 1]], [x[stop], y[at + 1]]]
        at, start, stop = _runs(np.diff(by_cell, axis=1).T != 0)
        vertical = [[x[at + 1], y[start]], [x[at + 1], y[stop]]]
        return np.asarray(np.concatenate([horizontal, vertical], axis=2).transpose(2, 0, 1))


def make_grid(data: Dataset, x: int, y: int | None, trees: Iterable[Tree] = ()) -> Grid:
    """Cells end at the cuts of `trees` if these are few and straight. Otherwise they are even."""
    root = grow_tree(data, Settings("mse" if data.is_regression else "gini", max_depth=0))
    frame, trees = find_regions(root, x, y), list(trees)
    most = MOST_CELLS_ALONE if y is None else MOST_CELLS
    across = _divide(data, frame.x, trees, most)
    up = frame.y if y is None else _divide(data, frame.y, trees, most)
    values = typical_row(data)[:, None].repeat(len(across.values) * len(up.values), axis=1)
    values[x] = np.tile(across.values, len(up.values))
    if y is not None:
        values[y] = up.values.repeat(len(across.values))
    return Grid(across, up, values, [f for f in range(len(data.features)) if f not in (x, y)])


def typical_row(data: Dataset) -> np.ndarray:
    """Each number's median, and each category's commonest value."""
    row = np.full(len(data.features), np.nan)
    for place, (feature, column) in enumerate(zip(data.features, data.values, strict=True)):
        if len(known := column[~np.isnan(column)]) == 0:
            continue
        is_category = feature.is_category
        row[place] = np.bincount(known.astype(int)).argmax() if is_category else np.median(known)
    return row


def _divide(data: Dataset, whole: Axis, trees: list[Tree], most: int) -> Axis:
    if data.features[whole.feature].is_category:
        return whole
    (low, high), column = whole.edges[:2], data.values[whole.feature]
    cuts = np.unique([cut for tree in trees for cut in _cuts(tree, whole.feature)])
    distinct = np.unique(column[~np.isnan(column)])
    if 0 < len(distinct) <= FEW_VALUES:
        edges, values = np.r_[low, distinct[:-1] / 2 + distinct[1:] / 2, high], distinct
    else:
        is_straight = all((tree.splits.partner < 0).all() for tree in trees)
        is_exact = len(trees) > 0 and is_straight and len(cuts) < most
        edges = np.r_[low, cuts, high] if is_exact else np.linspace(low, high, most + 1)
        values = edges[:-1] / 2 + edges[1:] / 2
    # The cell for missing values, if there is one, stays last.
    return Axis(whole.feature, np.r_[edges, whole.edges[2:]], np.r_[values, whole.values[1:]])


def _cuts(tree: Tree, feature: int) -> np.ndarray:
    splits = tree.splits
    is_on_feature = ((splits.feature == feature) & tree.is_done).repeat(np.diff(splits.bounds))
    return np.asarray(splits.keys[is_on_feature & np.isfinite(splits.keys)])


def _runs(marks: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each unbroken run of marks in a row: the row, its start and its stop."""
    changes = np.diff(marks.astype(np.int8), prepend=0, append=0)
    rows, starts = (changes > 0).nonzero()
    return rows, starts, (changes < 0).nonzero()[1]
