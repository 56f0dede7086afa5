"""The question that a node asks, and the one function that answers it for a row."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ..data.features import UNSEEN
from .compiled import helper, kernel

NEVER_SEEN = -1  # no training row at this node had such a value


class Split(NamedTuple):
    """A threshold, a row of intervals or groups of categories, with any number of branches.

    A value takes the branch of the first key at or above it: `age <= 9.5` has the keys
    (9.5, inf). Where the split goes `by_level`, the key must be the value itself.
    """

    feature: int
    keys: Sequence[float]
    branches: Sequence[int]
    n_branches: int
    missing_branch: int
    by_level: bool

    def route(self, values: np.ndarray) -> np.ndarray:
        """The branch of each value of this split's feature, or NEVER_SEEN."""
        return _route_values(tabulate_splits([self]), np.array(values, dtype=float))


class SplitTable(NamedTuple):
    """Many splits as flat arrays. Split s owns `keys[bounds[s]:bounds[s + 1]]`."""

    feature: np.ndarray
    keys: np.ndarray
    branches: np.ndarray
    n_branches: np.ndarray
    missing_branch: np.ndarray
    by_level: np.ndarray
    bounds: np.ndarray

    def split(self, s: int) -> Split:
        own = slice(self.bounds[s], self.bounds[s + 1])
        return Split(
            int(self.feature[s]),
            tuple(self.keys[own].tolist()),
            tuple(self.branches[own].tolist()),
            int(self.n_branches[s]),
            int(self.missing_branch[s]),
            bool(self.by_level[s]),
        )


def tabulate_splits(splits: Sequence[Split]) -> SplitTable:
    feature, keys, branches, n_branches, missing, by_level = tuple(zip(*splits)) or [()] * 6  # noqa: B905
    return SplitTable(
        np.array(feature, np.int64),
        np.fromiter(chain.from_iterable(keys), float),
        np.fromiter(chain.from_iterable(branches), np.int64),
        np.array(n_branches, np.int64),
        np.array(missing, np.int64),
        np.array(by_level, bool),
        np.fromiter(accumulate(map(len, keys), initial=0), np.int64),
    )


@helper
def route(splits: SplitTable, s: int, value: float) -> int:
    """The branch that split `s` gives a value. Training, prediction and the map all ask here."""
    if np.isnan(value):
        return int(splits.missing_branch[s])
    place = splits.bounds[s]
    remaining = splits.bounds[s + 1] - place
    while remaining > 1:  # bisection, with no jump for the processor to guess wrong
        half = remaining >> 1
        place += half * (splits.keys[place + half - 1] < value)
        remaining -= half
    if value == UNSEEN or (splits.by_level[s] and splits.keys[place] != value):
        return NEVER_SEEN
    return int(splits.branches[place])


@kernel
def _route_values(splits: SplitTable, values: np.ndarray) -> np.ndarray:
    branches = np.empty(len(values), np.int64)
    for i in range(len(values)):
        branches[i] = route(splits, np.int64(0), values[i])  # type: ignore[arg-type]
    return branches


def split_levels(feature: int, levels: np.ndarray, branches: np.ndarray) -> Split:
    """Send each of the sorted `levels` down its branch. A last level of NaN means missing."""
    n_known = len(levels) - int(np.isnan(levels[-1]))
    keys, ways = levels.tolist(), branches.tolist()
    missing_branch = ways[-1] if n_known < len(levels) else NEVER_SEEN
    return Split(feature, keys[:n_known], ways[:n_known], max(ways) + 1, missing_branch, True)
