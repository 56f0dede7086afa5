"""Cut a number, or an ordered category, between two neighbouring values.

A cut's code is twice the place of the last row on its low side, plus one if the missing values
go high. The cut after the last known value sets the known against the missing.
"""

import numpy as np

from ..compiled import helper, kernel
from .criteria import Target, add_row, total_impurity
from .level import Level
from .rules import Rule, c45_rows_beside_cut, rescore
from .scoring import TOLERANCE, Best, Problem, Scored, describe_pick, pick, right_impurity, room_for
from .splits import NEVER_SEEN, STRAIGHT, SplitTable
from .thresholds import aim_of, keep_offered, midpoint, place_threshold, rows_up_to

# The share of the longest leap that a sweep tries. It affects speed alone.
LEAP_CAUTION = 0.7


def search(problem: Problem, level: Level, features: np.ndarray, best: Best) -> None:
    """Fill in `best` for these features at every node of the level."""
    _search(problem, problem.rule, level, features, best, room_for(2 * level.nodes.n_rows.max()))


def candidates(problem: Problem, level: Level, feature: int) -> Scored:
    """Every cut at the only node of `level`: what the search leaves in its scratch space."""
    scored = room_for(2 * level.nodes.n_rows[0])
    best = Best.empty(1, len(problem.values))
    return scored.first(_search(problem, problem.rule, level, np.array([feature]), best, scored))


def make_splits(
    problem: Problem, level: Level, nodes: np.ndarray, features: np.ndarray, codes: np.ndarray
) -> SplitTable:
    n = len(nodes)
    keys, branches, bounds = np.empty(2 * n), np.empty(2 * n, np.int64), np.zeros(n + 1, np.int64)
    n_branches, missing, partner = np.empty((3, n), np.int64)
    by_level, slope = np.zeros(n, bool), np.zeros(n)
    made = SplitTable(
        features, keys, branches, n_branches, missing, by_level, partner, slope, bounds
    )
    _fill_splits(problem, problem.rule, level, nodes, codes, made)
    return made if bounds[-1] == 2 * n else made.part(0, n)


@kernel
def known_rows(problem: Problem, level: Level, node: int, feature: int) -> np.ndarray:
    rows = level.order[feature][level.bounds[node] : level.bounds[node + 1]]
    return rows[: rows_up_to(problem.values[feature], rows, np.inf)]  # type: ignore[no-any-return]


@kernel
def _fill_splits(
    problem: Problem,
    rule: Rule | None,
    level: Level,
    nodes: np.ndarray,
    codes: np.ndarray,
    made: SplitTable,
) -> None:
    for s in range(len(nodes)):
        node, feature, at = nodes[s], made.feature[s], made.bounds[s]
        column, place = problem.values[feature], level.bounds[node] + codes[s] // 2
        low, high = column[level.order[feature, place]], column[level.order[feature, place + 1]]
        has_missing = np.isnan(column[level.order[feature, level.bounds[node + 1] - 1]])
        made.missing_branch[s] = codes[s] % 2 if has_missing else NEVER_SEEN
        made.n_branches[s], made.partner[s], made.branches[at] = 2, STRAIGHT, 0
        if not np.isnan(high):
            if rule is None:
                made.keys[at] = midpoint(low, high)
            else:
                rows = known_rows(problem, level, node, feature)
                aim = aim_of(rule, column, rows, level.paths[node], feature)
                made.keys[at] = place_threshold(rule, column, feature, low, high, aim)
            at += 1
            made.branches[at] = 1
        made.keys[at], made.bounds[s + 1] = np.inf, at + 1


@kernel
def _search(
    problem: Problem,
    rule: Rule | None,
    level: Level,
    features: np.ndarray,
    best: Best,
    scored: Scored,
) -> int:
    sides = np.empty((2, problem.target.n_totals))
    count, least = 0, problem.rows_in_leaf
    for feature in features:
        for node in range(len(level.bounds) - 1):
            if not best.drawn[node, feature]:
                continue
            count = _sweep(problem, rule, level, node, feature, best.to_beat, sides, scored)
            if rule is not None:
                column, rows = problem.values[feature], known_rows(problem, level, node, feature)
                aim = aim_of(rule, column, rows, level.paths[node], feature)
                count = keep_offered(rule, column, rows, aim, scored, count)
                if rule.c45:
                    least = c45_rows_beside_cut(problem.rows_in_leaf, len(rows), sides.shape[1])
            winner = pick(scored, count, least, level.nodes.impurity[node])
            best.scores[node, feature], best.codes[node, feature] = winner
            if rule is not None:
                describe_pick(scored, count, least, best, node, feature)
    return count


@helper
def _sweep(
    problem: Problem,
    rule: Rule | None,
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
                if rule is not None:
                    scored.scores[count], scored.split_info[count] = rescore(
                        rule, gain, sides[0], nodes.totals[node], left_weight / weight, weight
                    )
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
