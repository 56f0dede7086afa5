"""What a tree predicts over the plane of two features, whatever the other features are."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

import numpy as np

from ..data.dataset import Dataset
from ..data.features import Feature
from ..induction.splits import STRAIGHT, Split
from ..induction.tree import ROOT, Tree

MOST_SPLITS = 200  # past this, the smallest nodes' regions are too fine to see and stay whole
MOST_AXIS_LEVELS = 30
FEW_VALUES = 12
FINE_CELLS = 130  # along an axis, where oblique splits need a grid to be filled in


@dataclass(frozen=True, eq=False)
class Axis:
    """A feature's range, cut into cells. With missing values, the last cell is theirs."""

    feature: int
    edges: np.ndarray
    values: np.ndarray  # for each cell, one value that lies in it
    filler: np.ndarray | None = None  # the inner edges that only make the grid finer

    @property
    def has_missing(self) -> bool:
        return bool(np.isnan(self.values[-1]))

    @property
    def centres(self) -> np.ndarray:
        return np.asarray(self.edges[:-1] / 2 + self.edges[1:] / 2)


@dataclass(frozen=True, eq=False)
class Regions:
    """Arrays are (y cells, x cells). Where `low` is under `high`, other features decide."""

    x: Axis
    y: Axis
    low: np.ndarray  # the least and the greatest outcome among the leaves that a cell can reach
    high: np.ndarray
    identity: np.ndarray  # equal for cells that can reach the same leaves
    other_features: list[int]  # asked by the tree, but on neither axis
    is_coarse: bool  # some splits were too small to draw
    slants: list[np.ndarray] = field(default_factory=list)  # each (2 ends, x and y)
    cells: dict[int, np.ndarray] = field(default_factory=dict)  # by node, those that can reach it


def fits_an_axis(feature: Feature) -> bool:
    return len(feature.categories) <= MOST_AXIS_LEVELS


def telling_features(tree: Tree) -> list[int]:
    """The features that fit an axis, those that the tree asks of the most rows first."""
    n_rows = tree.summary.n_rows[tree.split_nodes] * tree.is_done
    pairs = np.append(tree.splits.feature, tree.splits.partner)  # a straight split's is -1
    asked = np.bincount(pairs + 1, np.tile(n_rows, 2), minlength=len(tree.data.features) + 1)[1:]
    ranked = (-asked).argsort(kind="stable").tolist()
    # One axis with many values makes a better picture than two with a few.
    is_rich = (
        f for f in ranked if asked[f] and len(np.unique(tree.data.values[f, :200])) > FEW_VALUES
    )
    if (first := next(is_rich, None)) is not None:
        ranked.sort(key=lambda feature: feature != first)
    ranked = sorted(ranked) if len(ranked) == 2 and asked.all() else ranked  # x across, y up
    return [feature for feature in ranked if fits_an_axis(tree.data.features[feature])]


def find_regions(
    subtree: Tree, x_feature: int, y_feature: int | None, nodes: Container[int] = ()
) -> Regions:
    """With no `y_feature` there is a single row of cells. Those of `nodes` are kept."""
    inner = subtree.inner
    drawn = set(
        inner[(-subtree.summary.n_rows[inner]).argsort(kind="stable")[:MOST_SPLITS]].tolist()
    )
    x = _axis(subtree, x_feature, drawn)
    y = (
        Axis(-1, np.array([0.0, 1.0]), np.zeros(1))
        if y_feature is None
        else _axis(subtree, y_feature, drawn)
    )
    if any({*subtree.split(node).features} == {x.feature, y.feature} for node in drawn):
        x, y = _refined(x), _refined(y)
    shape = (len(y.values), len(x.values))
    low, high, identity = np.full(shape, np.inf), np.full(shape, -np.inf), np.zeros(shape, np.int64)
    lowest, highest = _outcome_range(subtree)
    marks = np.random.default_rng(0).integers(2**40, size=len(subtree.parent))
    waiting, slants = [(ROOT, np.ones(shape, bool))], []
    kept = {}
    while waiting:
        node, cells = waiting.pop()
        if node in nodes:
            kept[node] = cells
        if node not in drawn:
            np.minimum(low, lowest[node], out=low, where=cells)
            np.maximum(high, highest[node], out=high, where=cells)
            np.add(identity, marks[node], out=identity, where=cells)
        elif (asked := _asked_in_cells(subtree.split(node), x, y)) is None:
            waiting += [(child, cells) for child in subtree.children(node)]
        else:
            branches = subtree.branches_taken(node, asked.ravel()).reshape(asked.shape)
            for branch in np.unique(branches).tolist():
                waiting.append((subtree.children(node)[branch], cells & (branches == branch)))
            slants += _slant(subtree.split(node), x, y, cells)
    used = {
        *subtree.splits.feature[subtree.split_of[inner]],
        *subtree.splits.partner[subtree.split_of[inner]],
    }
    others = sorted(map(int, used - {x.feature, y.feature, STRAIGHT}))
    return Regions(x, y, low, high, identity, others, len(inner) > len(drawn), slants, kept)


