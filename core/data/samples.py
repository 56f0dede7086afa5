"""Samples of the training rows that reuse their one sort. A repeated row is a heavier row."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..compiled import kernel
from .dataset import Dataset
from .holdout import hold_out


def bootstrap(n_rows: int, seed: int) -> np.ndarray:
    """How often each row comes up in `n_rows` draws with replacement (Efron 1979)."""
    return np.bincount(np.random.default_rng(seed).integers(n_rows, size=n_rows), minlength=n_rows)


def sample(data: Dataset, counts: np.ndarray) -> Dataset:
    """Each row, weighted by its count. Rows with a count of 0 are left out."""
    rows = counts.nonzero()[0]
    order = np.empty((len(data.features), len(rows)), np.uint32)
    _keep_order(data.order, rows, order)
    weights = data.weights[rows] * counts[rows]
    return _sorted(data.take(rows), order, weights=weights)


def with_same_rows(data: Dataset, **changes: Any) -> Dataset:
    """The rows with other `weights` or another `target`."""
    return _sorted(data, data.order, **changes)


def at_most(data: Dataset, n_rows: int, seed: int) -> Dataset:
    """All the rows, or a stratified sample if there are more than `n_rows`."""
    return data if data.n_rows <= n_rows else hold_out(data, 1 - n_rows / data.n_rows, seed)[0]


def _sorted(data: Dataset, order: np.ndarray, **changes: Any) -> Dataset:
    changed = replace(data, **changes)
    vars(changed)["order"] = order  # where the cached property looks first
    return changed


@kernel
def _keep_order(order: np.ndarray, rows: np.ndarray, kept: np.ndarray) -> None:
    """Fill `kept` with the places in `rows`, in each feature's order."""
    place = np.full(order.shape[1], -1, np.int32)
    for i in range(len(rows)):
        place[rows[i]] = i
    for feature in range(len(order)):
        free, own = 0, kept[feature]
        for row in order[feature]:
            if free < len(own):  # write first and step after, so that there is no jump to guess
                own[free] = place[row]
                free += place[row] >= 0
