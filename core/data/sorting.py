"""Prepare the columns once, so that no node ever has to sort."""

import sys
from typing import NamedTuple

import numpy as np

from ..compiled import helper, kernel
from ..threads import share_columns

MOST_FEW = 64  # different values, the missing one included: one bit of a word for each
FEW = -1  # in place of a slot
_HASH_BITS = 9


class Layout(NamedTuple):
    """For the tuned search. A column with few values is counted, so only the others are sorted."""

    slot: np.ndarray  # for each feature, its line of `order`, or FEW
    order: np.ndarray  # (n_slots, n_rows). Its first line lists the rows even if none is sorted
    has_ties: np.ndarray  # for each slot: some value occurs twice, or is missing
    codes: np.ndarray  # (n_features, n_rows): where FEW, each row's place in `few_values`
    few_values: np.ndarray  # (n_features, MOST_FEW), ascending, with NaN last

    def for_rows(self, rows: np.ndarray) -> Layout:
        return self._replace(order=order_among(self.order, rows), codes=self.codes.take(rows, 1))


class Sorts:
    """Some rows' two sorts. Each is made when first asked for, from the whole table's if given."""

    def __init__(self, values: np.ndarray) -> None:
        self._values = values
        self._whole: Sorts | None = None
        self._rows: np.ndarray | None = None
        self._order: np.ndarray | None = None
        self._layout: Layout | None = None

    def take_from(self, whole: Sorts, rows: np.ndarray | None) -> None:
        """These are the `rows` of another table or, given none, all of its rows."""
        self._whole, self._rows = whole, rows

    @property
    def order(self) -> np.ndarray:
        """(n_features, n_rows): the rows sorted by each feature, missing values last."""
        if self._order is None and self._whole:
            order = self._whole.order
            self._order = order if self._rows is None else order_among(order, self._rows)
        elif self._order is None:
            self._order = sort_rows(self._values, np.arange(len(self._values)))[0]
        return self._order

    @property
    def layout(self) -> Layout:
        if self._layout is None and self._whole:
            layout = self._whole.layout
            self._layout = layout if self._rows is None else layout.for_rows(self._rows)
        elif self._layout is None:
            self._layout = make_layout(self._values)
        return self._layout


def make_layout(values: np.ndarray) -> Layout:
    n_features, n_rows = values.shape
    codes, few_values = np.empty(values.shape, np.uint8), np.empty((n_features, MOST_FEW))
    slot = np.zeros(n_features, np.int64)
    share_columns(
        _code_few_values, np.arange(n_features), n_rows // 8, values, codes, few_values, slot
    )
    many = np.flatnonzero(slot != FEW)
    slot[many] = np.arange(len(many))
    order, has_ties = sort_rows(values, many)
    if len(many) == 0:
        order = np.arange(n_rows, dtype=np.uint32)[None].copy()
    return Layout(slot, order, has_ties, codes, few_values)


def sort_rows(values: np.ndarray, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows sorted by each of these features, missing values last; and which have ties."""
    n_rows = values.shape[1]
    order, has_ties = np.empty((len(features), n_rows), np.uint32), np.empty(len(features), bool)
    numbers, mask = np.arange(n_rows), (1 << n_rows.bit_length()) - 1

    def sort(slots: np.ndarray) -> None:
        # NumPy sorts values several times faster than it sorts indexes. So each row's number
        # takes the place of its value's last bits, and a second sort mends what that has spoilt.
        for some in np.array_split(slots, min(len(slots), 1 + len(slots) * n_rows // 50_000)):
            columns = np.fmin(values[features[some]], np.inf)
            bits = np.minimum(columns, sys.float_info.max).view(np.int64)
            bits &= ~mask
            bits |= numbers
            bits.view(float).sort()
            bits &= mask
            for slot, column, rows in zip(some, columns, bits, strict=True):
                ordered = column.take(rows)
                has_ties[slot] = not (ordered[:-1] < ordered[1:]).all() or ordered[-1] == np.inf
                is_spoilt = has_ties[slot] and (ordered[:-1] > ordered[1:]).any()
                order[slot] = rows[ordered.argsort(kind="stable")] if is_spoilt else rows

    if len(features) and n_rows:
        share_columns(sort, np.arange(len(features)), n_rows)
    return order, has_ties


@kernel
def order_among(order: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The same sort for some of the rows, which are renumbered from 0."""
    place = np.full(order.shape[1], -1, np.int32)
    for i in range(len(rows)):
        place[rows[i]] = i
    kept = np.empty((len(order), len(rows)), np.uint32)
    for slot in range(len(order)):
        free, line = 0, kept[slot]
        for row in order[slot]:
            if free < len(line):  # write first and step after, so that there is no jump to guess
                line[free] = place[row]
                free += place[row] >= 0
    return kept


@kernel
def _code_few_values(
    features: np.ndarray,
    values: np.ndarray,
    codes: np.ndarray,
    few_values: np.ndarray,
    slot: np.ndarray,
) -> None:
    hashed, rank = np.empty(2**_HASH_BITS, np.int8), np.empty(MOST_FEW, np.uint8)
    seen = np.empty(MOST_FEW)
    for feature in features:
        n_values = _number_as_seen(values[feature], codes[feature], seen, hashed)
        if n_values > MOST_FEW:
            continue
        slot[feature] = FEW
        for code in range(n_values):
            rank[code] = 0
            for other in range(n_values):
                rank[code] += seen[other] < seen[code]
            few_values[feature, rank[code]] = seen[code] if seen[code] < np.inf else np.nan
        for row in range(values.shape[1]):
            codes[feature, row] = rank[codes[feature, row]]


@helper
def _number_as_seen(
    column: np.ndarray, codes: np.ndarray, seen: np.ndarray, hashed: np.ndarray
) -> int:
    """Number the values in the order in which they first occur. Gives up after MOST_FEW."""
    for i in range(len(hashed)):
        hashed[i] = -1
    n_values = 0
    for row in range(len(column)):
        value = np.float64(np.inf if np.isnan(column[row]) else column[row] + 0.0)  # no -0.0
        bits = value.view(np.uint64)
        place = ((bits ^ bits >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(
            64 - _HASH_BITS
        )
        while hashed[place] >= 0 and seen[hashed[place]] != value:
            place = (place + np.uint64(1)) & np.uint64(len(hashed) - 1)
        if hashed[place] < 0:
            if n_values == MOST_FEW:
                return n_values + 1
            hashed[place], seen[n_values] = n_values, value
            n_values += 1
        codes[row] = hashed[place]
    return n_values