def stretched(regions: Regions, data: Dataset) -> Regions:
    """The outermost cells reach on to hold other rows too, as a tree's answers do."""

    def stretch(axis: Axis) -> Axis:
        if axis.feature < 0 or axis.has_missing:
            return axis
        edges, column = axis.edges.copy(), data.values[axis.feature]
        margin = (edges[-1] - edges[0]) / 50
        edges[0] = np.nanmin(column - margin, initial=edges[0])
        edges[-1] = np.nanmax(column + margin, initial=edges[-1])
        return replace(axis, edges=edges)

    return replace(regions, x=stretch(regions.x), y=stretch(regions.y))


def _asked_in_cells(split: Split, x: Axis, y: Axis) -> np.ndarray | None:
    """The value that a split asks about, along the axes. None if it needs another feature."""
    on_axes = {x.feature: x.values[None, :], y.feature: y.values[:, None]}
    if not on_axes.keys() >= set(split.features):
        return None
    if not split.is_oblique:
        return on_axes[split.feature]
    pair = np.array(np.broadcast_arrays(*(on_axes[feature] for feature in split.features)))
    return split._replace(feature=0, partner=1).asked(pair)


def _slant(split: Split, x: Axis, y: Axis, cells: np.ndarray) -> list[np.ndarray]:
    """The ends of an oblique split's line, as far as it runs through its node's cells."""
    if not split.is_oblique or len(split.keys) < 2:
        return []
    split_axis, partner = (x, y) if split.feature == x.feature else (y, x)
    reach = (split.keys[0] - _known_edges(split_axis)[[0, -1]]) / split.slope
    start, stop = np.sort(reach).clip(*_known_edges(partner)[[0, -1]])
    along = np.linspace(start, stop, 8 * FINE_CELLS)
    points = np.array([split.keys[0] - split.slope * along, along])[:: 1 if split_axis is x else -1]
    column, row = (
        _known_edges(a)[1:-1].searchsorted(p) for a, p in zip((x, y), points, strict=True)
    )
    inside = points.T[cells[row, column]]
    return [inside[[0, -1]]] if len(inside) else []


def _known_edges(axis: Axis) -> np.ndarray:
    return axis.edges[: len(axis.edges) - axis.has_missing]


def _refined(axis: Axis) -> Axis:
    known = _known_edges(axis)
    fine = np.union1d(known, np.linspace(known[0], known[-1], FINE_CELLS + 1))
    edges = np.append(fine, axis.edges[len(known) :])
    values = np.append(fine[:-1] / 2 + fine[1:] / 2, axis.values[len(known) - 1 :])
    return replace(axis, edges=edges, values=values, filler=~np.isin(edges[1:-1], axis.edges))


def _axis(subtree: Tree, feature: int, drawn: set[int]) -> Axis:
    column, categories = subtree.data.values[feature], subtree.data.features[feature].categories
    known = column[~np.isnan(column)]
    if categories:
        edges, values = (
            np.arange(len(categories) + 1) - 0.5,
            np.arange(len(categories), dtype=float),
        )
    else:
        least, most = (known.min(), known.max()) if len(known) else (0.0, 0.0)
        margin = (most / 25 - least / 25) or max(abs(most) / 25, 0.5)
        if 1 < len(distinct := np.unique(known)) <= FEW_VALUES:
            margin = max(margin, np.diff(distinct).min() / 2)
        splits = [subtree.split(node) for node in drawn]
        cuts = [key for split in splits if split.features == (feature,) for key in split.keys[:-1]]
        edges = np.array([least - margin, *sorted(set(cuts)), most + margin])
        values = edges[1:]  # a cell includes its upper edge, as a branch does
    if len(known) < len(column):
        width = 1 if categories else edges[-1] / 10 - edges[0] / 10
        edges, values = np.append(edges, edges[-1] + width), np.append(values, np.nan)
    return Axis(feature, edges, values)


def _outcome_range(subtree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """For each node, the least and greatest outcome among the leaves under it."""
    lowest, highest = np.full(len(subtree.parent), np.inf), np.full(len(subtree.parent), -np.inf)
    lowest[subtree.leaves] = highest[subtree.leaves] = subtree.outcome[subtree.leaves]
    for nodes in subtree.levels_upwards:
        np.minimum.at(lowest, subtree.parent[nodes], lowest[nodes])
        np.maximum.at(highest, subtree.parent[nodes], highest[nodes])
    return lowest, highest
