"""Pearson's correlation of a feature with a numeric target. A blank counts as the mean."""

import math

import numpy as np

from ...compiled import kernel
from ..frontier import Frontier
from .problem import Problem
from .thresholds import known_rows


def correlations(problem: Problem, frontier: Frontier, wanted: np.ndarray) -> np.ndarray:
    """(n_nodes, n_features): r where it is `wanted`, and 0 for a feature that does not vary."""
    r = np.zeros(wanted.shape)
    _correlate(problem, frontier, wanted, r)
    return r


@kernel
def deviation_sums(
    problem: Problem, frontier: Frontier, node: int, feature: int
) -> tuple[float, float, float, float]:
    """(unit, mean of x, Σ dx dy, Σ dx²). dx is x − mean in units, so that no square overflows."""
    column, target = problem.values[feature], problem.target
    rows = known_rows(problem, frontier, node, feature)
    least = column[rows[0]] if len(rows) > 0 else 0.0
    unit = column[rows[-1]] / 2 - least / 2 if len(rows) > 0 else 0.0
    if unit == 0:
        return 1.0, least, 0.0, 0.0
    weight = centre = products = squares = 0.0
    for row in rows:
        weight += target.weights[row]
        centre += target.weights[row] * (column[row] / unit - least / unit)
    centre /= weight
    for row in rows:
        dx = column[row] / unit - least / unit - centre
        products += target.weights[row] * dx * (target.numbers[row] - frontier.nodes.mean[node])
        squares += target.weights[row] * dx * dx
    return unit, least + centre * unit, products, squares


@kernel
def _correlate(problem: Problem, frontier: Frontier, wanted: np.ndarray, r: np.ndarray) -> None:
    for feature in range(r.shape[1]):
        for node in range(len(r)):
            if wanted[node, feature]:
                _, _, products, squares = deviation_sums(problem, frontier, node, feature)
                spread = squares * frontier.nodes.impurity[node] * frontier.nodes.weight[node]
                r[node, feature] = products / math.sqrt(spread) if spread > 0 else 0.0
