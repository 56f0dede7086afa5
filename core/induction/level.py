"""The nodes that wait for a split, with their rows sorted by every feature.

Each column is sorted once, at the root. Dealing a node's rows out to its children in that order
keeps every child sorted too (Mehta, Agrawal and Rissanen 1996), so no node ever sorts.
"""

from typing import NamedTuple

import numpy as np

from ..compiled import kernel
from ..threads import share_columns
from .criteria import MSE, Target, add_row, total_impurity
from .splits import STRAIGHT, SplitTable, ask, route
from .thresholds import rows_up_to


class Summary(NamedTuple):
    """One entry for each of several nodes."""

    n_rows: np.ndarray
    weight: np.ndarray
    totals: np.ndarray  # (n_nodes, n_totals), see `criteria`
    mean: np.ndarray  # zero for classes
    impurity: np.ndarray

    def take(self, nodes: np.ndarray) -> "Summary":
        return Summary._make(column[nodes] for column in self)


class Level(NamedTuple):
    """Node i has the rows `order[feature, bounds[i]:bounds[i + 1]]`, sorted by that feature."""

    order: np.ndarray
    bounds: np.ndarray
    nodes: Summary
    paths: np.ndarray  # see `draws`

    def rows(self, node: int, feature: int = 0) -> np.ndarray:
        return self.order[feature, self.bounds[node] : self.bounds[node + 1]]


def summarise(target: Target, rows: np.ndarray, node_of_row: np.ndarray, n_nodes: int) -> Summary:
    """Sum up `rows` by node. A row whose node is -1 is passed over."""
    weight, mean, impurity = np.zeros((3, n_nodes))
    totals = np.zeros((n_nodes, target.n_totals))
    nodes = Summary(np.zeros(n_nodes, np.int64), weight, totals, mean, impurity)
    _sum_up(target, rows, node_of_row, nodes)
    return nodes


def deal(
    order: np.ndarray,
    node_of_row: np.ndarray,
    nodes: Summary,
    paths: np.ndarray,
    kept: np.ndarray,
    pairs: np.ndarray | None = None,
) -> Level:
    """The level made of the `kept` nodes. The other nodes' rows are finished and drop out.

    If nodes 2s and 2s + 1 share the rows from `pairs[s, 0]` to `pairs[s, 1]`, it is faster.
    """
    waiting = nodes.take(kept)
    bounds = np.zeros(len(kept) + 1, np.int64)
    waiting.n_rows.cumsum(out=bounds[1:])
    starts = np.full(len(nodes.n_rows) + 1, -1)  # the spare last entry answers for node -1
    starts[kept] = bounds[:-1]
    dealt = np.empty((len(order), bounds[-1]), np.uint32)

    def work(features: np.ndarray) -> None:
        if pairs is None:
            _deal_rows(order, features, node_of_row, starts, np.empty_like(starts), dealt)
        else:
            _deal_pairs(order, features, node_of_row, starts, pairs, dealt)

    share_columns(work, np.arange(len(order)), order.shape[1])
    return Level(dealt, bounds, waiting, paths[kept])


@kernel
def send_down(
    values: np.ndarray, level: Level, parents: np.ndarray, splits: SplitTable, child: np.ndarray
) -> None:
    """Set `child[row]` for the level's rows: children count from 0, and -1 means no split."""
    for row in level.order[0]:
        child[row] = -1
    first_child = 0
    for s in range(len(parents)):
        column, node = values[splits.feature[s]], parents[s]
        rows = level.order[splits.feature[s]][level.bounds[node] : level.bounds[node + 1]]
        start, key = 0, splits.bounds[s]
        while start < len(rows):
            value, stop = ask(splits, s, values, rows[start]), start + 1
            if splits.partner[s] == STRAIGHT:  # the rows are sorted: all up to a key go one way
                while splits.keys[key] < value:
                    key += 1
                stop = len(rows) if np.isnan(value) else rows_up_to(column, rows, splits.keys[key])
            branch = route(splits, s, value)
            for row in rows[start:stop]:
                child[row] = first_child + branch
            start = stop
        first_child += splits.n_branches[s]


@kernel
def _sum_up(target: Target, rows: np.ndarray, node_of_row: np.ndarray, nodes: Summary) -> None:
    for row in rows:
        node = node_of_row[row]
        if node >= 0:
            nodes.n_rows[node] += 1
            nodes.weight[node] += target.weights[row]
            if target.measure == MSE:  # a running mean stays exact when all values are equal
                share = target.weights[row] / nodes.weight[node]
                nodes.mean[node] += share * (target.numbers[row] - nodes.mean[node])
    for row in rows:
        node = node_of_row[row]
        if node >= 0:
            add_row(target, nodes.totals[node], row, target.weights[row], nodes.mean[node])
    for node in range(len(nodes.weight)):
        weight = nodes.weight[node]
        if weight > 0:
            nodes.impurity[node] = total_impurity(target, nodes.totals[node], weight) / weight


@kernel
def _deal_rows(
    order: np.ndarray,
    features: np.ndarray,
    node_of_row: np.ndarray,
    starts: np.ndarray,
    free: np.ndarray,
    dealt: np.ndarray,
) -> None:
    for feature in features:
        for node in range(len(starts)):
            free[node] = starts[node]
        rows, places = order[feature], dealt[feature]
        for i in range(len(rows)):
            node = node_of_row[rows[i]]
            place = free[node]
            if place >= 0:
                places[place] = rows[i]
                free[node] = place + 1


@kernel
def _deal_pairs(
    order: np.ndarray,
    features: np.ndarray,
    node_of_row: np.ndarray,
    starts: np.ndarray,
    pairs: np.ndarray,
    dealt: np.ndarray,
) -> None:
    """With two children, both free places stay in registers, and there is no jump to guess."""
    n_kept, one = dealt.shape[1], np.uint64(1)
    firsts = np.where(starts < 0, n_kept, starts).astype(np.uint64)
    places = np.empty(n_kept + order.shape[1], np.uint32)  # finished rows land past the kept ones
    for feature in features:
        rows, own = order[feature], dealt[feature]
        for s in range(len(pairs)):
            left, right = firsts[2 * s], firsts[2 * s + 1]
            for i in range(np.uint64(pairs[s, 0]), np.uint64(pairs[s, 1])):
                goes_right = np.uint64(node_of_row[rows[i]] & 1)
                places[left + goes_right * (right - left)] = rows[i]
                left, right = left + one - goes_right, right + goes_right
        for i in range(n_kept):
            own[i] = places[i]
