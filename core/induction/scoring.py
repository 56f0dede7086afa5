"""What the ways of splitting share: the problem, a list of scored candidates, and the tie rule."""

from typing import NamedTuple

import numpy as np

from ..compiled import helper
from .criteria import Target, total_impurity
from .rules import Rule

# Gains this close, as a share of the node's impurity, differ by rounding alone and are tied.
TOLERANCE = 1e-10
NO_SPLIT = -np.inf


class Problem(NamedTuple):
    """The training rows and the settings, in the form that compiled code takes."""

    values: np.ndarray  # (n_features, n_rows); for CHAID, numbers stand at their bin's top
    is_ordered: np.ndarray
    n_levels: np.ndarray  # the most that a category or a binned number can have, with missing
    target: Target
    rows_in_leaf: int
    each_value: bool
    kept_levels: np.ndarray  # (n_features, levels): those that get a branch even with no rows
    alpha_merge: float
    winner_only: bool  # the features that lose at a node need not get their true scores
    rule: Rule | None


class Scored(NamedTuple):
    """The candidate splits of one feature at one node."""

    scores: np.ndarray
    smallest: np.ndarray  # the rows in the smallest branch; for C4.5, in the second largest
    codes: np.ndarray  # what the search needs to rebuild the split; the lowest wins a tie
    split_info: np.ndarray  # under a `Rule` only

    def first(self, count: int) -> "Scored":
        return Scored._make(column[:count] for column in self)


class Best(NamedTuple):
    """(n_nodes, n_features): the best allowed candidate of each feature at each node."""

    scores: np.ndarray
    codes: np.ndarray
    # For each node, a score that some split has reached. Threads share it without a lock: a lost
    # update leaves it lower, which costs time and changes no result.
    to_beat: np.ndarray
    drawn: np.ndarray  # the search passes over the rest
    split_info: np.ndarray  # under a `Rule` only, as is the number of allowed candidates
    n_allowed: np.ndarray

    @staticmethod
    def empty(n_nodes: int, n_features: int) -> "Best":
        shape = (n_nodes, n_features)
        scores, to_beat, drawn = np.empty(shape), np.empty(n_nodes), np.empty(shape, bool)
        scores[:], to_beat[:], drawn[:] = NO_SPLIT, NO_SPLIT, True
        codes, n_allowed = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        return Best(scores, codes, to_beat, drawn, np.zeros(shape), n_allowed)


def room_for(n_candidates: int) -> Scored:
    smallest, codes = np.empty(n_candidates, np.int32), np.empty(n_candidates, np.int32)
    return Scored(np.empty(n_candidates), smallest, codes, np.empty(n_candidates))


@helper
def right_impurity(target: Target, sides: np.ndarray, totals: np.ndarray, weight: float) -> float:
    """The total impurity of what is not on the left. `sides` is (2, n_totals): left, right."""
    for k in range(len(totals)):
        sides[1, k] = totals[k] - sides[0, k]
    return total_impurity(target, sides[1], weight)


@helper
def pick(scored: Scored, count: int, rows_in_leaf: int, impurity: float) -> tuple[float, int]:
    """The score and code of the best candidate that leaves no branch too small."""
    top = NO_SPLIT
    for i in range(count):
        if scored.scores[i] > top and scored.smallest[i] >= rows_in_leaf:
            top = scored.scores[i]
    code, tied = -1, top - TOLERANCE * impurity
    for i in range(count):
        is_tied = scored.scores[i] >= tied and scored.smallest[i] >= rows_in_leaf
        if is_tied and (code < 0 or scored.codes[i] < code):
            code = scored.codes[i]
    return top, code


@helper
def describe_pick(
    scored: Scored, count: int, least_rows: int, best: Best, node: int, feature: int
) -> None:
    """Add to `best` what the gain ratio needs to know about a feature's winner."""
    n_allowed = 0
    for i in range(count):
        n_allowed += scored.smallest[i] >= least_rows
        if scored.codes[i] == best.codes[node, feature]:
            best.split_info[node, feature] = scored.split_info[i]
    best.n_allowed[node, feature] = n_allowed
