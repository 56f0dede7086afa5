"""Sweeps that find a feature's best threshold only if it can win. The plain one is `thresholds`.

Each lists in `scored` the allowed thresholds that gain at least `to_beat`, which rises on the way.
"""

import numpy as np

from ...compiled import helper
from ..criteria import GINI, MSE, Summary, Target, total_impurity
from .problem import Problem
from .scoring import TOLERANCE, Scored, right_impurity

LEAP_CAUTION = 0.7  # the share of the longest leap that is tried. It affects speed alone


@helper
def to_beat_after(gain: float, impurity: float) -> float:
    """Low enough to let through whatever ties with this gain, or with a tie of it."""
    return gain - 3 * TOLERANCE * impurity


@helper
def sweep(
    problem: Problem,
    nodes: Summary,
    node: int,
    column: np.ndarray,
    rows: np.ndarray,
    has_ties: bool,
    to_beat: float,
    sides: np.ndarray,
    scored: Scored,
) -> int:
    target, n_rows, n_known, count = problem.target, len(rows), len(rows), 0
    if has_ties and column[rows[0]] == column[rows[-1]]:
        return 0
    while has_ties and n_known > 0 and np.isnan(column[rows[n_known - 1]]):
        n_known -= 1
    for missing_go_low in range(2 if 0 < n_known < n_rows else 1):
        missing = rows[n_known : n_rows if missing_go_low else n_known]
        moving = rows[: min(n_known, n_rows - len(missing) - 1)]  # the right side keeps a row
        run = column, rows, moving, missing, has_ties
        if target.measure == MSE or (target.measure == GINI and target.n_totals == 2):
            count, to_beat = _by_means(problem, nodes, node, run, to_beat, scored, count)
        else:
            count, to_beat = _by_leaps(problem, nodes, node, run, to_beat, sides, scored, count)
    return count


# The column; all the node's rows; those that move left in turn; those that start there; any ties.
type Run = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, bool]


@helper
def _by_means(
    problem: Problem,
    nodes: Summary,
    node: int,
    run: Run,
    to_beat: float,
    scored: Scored,
    count: int,
) -> tuple[int, float]:
    """The drop in MSE is S² / (left weight × right weight), where S sums the left deviations.

    Two classes are the numbers 0 and 1, whose Gini is twice their MSE.
    """
    target, weight, (_, _, moving, missing, _) = problem.target, nodes.weight[node], run
    scale, mean = (1.0, nodes.mean[node]) if target.measure == MSE else (2.0, 0.0)
    offset = nodes.totals[node, 0 if target.measure == MSE else 1] / weight  # of the true mean
    total, left_weight, bar = 0.0, 0.0, max(to_beat, 0.0) / scale
    for row in missing:
        total += target.weights[row] * (target.numbers[row] - mean - offset)
        left_weight += target.weights[row]
    for place in range(len(moving)):
        row = moving[place]
        total += target.weights[row] * (target.numbers[row] - mean - offset)
        left_weight += target.weights[row]
        product = left_weight * (weight - left_weight)
        if total * total >= bar * product and _is_allowed(problem, run, place):
            gain = scale * total * total / product if product > 0 else 0.0
            count = _note(run, place, gain, scored, count)
            to_beat = max(to_beat, to_beat_after(gain, nodes.impurity[node]))
            bar = max(to_beat, 0.0) / scale
    return count, to_beat


@helper
def _by_leaps(
    problem: Problem,
    nodes: Summary,
    node: int,
    run: Run,
    to_beat: float,
    sides: np.ndarray,
    scored: Scored,
    count: int,
) -> tuple[int, float]:
    """Leap over thresholds that cannot win. More rows never lower a side's total impurity, so none
    inside a leap does better than the left side before the leap and the right side after it."""
    target, (column, rows, moving, missing, has_ties) = problem.target, run
    weight, impurity = nodes.weight[node], nodes.impurity[node]
    for k in range(target.n_totals):
        sides[0, k] = 0.0
    left_weight, leap_per_gain = (
        _move(target, missing, 1.0, sides[0]),
        LEAP_CAUTION * len(rows) / impurity,
    )
    moved, leap, left = 0, 1, 0.0
    while moved < len(moving):
        stop = min(moved + leap, len(moving))
        while (
            has_ties
            and leap == 1
            and stop < len(moving)
            and column[rows[stop - 1]] == column[rows[stop]]
        ):
            stop += 1
        left_weight += _move(target, rows[moved:stop], 1.0, sides[0])
        right = right_impurity(target, sides, nodes.totals[node], weight - left_weight)
        if leap > 1 and impurity - (left + right) / weight >= to_beat:
            left_weight += _move(target, rows[moved:stop], -1.0, sides[0])  # too far
            leap = max(leap // 4, 1)
            continue
        moved, left = stop, total_impurity(target, sides[0], left_weight)
        gain = impurity - (left + right) / weight
        if gain >= to_beat and _is_allowed(problem, run, moved - 1):
            count = _note(run, moved - 1, gain, scored, count)
            to_beat = max(to_beat, to_beat_after(gain, impurity))
        leap = int(max((to_beat - gain) * leap_per_gain, 1.0))
    return count, to_beat


@helper
def _move(target: Target, rows: np.ndarray, direction: float, left: np.ndarray) -> float:
    """Move rows to the left side (direction 1) or back (-1). Returns the weight that it gains."""
    moved = 0.0
    for i in range(len(rows)):
        weight = direction * target.weights[rows[i]]
        left[target.labels[rows[i]]] += weight
        moved += weight
    return moved


@helper
def _is_allowed(problem: Problem, run: Run, place: int) -> bool:
    column, rows, _, missing, has_ties = run
    n_left = len(missing) + place + 1
    if min(n_left, len(rows) - n_left) < problem.rows_in_leaf:
        return False
    return bool(not has_ties or column[rows[place]] != column[rows[place + 1]])


@helper
def _note(run: Run, place: int, gain: float, scored: Scored, count: int) -> int:
    _, rows, _, missing, _ = run
    scored.scores[count], scored.smallest[count] = gain, len(rows)
    scored.codes[count] = 2 * place + (len(missing) == 0)
    return count + 1
