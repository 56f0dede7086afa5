"""Put the levels of a large category in an order that is worth cutting."""

import numpy as np

from .criteria import MSE, Target
from .crosstab import Crosstab


def order_levels(target: Target, table: Crosstab) -> np.ndarray:
    """By mean, by class rate, or for three or more classes by a heuristic.

    For the first two the best grouping is always a cut in this order (Breiman and others 1984).
    The heuristic is the first principal component of the levels' class shares (Coppersmith, Hong
    and Hosking 1999).
    """
    shares = table.totals / table.weight[:, None]
    if target.measure == MSE:
        key = shares[:, 0] / (np.abs(shares[:, 0]).max() or 1)
    elif order_is_exact(target, table):
        key = shares[:, table.totals.sum(axis=0).argmax()]
    else:
        centred = shares - np.average(shares, axis=0, weights=table.weight)
        direction = np.linalg.eigh((centred.T * table.weight) @ centred)[1][:, -1]
        key = centred @ direction * np.sign(direction[np.abs(direction).argmax()])
    # Levels that differ by rounding alone keep their own order, whatever order the rows came in.
    return np.asarray(key.round(12).argsort(kind="stable"))


def order_is_exact(target: Target, table: Crosstab) -> bool:
    return target.measure == MSE or int(np.count_nonzero(table.totals.sum(axis=0))) <= 2
