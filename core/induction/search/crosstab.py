"""A node's rows summed up by category: the table that groupings and CHAID work on."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ...compiled import helper, kernel, routine
from ...data.sorting import FEW, MOST_FEW, Layout
from ..criteria import add_row
from ..frontier import Frontier
from .problem import Problem


class Crosstab(NamedTuple):
    """One entry for each category present, in order. Missing values come last, as NaN."""

    categories: np.ndarray
    n_rows: np.ndarray
    weight: np.ndarray
    totals: np.ndarray  # (n_categories, n_totals)


def crosstab(problem: Problem, frontier: Frontier, node: int, feature: int) -> Crosstab:
    table = blank_crosstab(problem, problem.n_categories[feature])
    n_categories = _fill(problem, frontier, node, feature, table)
    return Crosstab._make(column[:n_categories] for column in table)


@routine
def blank_crosstab(problem: Problem, n_categories: int) -> Crosstab:
    """Past the categories it has room for a tally by code, which is zero between uses."""
    room = max(n_categories, MOST_FEW) + MOST_FEW
    totals = np.zeros((room, problem.target.n_totals))
    return Crosstab(np.zeros(room), np.zeros(room, np.int64), np.zeros(room), totals)


@helper
def fill_crosstab(
    problem: Problem,
    layout: Layout | None,
    frontier: Frontier,
    node: int,
    feature: int,
    table: Crosstab,
) -> int:
    """Fill the top of `table`, and return the number of categories."""
    line, start, stop = feature, frontier.bounds[node], frontier.bounds[node + 1]
    if layout is not None:
        line = layout.slot[feature]
        if line == FEW:
            rows, mean = frontier.order[0][start:stop], frontier.nodes.mean[node]
            return _count_codes(problem, layout, feature, rows, mean, table)
    target, column = problem.target, problem.values[feature]
    at, previous = -1, -np.inf
    for row in frontier.order[line][start:stop]:  # sorted, so equal values are neighbours
        if column[row] != previous and not np.isnan(previous):
            at, previous = at + 1, column[row]
            table.categories[at], table.n_rows[at], table.weight[at] = previous, 0, 0.0
            for k in range(target.n_totals):
                table.totals[at, k] = 0.0
        table.n_rows[at] += 1
        table.weight[at] += target.weights[row]
        add_row(target, table.totals[at], row, target.weights[row], frontier.nodes.mean[node])
    return at + 1


@helper
def _count_codes(
    problem: Problem, layout: Layout, feature: int, rows: np.ndarray, mean: float, table: Crosstab
) -> int:
    """The rows may come in any order. A bit for each code says which of them occur."""
    target, codes, one = problem.target, layout.codes[feature], np.uint64(1)
    tally, present, count = np.uint64(len(table.weight) - MOST_FEW), np.uint64(0), 0
    for i in range(len(rows)):
        row = rows[i]
        at, present = tally + codes[row], present | one << np.uint64(codes[row])
        table.n_rows[at] += 1
        table.weight[at] += target.weights[row]
        add_row(target, table.totals[at], row, target.weights[row], mean)
    while present:
        code, present = trailing_zeros(present), present & (present - one)
        table.categories[count], at = layout.few_values[feature, code], tally + code
        table.n_rows[count], table.n_rows[at] = table.n_rows[at], 0
        table.weight[count], table.weight[at] = table.weight[at], 0.0
        for k in range(target.n_totals):
            table.totals[count, k], table.totals[at, k] = table.totals[at, k], 0.0
        count += 1
    return count


@kernel
def _fill(problem: Problem, frontier: Frontier, node: int, feature: int, table: Crosstab) -> int:
    return fill_crosstab(problem, None, frontier, node, feature, table)
