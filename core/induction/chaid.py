"""CHAID: bin the numbers, merge each feature's categories, and take the most significant."""

import math
from dataclasses import dataclass

import numpy as np

from ..compiled import kernel
from ..data.dataset import Dataset
from .chi_square import bonferroni, log_p_value
from .criteria import MSE, Target
from .crosstab import Crosstab, blank_crosstab, crosstab, fill_crosstab
from .f_test import f_statistic, log_p_of_f
from .level import Level
from .merging import Groups, blank_groups, merge_alike, merge_small, test_groups
from .scoring import NO_SPLIT, Best, Problem, Scored
from .splits import Split, SplitTable, split_levels, tabulate_splits
from .thresholds import midpoint

# Merging takes time with the square of the bins, so even "midpoints" has a limit.
N_BINS = {"deciles": 10, "percentiles": 100, "midpoints": 1_000}


@dataclass(frozen=True, eq=False)
class Merging:
    """The course of one feature's merging at one node."""

    table: Crosstab  # before any merging
    rounds: np.ndarray  # see `Groups.rounds`
    group_of: np.ndarray  # each level's group, counted from 0


def bin_tops(known: np.ndarray, n_bins: int = 10) -> np.ndarray:
    """The largest value in each bin of sorted values. Equal values stay together."""
    last = np.flatnonzero(np.diff(known, append=np.inf))
    if len(last) <= n_bins:
        return np.asarray(known[last])
    bins = -(-n_bins * (last + 1) // len(known))  # the share at or below, in bins, rounded up
    tops = known[last[np.diff(bins, append=n_bins + 1) > 0]]
    return np.asarray(tops if len(tops) > 1 else known[last[-2:]])


def binned_values(data: Dataset, cut_rule: str) -> np.ndarray:
    """`data.values` with each number raised to the top of its bin."""
    binned = data.values.copy()
    for feature, column, rows in zip(data.features, binned, data.order, strict=True):
        if not feature.is_category:
            known = column[rows[: np.count_nonzero(~np.isnan(column))]]
            tops = bin_tops(known, N_BINS[cut_rule])
            ends = known.searchsorted(tops, side="right")
            if cut_rule == "midpoints":
                tops[:-1] = list(map(midpoint, tops[:-1].tolist(), known[ends[:-1]].tolist()))
            column[rows[: len(known)]] = tops.repeat(np.diff(ends, prepend=0))
    return binned


def search(problem: Problem, level: Level, features: np.ndarray, best: Best) -> None:
    """Score these features at every node of the level by -ln(adjusted p)."""
    table = blank_crosstab(problem, problem.n_levels[features].max())
    groups = blank_groups(table, problem.target.measure == MSE)
    shapes = np.zeros((len(level.bounds) - 1, len(features), 4), np.int64)
    log_p = np.zeros(shapes.shape[:2])
    _test_features(problem, level, features, best.drawn, groups, shapes, log_p)
    log_ways = [math.log(bonferroni(*shape)) for shape in shapes.reshape(-1, 4).tolist()]
    adjusted = np.minimum(log_p + np.reshape(log_ways, log_p.shape), 0)
    best.scores[:, features] = np.where(shapes[:, :, 1] > 1, -adjusted, best.scores[:, features])


def candidates(problem: Problem, level: Level, feature: int) -> Scored:
    """A feature has one candidate at most, its merged groups. Their sizes block nothing."""
    best = Best.empty(1, len(problem.values))
    search(problem, level, np.array([feature]), best)
    smallest = np.array([problem.rows_in_leaf])
    scored = Scored(best.scores[:, feature], smallest, np.array([0]), np.zeros(1))
    return scored.first(int(scored.scores[0] > NO_SPLIT))


def make_splits(
    problem: Problem, level: Level, nodes: np.ndarray, features: np.ndarray, codes: np.ndarray
) -> SplitTable:
    """One branch a group, after the small groups have joined others. One branch may be all."""
    splits = [
        split_groups(problem, feature, merge(problem, level, node, feature, problem.rows_in_leaf))
        for node, feature in zip(nodes.tolist(), features.tolist(), strict=True)
    ]
    return tabulate_splits(splits)


def significance(target: Target, level: Level, scores: np.ndarray) -> np.ndarray:
    """(n_nodes, n): -ln(raw p) of two-way splits, from chi-square per row or the drop in MSE."""
    shown = scores.copy()
    _two_way_p(target, level, shown)
    return shown


def merge(problem: Problem, level: Level, node: int, feature: int, least_rows: int) -> Merging:
    table = crosstab(problem, level, node, feature)
    groups = blank_groups(
        Crosstab._make(column.copy() for column in table), problem.target.measure == MSE
    )
    _merge(groups, bool(problem.is_ordered[feature]), problem.alpha_merge, least_rows)
    group_of = np.unique(groups.group_of[: len(table.levels)], return_inverse=True)[1]
    return Merging(table, groups.rounds[: groups.n_rounds[0]], group_of)


def split_groups(problem: Problem, feature: int, merging: Merging) -> Split:
    split = split_levels(feature, merging.table.levels, merging.group_of)
    if not problem.is_ordered[feature]:
        return split
    tops = dict(zip(split.branches, split.keys, strict=True))  # each group's last level
    keys = [*list(tops.values())[:-1], math.inf]
    return split._replace(keys=keys, branches=list(tops), by_level=False)


@kernel
def _two_way_p(target: Target, level: Level, scores: np.ndarray) -> None:
    for node in range(len(scores)):
        n, impurity = level.nodes.weight[node], level.nodes.impurity[node]
        df = int(np.count_nonzero(level.nodes.totals[node])) - 1
        for at, score in enumerate(scores[node]):
            if score > NO_SPLIT and target.measure == MSE:
                statistic = f_statistic(score, impurity - score, 1, n - 2)
                scores[node, at] = -log_p_of_f(statistic, 1, n - 2)
            elif score > NO_SPLIT:
                scores[node, at] = -log_p_value(n * score, df)


@kernel
def _merge(groups: Groups, ordered: bool, alpha: float, least_rows: int) -> None:
    merge_alike(groups, len(groups.table.levels), ordered, alpha)
    merge_small(groups, len(groups.table.levels), ordered, least_rows)


@kernel
def _test_features(
    problem: Problem,
    level: Level,
    features: np.ndarray,
    drawn: np.ndarray,
    groups: Groups,
    shapes: np.ndarray,
    log_p: np.ndarray,
) -> None:
    """Fill in each raw log p, and in `shapes` the arguments of its Bonferroni multiplier."""
    for place in range(len(features)):
        ordered = problem.is_ordered[features[place]]
        for node in range(len(level.bounds) - 1):
            if not drawn[node, features[place]]:
                continue
            n_levels = fill_crosstab(problem, level, node, features[place], groups.table)
            merge_alike(groups, n_levels, ordered, problem.alpha_merge)
            n_groups, log_p[node, place] = test_groups(groups, n_levels)
            shape = shapes[node, place]
            shape[0], shape[1], shape[2] = n_levels, n_groups, ordered
            shape[3] = np.isnan(groups.table.levels[n_levels - 1])
