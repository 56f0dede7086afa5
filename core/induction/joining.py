"""Join the levels that growth has left into the columns of one table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..compiled import any_int, in_place_of, kernel, routine
from .criteria import blank_summary
from .levels import Level, Nodes
from .splits import SplitTable, blank_splits
from .stopping import Stop


class Joined(NamedTuple):
    """The fields of a `Tree`. Nodes and splits are numbered in the order they were made in."""

    nodes: Nodes
    parent: np.ndarray
    depth: np.ndarray
    splits: SplitTable
    fallback: np.ndarray


@routine
def join_levels(root: Nodes, levels: Sequence[Level]) -> Joined:
    n_nodes, n_searched, n_splits, n_keys = 1, 0, 0, 0
    for level in levels:
        n_nodes += len(level.children.stops)
        n_searched += len(level.ids)
        n_splits += len(level.splits.feature)
        n_keys += len(level.splits.keys)
    summary = blank_summary(n_nodes, root.summary.totals.shape[1])
    nodes = Nodes(summary, np.zeros(n_nodes, np.uint64), np.zeros(n_nodes, np.int8))
    splits = blank_splits(n_splits, n_keys)
    searched, verdicts = np.zeros(n_searched, np.int64), np.zeros(n_searched, np.int8)
    _put_nodes(nodes, any_int(0), root)
    n_nodes, n_searched, n_splits = 1, any_int(0), any_int(0)
    for level in levels:
        _put_nodes(nodes, n_nodes, level.children)
        _put_splits(splits, n_splits, level.splits)
        _put(searched, n_searched, level.ids)
        _put(verdicts, n_searched, level.stops)
        n_nodes += len(level.children.stops)
        n_searched += len(level.ids)
        n_splits += len(level.splits.feature)
    parent, depth, fallback = _link(nodes, searched, verdicts, splits.n_branches)
    return Joined(nodes, parent, depth, splits, fallback)


@kernel
def _link(
    nodes: Nodes, searched: np.ndarray, verdicts: np.ndarray, n_branches: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Enter the verdicts. Gives each node's parent and depth, and each split's largest branch."""
    n_rows = nodes.summary.n_rows
    parent, depth = np.zeros(len(n_rows), np.int64), np.zeros(len(n_rows), np.int64)
    largest, s, first_child = np.zeros(len(n_branches), np.int64), 0, 1
    parent[0] = -1
    for i in range(len(searched)):
        node = searched[i]
        nodes.stops[node] = verdicts[i]
        if verdicts[i] == Stop.NONE.value:
            for branch in range(n_branches[s]):
                parent[first_child + branch], depth[first_child + branch] = node, depth[node] + 1
                if n_rows[first_child + branch] > n_rows[first_child + largest[s]]:
                    largest[s] = branch
            s, first_child = s + 1, first_child + n_branches[s]
    return parent, depth, largest


@routine
def _put_nodes(nodes: Nodes, start: int, made: Nodes) -> None:
    _put(nodes.summary.n_rows, start, made.summary.n_rows)
    _put(nodes.summary.weight, start, made.summary.weight)
    _put(nodes.summary.totals, start, made.summary.totals)
    _put(nodes.summary.mean, start, made.summary.mean)
    _put(nodes.summary.impurity, start, made.summary.impurity)
    _put(nodes.seeds, start, made.seeds)
    _put(nodes.stops, start, made.stops)


@routine
def _put_splits(splits: SplitTable, start: int, made: SplitTable) -> None:
    first_key = splits.bounds[start]
    _put(splits.feature, start, made.feature)
    _put(splits.keys, first_key, made.keys)
    _put(splits.branches, first_key, made.branches)
    _put(splits.n_branches, start, made.n_branches)
    _put(splits.missing_branch, start, made.missing_branch)
    _put(splits.by_category, start, made.by_category)
    _put(splits.partner, start, made.partner)
    _put(splits.slope, start, made.slope)
    _put(splits.bounds, start, made.bounds + first_key)


def _put(whole: np.ndarray, start: int, part: np.ndarray) -> None:
    whole[start : start + len(part)] = part


@in_place_of(_put)
def _put_one_by_one(whole: np.ndarray, start: int, part: np.ndarray) -> None:
    """numba takes a second to compile each kind of assignment to a slice."""
    places, entries = whole[start:].flat, part.flat
    for i in range(part.size):
        places[i] = entries[i]
