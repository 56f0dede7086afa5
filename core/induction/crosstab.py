"""A node's rows summed up by category: the table that groupings and CHAID work on."""

from typing import NamedTuple

import numpy as np

from ..compiled import helper, kernel
from .criteria import add_row
from .level import Level
from .scoring import Problem


class Crosstab(NamedTuple):
    """One entry for each level present, in order. Missing values come last, as the level NaN."""

    levels: np.ndarray
    n_rows: np.ndarray
    weight: np.ndarray
    totals: np.ndarray  # (n_levels, n_totals)


def crosstab(problem: Problem, level: Level, node: int, feature: int) -> Crosstab:
    table = blank_crosstab(problem, problem.n_levels[feature])
    n_levels = _fill(problem, level, node, feature, table)
    return Crosstab._make(column[:n_levels] for column in table)


def blank_crosstab(problem: Problem, n_levels: int) -> Crosstab:
    totals = np.empty((n_levels, problem.target.n_totals))
    return Crosstab(np.empty(n_levels), np.empty(n_levels, np.int64), np.empty(n_levels), totals)


@helper
def fill_crosstab(problem: Problem, level: Level, node: int, feature: int, table: Crosstab) -> int:
    """Fill the top of `table` and return the number of levels. Equal values are neighbours."""
    target, column = problem.target, problem.values[feature]
    at, previous = -1, -np.inf
    for i in range(level.bounds[node], level.bounds[node + 1]):
        row = level.order[feature, i]
        if column[row] != previous and not np.isnan(previous):
            at, previous = at + 1, column[row]
            table.levels[at], table.n_rows[at], table.weight[at] = previous, 0, 0.0
            for k in range(target.n_totals):
                table.totals[at, k] = 0.0
        table.n_rows[at] += 1
        table.weight[at] += target.weights[row]
        add_row(target, table.totals[at], row, target.weights[row], level.nodes.mean[node])
    return at + 1


@kernel
def _fill(problem: Problem, level: Level, node: int, feature: int, table: Crosstab) -> int:
    return fill_crosstab(problem, level, node, feature, table)
