"""Put a feature's categories in an order that is worth cutting."""

from typing import NamedTuple

import numpy as np

from ...compiled import helper, kernel, routine
from ..criteria import MSE, Target
from .crosstab import Crosstab

_MOST_INSERTED = 64  # categories. Up to here, sorting by insertion is the quickest


class Ordering(NamedTuple):
    """Room for one feature's categories."""

    keys: np.ndarray
    places: np.ndarray  # in the crosstab, by rising key


@routine
def room_for_order(table: Crosstab) -> Ordering:
    return Ordering(np.empty(len(table.weight)), np.empty(len(table.weight), np.int64))


@helper
def order_is_exact(target: Target, totals: np.ndarray) -> bool:
    """Whether the best grouping is always a cut in the order (Breiman and others 1984)."""
    n_classes = 0
    for k in range(len(totals)):
        n_classes += totals[k] > 0
    return target.measure == MSE or n_classes <= 2


@helper
def order_categories(
    target: Target, totals: np.ndarray, table: Crosstab, n_categories: int, ordering: Ordering
) -> None:
    """By mean, by class rate or, with three classes, by a heuristic. `totals` are the node's."""
    keys, places = ordering.keys[:n_categories], ordering.places[:n_categories]
    if order_is_exact(target, totals):
        commonest, largest = 0, 0.0
        for k in range(0 if target.measure == MSE else len(totals)):
            commonest = k if totals[k] > totals[commonest] else commonest
        for at in range(n_categories):
            keys[at] = table.totals[at, commonest] / table.weight[at]
            largest = max(largest, abs(keys[at]))
        unit = largest if target.measure == MSE and largest > 0 else 1.0
    else:
        _first_component(table.totals[:n_categories], table.weight[:n_categories], keys)
        unit = 1.0
    for at in range(n_categories):  # keys that differ by rounding alone keep their own order
        keys[at] = np.rint(keys[at] / unit * 1e12)
    if n_categories > _MOST_INSERTED:
        _sort_many(keys, places)
        return
    for at in range(n_categories):
        free = at
        while free > 0 and keys[places[free - 1]] > keys[at]:
            places[free], free = places[free - 1], free - 1
        places[free] = at


@kernel
def _sort_many(keys: np.ndarray, places: np.ndarray) -> None:
    for rank, at in enumerate(np.argsort(keys, kind="mergesort")):
        places[rank] = at


@kernel
def _first_component(totals: np.ndarray, weights: np.ndarray, keys: np.ndarray) -> None:
    """The first principal component of the class shares (Coppersmith, Hong and Hosking 1999)."""
    n_categories, n_classes = totals.shape
    centred, spread = np.zeros(totals.shape), np.zeros((n_classes, n_classes))
    for k in range(n_classes):
        in_class = weight = 0.0
        for at in range(n_categories):
            in_class, weight = in_class + totals[at, k], weight + weights[at]
        for at in range(n_categories):
            centred[at, k] = totals[at, k] / weights[at] - in_class / weight
    for at in range(n_categories):
        for k in range(n_classes):
            for other in range(n_classes):
                spread[k, other] += centred[at, k] * weights[at] * centred[at, other]
    directions, longest = np.linalg.eigh(spread)[1], 0
    for k in range(n_classes):  # its sign is arbitrary, so its longest entry is made positive
        longest = k if abs(directions[k, -1]) > abs(directions[longest, -1]) + 1e-12 else longest
    for at in range(n_categories):
        keys[at] = 0.0
        for k in range(n_classes):
            keys[at] += centred[at, k] * directions[k, -1] * np.sign(directions[longest, -1])
