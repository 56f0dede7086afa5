"""The rules that make a node a leaf. Where several hold, the first one here is recorded."""

import math
from enum import IntEnum

import numpy as np

from .level import Level, Summary
from .scoring import NO_SPLIT, TOLERANCE
from .search import Search


class Stop(IntEnum):
    NONE = 0
    PURE = 1
    DEPTH = 2
    ROWS_TO_SPLIT = 3
    NO_CANDIDATE = 4  # the rows agree on every feature, or each split leaves a branch too small
    NO_GAIN = 5
    LEAST_GAIN = 6
    NOT_SIGNIFICANT = 7
    SMALL_GROUPS = 8  # CHAID merged its undersized children until one was left
    MOST_LEAVES = 9
    RAISED = 10  # not a rule: pruning has moved the node up and given it more rows
    EMPTY = 11  # a branch for a category that none of its parent's rows has
    COLLAPSED = 12  # C4.5 took its branch back, because that got no fewer rows wrong
    UNSPLIT = 13  # not a rule: the tree is being built by hand, and this leaf is still mixed


def stop_before_search(search: Search, nodes: Summary, depth: int) -> np.ndarray:
    settings = search.settings
    stop = np.zeros(len(nodes.n_rows), np.int8)
    stop[nodes.n_rows < settings.rows_to_split(search.data.n_rows)] = Stop.ROWS_TO_SPLIT
    if depth == settings.max_depth:
        stop[:] = Stop.DEPTH
    stop[nodes.impurity <= 0] = Stop.PURE
    if settings.empty_leaves:
        stop[nodes.n_rows == 0] = Stop.EMPTY
    return stop


def stop_after_search(
    search: Search, level: Level, top_scores: np.ndarray, gains: np.ndarray
) -> np.ndarray:
    """`gains` are those of the splits with the top scores."""
    settings = search.settings
    stop = np.zeros(len(top_scores), np.int8)
    if settings.is_chaid:
        stop[-top_scores > math.log(settings.alpha_split) + TOLERANCE] = Stop.NOT_SIGNIFICANT
    else:
        rounding = TOLERANCE * level.nodes.impurity
        if settings.min_impurity_decrease > 0:
            worth = priority(search, level, gains + rounding)
            stop[worth < settings.min_impurity_decrease] = Stop.LEAST_GAIN
        if not settings.allow_zero_gain:
            stop[gains <= rounding] = Stop.NO_GAIN
    stop[top_scores == NO_SPLIT] = Stop.NO_CANDIDATE
    return stop


def priority(search: Search, level: Level, scores: np.ndarray) -> np.ndarray:
    """What a split is worth to the whole tree: its gain times the node's share of the rows.

    A p-value already reflects the node's size, so CHAID's scores stand as they are.
    """
    if search.settings.is_chaid:
        return scores
    return np.asarray(scores * level.nodes.weight / search.total_weight)
