"""How mixed a set of rows is (Breiman, Friedman, Olshen and Stone 1984; Quinlan 1986).

Rows are summed up in their `totals`: the weight in each class or, for a numeric target, the sums
of the deviations and of the squared deviations from a `centre`. Each measure returns impurity
times weight, so the children of a split can simply be added.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..data.dataset import Dataset, Task
from .compiled import helper

GINI, ENTROPY, MSE = range(3)


@dataclass(frozen=True)
class Criterion:
    title: str
    task: Task
    measure: int
    impurity_name: str
    gain_name: str


CRITERIA = {
    "gini": Criterion("Gini", "classification", GINI, "Gini", "Gini gain"),
    "entropy": Criterion("Entropy", "classification", ENTROPY, "entropy", "information gain"),
    # CHAID chooses by significance. Its measure serves only to tell when a node is pure.
    "chaid": Criterion("CHAID", "classification", GINI, "Gini", "significance"),
    "mse": Criterion("MSE", "regression", MSE, "MSE", "drop in MSE"),
}


class Target(NamedTuple):
    """The target column and the measure, in the form that compiled code takes."""

    measure: int
    n_totals: int
    labels: np.ndarray
    numbers: np.ndarray
    weights: np.ndarray
    logs: np.ndarray  # n * log2(n) for each whole count, when counts are all that can occur


def make_target(data: Dataset, criterion: str) -> Target:
    measure = CRITERIA[criterion].measure
    if measure == MSE:
        return Target(MSE, 2, np.empty(0, np.uint8), data.target, data.weights, np.empty(0))
    logs = np.empty(0)
    if measure == ENTROPY and (data.weights == 1).all():
        counts = np.arange(data.n_rows + 1.0)
        logs = counts * np.log2(np.maximum(counts, 1))
    labels = data.target.astype(np.uint8)
    return Target(measure, len(data.classes), labels, data.target, data.weights, logs)


@helper
def gini(counts: np.ndarray, n: float) -> float:
    """n * (1 - sum of p²), where p is a class's share."""
    squares = 0.0
    for k in range(len(counts)):
        squares += counts[k] * counts[k]
    return (n * n - squares) / n


@helper
def entropy(counts: np.ndarray, n: float, logs: np.ndarray) -> float:
    """n * -(sum of p log2 p), which is n log2 n - sum of count log2 count."""
    bits = _n_log_n(n, logs)
    for k in range(len(counts)):
        bits -= _n_log_n(counts[k], logs)
    return bits


@helper
def squared_error(sums: np.ndarray, n: float) -> float:
    """The sum of squared distances from the rows' own mean, whatever the centre was."""
    return float(sums[1] - sums[0] * sums[0] / n)


@helper
def total_impurity(target: Target, totals: np.ndarray, weight: float) -> float:
    if target.measure == GINI:
        return gini(totals, weight)
    if target.measure == ENTROPY:
        return entropy(totals, weight, target.logs)
    return squared_error(totals, weight)


@helper
def add_row(target: Target, totals: np.ndarray, row: int, weight: float, centre: float) -> None:
    """Count a row in `totals`. A negative weight takes it out again."""
    if target.measure == MSE:
        deviation = target.numbers[row] - centre
        totals[0] += weight * deviation
        totals[1] += weight * deviation * deviation
    else:
        totals[target.labels[row]] += weight


@helper
def _n_log_n(n: float, logs: np.ndarray) -> float:
    if len(logs) > 0:
        return float(logs[np.uint32(np.int32(n))])
    return n * math.log2(n) if n > 0 else 0.0
