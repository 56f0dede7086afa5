"""The question that a node asks, and the one function that answers it for a row."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from ..compiled import any_int, helper, kernel, routine
from ..data.features import UNSEEN

NEVER_SEEN = -1  # no training row at this node had such a value
STRAIGHT = -1  # in place of a partner
MOST_KEYS_COUNTED = np.uint64(4)  # more are first narrowed down by bisection


class Split(NamedTuple):
    """A threshold, a row of intervals or groups of categories, with any number of branches.

    A value takes the branch of the first key at or above it: `age <= 9.5` has the keys
    (9.5, inf). Where the split goes `by_category`, the key must be the value itself.
    An oblique split has a `partner`, and its value is `feature + slope × partner`.
    """

    feature: int
    keys: Sequence[float]
    branches: Sequence[int]
    n_branches: int
    missing_branch: int
    by_category: bool
    partner: int = STRAIGHT
    slope: float = 0.0

    @property
    def is_oblique(self) -> bool:
        return self.partner != STRAIGHT

    @property
    def features(self) -> tuple[int, ...]:
        return (self.feature, self.partner) if self.is_oblique else (self.feature,)

    def asked(self, values: np.ndarray) -> np.ndarray:
        """The value that this split asks about, for each of the rows (n_features, n_rows)."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(ask(question_of(tabulate_splits([self]), 0), values, slice(None)))

    def route(self, values: np.ndarray) -> np.ndarray:
        """The branch of each value that is `asked`, or NEVER_SEEN."""
        return _route_values(tabulate_splits([self]), np.array(values, dtype=float))


class SplitTable(NamedTuple):
    """Many splits as flat arrays. Split s owns `keys[bounds[s]:bounds[s + 1]]`."""

    feature: np.ndarray
    keys: np.ndarray
    branches: np.ndarray
    n_branches: np.ndarray
    missing_branch: np.ndarray
    by_category: np.ndarray
    partner: np.ndarray
    slope: np.ndarray
    bounds: np.ndarray

    def split(self, s: int) -> Split:
        keys = slice(self.bounds[s], self.bounds[s + 1])
        return Split(
            int(self.feature[s]),
            tuple(self.keys[keys].tolist()),
            tuple(self.branches[keys].tolist()),
            int(self.n_branches[s]),
            int(self.missing_branch[s]),
            bool(self.by_category[s]),
            int(self.partner[s]),
            float(self.slope[s]),
        )

    def take(self, chosen: np.ndarray) -> SplitTable:
        sizes = self.bounds[chosen + 1] - self.bounds[chosen]
        bounds = _bounds(sizes)
        keys = (self.bounds[chosen] - bounds[:-1]).repeat(sizes) + np.arange(bounds[-1])
        return self._select(chosen, keys, bounds)

    def part(self, start: int, stop: int) -> SplitTable:
        bounds = self.bounds[start : stop + 1]
        return self._select(slice(start, stop), slice(bounds[0], bounds[-1]), bounds - bounds[0])

    def _select(self, splits: Any, keys: Any, bounds: np.ndarray) -> SplitTable:
        rest = (column[splits] for column in self[3:-1])
        first = self.feature[splits], self.keys[keys], self.branches[keys]
        return SplitTable._make((*first, *rest, bounds))


@routine
def blank_splits(n_splits: int, n_keys: int) -> SplitTable:
    return SplitTable(
        feature=np.zeros(n_splits, np.int64),
        keys=np.zeros(n_keys),
        branches=np.zeros(n_keys, np.int64),
        n_branches=np.zeros(n_splits, np.int64),
        missing_branch=np.zeros(n_splits, np.int64),
        by_category=np.zeros(n_splits, np.bool_),
        partner=np.zeros(n_splits, np.int64),
        slope=np.zeros(n_splits),
        bounds=np.zeros(n_splits + 1, np.int64),
    )


def join_splits(tables: Sequence[SplitTable]) -> SplitTable:
    *columns, bounds = zip(*tables, strict=True)
    sizes = np.diff(np.concatenate(bounds))  # where two tables meet it is not positive
    return SplitTable._make((*map(np.concatenate, columns), _bounds(sizes[sizes > 0])))


def _bounds(sizes: np.ndarray) -> np.ndarray:
    bounds = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=bounds[1:])
    return bounds


def tabulate_splits(splits: Sequence[Split]) -> SplitTable:
    columns = tuple(zip(*splits, strict=True)) or [()] * len(Split._fields)
    feature, keys, branches, n_branches, missing, by_category, partner, slope = columns
    return SplitTable(
        np.array(feature, np.int64),
        np.fromiter(chain.from_iterable(keys), float),
        np.fromiter(chain.from_iterable(branches), np.int64),
        np.array(n_branches, np.int64),
        np.array(missing, np.int64),
        np.array(by_category, bool),
        np.array(partner, np.int64),
        np.array(slope, float),
        np.fromiter(accumulate(map(len, keys), initial=0), np.int64),
    )


class SplitLine(NamedTuple):
    """One line of a `SplitTable`, looked up once for all the rows that it is put to."""

    feature: Any
    partner: int
    slope: float
    first_key: Any
    n_keys: Any
    missing_branch: int
    by_category: bool


@helper
def question_of(splits: SplitTable, s: Any) -> SplitLine:
    # Unsigned numbers spare numba its test for a negative index.
    at, first_key = np.uint64(s), np.uint64(splits.bounds[np.uint64(s)])
    n_keys = np.uint64(splits.bounds[at + np.uint64(1)]) - first_key
    feature, partner, slope = np.uint64(splits.feature[at]), splits.partner[at], splits.slope[at]
    missing_branch, by_category = splits.missing_branch[at], splits.by_category[at]
    return SplitLine(feature, partner, slope, first_key, n_keys, missing_branch, by_category)


@helper
def ask(question: SplitLine, values: np.ndarray, row: Any) -> Any:
    """The value that a split asks a row about. A blank on either side of a slant gives NaN."""
    value = values[question.feature, row]
    if question.partner == STRAIGHT:
        return value
    return value + question.slope * values[question.partner, row]


@helper
def route(splits: SplitTable, question: SplitLine, value: float) -> int:
    """The branch that a split gives a value. Training, prediction and the map all ask here."""
    if np.isnan(value):
        return question.missing_branch
    one, place, remaining = np.uint64(1), question.first_key, question.n_keys
    while remaining > MOST_KEYS_COUNTED:
        half = remaining >> one
        place += half * np.uint64(splits.keys[place + half - one] < value)
        remaining -= half
    while remaining > one:  # this has no jump for the processor to guess wrong
        place += np.uint64(splits.keys[place] < value)
        remaining -= one
    if value == UNSEEN or (question.by_category and splits.keys[place] != value):
        return NEVER_SEEN
    return int(splits.branches[place])


@kernel
def _route_values(splits: SplitTable, values: np.ndarray) -> np.ndarray:
    branches, question = np.empty(len(values), np.int64), question_of(splits, any_int(0))
    for i in range(len(values)):
        branches[i] = route(splits, question, values[i])
    return branches


def split_categories(feature: int, categories: np.ndarray, branches: np.ndarray) -> Split:
    """Send each of the sorted `categories` down its branch. A last one of NaN means missing."""
    n_known = len(categories) - int(np.isnan(categories[-1]))
    keys, ways = categories.tolist(), branches.tolist()
    missing_branch = ways[-1] if n_known < len(categories) else NEVER_SEEN
    return Split(feature, keys[:n_known], ways[:n_known], max(ways) + 1, missing_branch, True)
