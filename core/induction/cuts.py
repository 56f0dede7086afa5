"""Cut a number, or an ordered category, between two neighbouring values.

A cut's code is twice the place of the last row on its low side, plus one if the missing values
go high. The cut after the last known value sets the known against the missing.
"""

import math

import numpy as np

from .compiled import helper, kernel
from .criteria import Target, add_row, total_impurity
from .level import Level
from .scoring import TOLERANCE, Best, Problem, Scored, pick, right_impurity, room_for
from .splits import NEVER_SEEN, Split

# The share of the longest leap that a sweep tries. It affects speed alone.
LEAP_CAUTION = 0.7


def search(problem: Problem, level: Level, features: np.ndarray, best: Best) -> None:
    """Fill in `best` for these features at every node of the level."""
    _search(problem, level, features, best, room_for(2 * level.nodes.n_rows.max()))


def candidates(problem: Problem, level: Level, feature: int) -> Scored:
    """Every cut at the only node of `level`: what the search leaves in its scratch space."""
    scored = room_for(2 * level.nodes.n_rows[0])
    best = Best.empty(1, len(problem.values))
    return scored.first(_search(problem, level, np.array([feature]), best, scored))


def make_split(problem: Problem, level: Level, node: int, feature: int, code: int) -> Split:
    place, missing_side = divmod(code, 2)
    rows, value = level.rows(node, feature), problem.values.item
    low, high = value(feature, rows[place]), value(feature, rows[place + 1])
    if math.isnan(high):
        return Split(feature, (math.inf,), (0,), 2, 1, False)
    missing_branch = missing_side if math.isnan(value(feature, rows[-1])) else NEVER_SEEN
    return Split(feature, (midpoint(low, high), math.inf), (0, 1), 2, missing_branch, False)


def midpoint(low: float, high: float) -> float:
    """Halfway, without binary noise (5.45, not 5.449999999999999), and always below `high`."""
    middle = low / 2 + high / 2
    tidy = round(middle, 14 - math.floor(math.log10(max(-low, high))))
    if low < tidy < high:
        return tidy
    return middle if low <= middle < high else low


@kernel
def _search(
    problem: Problem, level: Level, features: np.ndarray, best: Best, scored: Scored
) -> int:
    sides = np.empty((2, problem.target.n_totals))
    count = 0
    for feature in features:
        for node in range(len(level.bounds) - 1):
            count = _sweep(problem, level, node, feature, best.to_beat, sides, scored)
            winner = pick(scored, count, problem.rows_in_leaf, level.nodes.impurity[node])
            best.scores[node, feature], best.codes[node, feature] = winner
    return count


@helper
def _sweep(
    problem: Problem,
    level: Level,
    node: int,
    feature: int,
    to_beat: np.ndarray,
    sides: np.ndarray,
    scored: Scored,
) -> int:
    """Move the rows from right to left in sorted order, and score a cut where the value changes.

    When only the winner is wanted, the sweep leaps over cuts that cannot win. More rows never
    lower a side's total impurity, so no cut inside a leap does better than the left side before
    the leap and the right side after it.
    """
    target, column, nodes = problem.target, problem.values[feature], level.nodes
    rows = level.order[feature][level.bounds[node] : level.bounds[node + 1]]
    weight, mean, impurity = nodes.weight[node], nodes.mean[node], nodes.impurity[node]
    n_rows = n_known = len(rows)
    while n_known > 0 and np.isnan(column[rows[n_known - 1]]):
        n_known -= 1
    count, leap_per_gain = 0, LEAP_CAUTION * n_rows / impurity
    for missing_low in range(2 if 0 < n_known < n_rows else 1):
        n_missing = missing_low * (n_rows - n_known)
        end = min(n_known, n_rows - n_missing - 1)  # the right side keeps a row
        for k in range(target.n_totals):
            sides[0, k] = 0.0
        left_weight = _move(target, rows, n_known, n_known + n_missing, 1.0, mean, sides[0])
        moved, leap, left = 0, 1, 0.0
        while moved < end:
            stop = min(moved + leap, end)
            while leap == 1 and stop < end and column[rows[stop - 1]] == column[rows[stop]]:
                stop += 1
            left_weight += _move(target, rows, moved, stop, 1.0, mean, sides[0])
            right = right_impurity(target, sides, nodes.totals[node], weight - left_weight)
            if leap > 1 and impurity - (left + right) / weight >= to_beat[node]:
                left_weight += _move(target, rows, moved, stop, -1.0, mean, sides[0])  # too far
                leap = max(leap // 4, 1)
                continue
            moved, left = stop, total_impurity(target, sides[0], left_weight)
            gain = impurity - (left + right) / weight
            if gain >= to_beat[node] and column[rows[moved - 1]] != column[rows[moved]]:
                smallest = min(moved + n_missing, n_rows - moved - n_missing)
                scored.scores[count], scored.smallest[count] = gain, smallest
                scored.codes[count] = 2 * moved - 1 - missing_low
                count += 1
                if problem.winner_only and smallest >= problem.rows_in_leaf:
                    to_beat[node] = max(to_beat[node], gain - 3 * TOLERANCE * impurity)
            leap = int(max((to_beat[node] - gain) * leap_per_gain, 1.0))
    return count


@helper
def _move(
    target: Target,
    rows: np.ndarray,
    start: int,
    stop: int,
    direction: float,
    mean: float,
    left: np.ndarray,
) -> float:
    """Move some rows to the left side (direction 1) or back (-1). Returns the weight it gains."""
    moved = 0.0
    for i in range(np.uint64(start), np.uint64(stop)):  # unsigned: no test for a negative index
        weight = direction * target.weights[rows[i]]
        add_row(target, left, rows[i], weight, mean)
        moved += weight
    return moved
