"""Oblique splits: a threshold on `x + slope × y`, for two numbers x and y.

At each node, the numbers with the best straight cuts are paired. A line through each pair turns
in steps of 5°, with both measured in the node's standard deviations. Each direction makes a new
column, which `thresholds` then searches like any other. A pair's splits count as those of its
first feature.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...progress import checkpoint
from ..frontier import Frontier
from ..splits import Split
from . import thresholds
from .category_order import room_for_order
from .crosstab import blank_crosstab
from .problem import Problem
from .rebuilding import rebuild_splits
from .scoring import NO_SPLIT, TOLERANCE, Best, Scored, nothing_found

MOST_PAIRED = 4
STEP = 5
OBLIQUE = 2**32  # an oblique split's code: this times its line's number, plus the code of its cut
# The gentlest slopes come first, so they win a tie.
_ANGLES = [sign * angle for angle in range(STEP, 90, STEP) for sign in (1, -1)]
_TANGENTS = np.tan(np.radians(_ANGLES))


class Lines(NamedTuple):
    """One pair's new columns at one node, as a problem of their own."""

    slopes: np.ndarray
    sums: np.ndarray  # (n_slopes, the node's rows)
    problem: Problem
    frontier: Frontier


def improve(problem: Problem, frontier: Frontier, is_number: np.ndarray, best: Best) -> np.ndarray:
    """Put an oblique split in `best` where it beats its feature's straight cuts.

    Returns (n_nodes, n_features): which features were paired.
    """
    paired = np.zeros(best.scores.shape, bool)
    for node, scores in enumerate(best.scores):
        checkpoint()
        impurity = frontier.nodes.impurity[node]
        able = np.flatnonzero(is_number & (scores > NO_SPLIT))
        ranks = (-scores[able] / (impurity or 1)).round(9).argsort(kind="stable")
        paired[node, able[ranks[:MOST_PAIRED]]] = True
        for feature, partner in combinations(np.flatnonzero(paired[node]).tolist(), 2):
            scored = candidates(problem, frontier, node, feature, partner)
            top = scored.scores.max(initial=NO_SPLIT)
            if top > scores[feature] + TOLERANCE * impurity:
                at = (scored.scores >= top - TOLERANCE * impurity).argmax()
                scores[feature], best.codes[node, feature] = scored.scores[at], scored.codes[at]
                best.split_info[node, feature] = scored.split_info[at]
    return paired


def candidates(
    problem: Problem, frontier: Frontier, node: int, feature: int, partner: int
) -> Scored:
    """The best allowed cut in each direction."""
    directions = np.arange(len(_ANGLES))
    lines = _lines(problem, frontier, node, (feature, partner), directions)
    best = nothing_found(1, len(directions))
    best.drawn[0] = np.isfinite(lines.slopes)
    thresholds.search(directions, lines.problem, lines.frontier, best)
    codes = OBLIQUE * (1 + partner * len(_ANGLES) + directions) + best.codes[0]
    smallest = np.full(len(directions), problem.rows_in_leaf)
    allowed = best.scores[0] > NO_SPLIT
    return Scored._make(
        column[allowed] for column in (best.scores[0], smallest, codes, best.split_info[0])
    )


def make_split(problem: Problem, frontier: Frontier, node: int, feature: int, code: int) -> Split:
    line, cut = divmod(code, OBLIQUE)
    partner, direction = divmod(line - 1, len(_ANGLES))
    lines = _lines(problem, frontier, node, (feature, partner), np.array([direction]))
    first, table = np.zeros(1, np.int64), blank_crosstab(problem, 0)
    chosen, ordering = (
        (first, first, np.array([cut])),
        None if problem.each_value else room_for_order(table),
    )
    alone = lines.problem, problem.rule, None, lines.frontier
    split = rebuild_splits(*alone, *chosen, table, ordering).split(0)
    if len(split.keys) > 1:
        sums = lines.sums[0, lines.frontier.order[0]]
        low, high = sums[: cut // 2 + 1].max(), np.nanmin(sums[cut // 2 + 1 :])
        split = split._replace(keys=(_plainest(float(low), float(high)), math.inf))
    return split._replace(feature=feature, partner=partner, slope=float(lines.slopes[0]))


def _lines(
    problem: Problem, frontier: Frontier, node: int, pair: tuple[int, int], directions: np.ndarray
) -> Lines:
    feature, partner = pair
    rows, values, target = frontier.rows(node, feature), problem.values, problem.target
    x, y = values[feature, rows], values[partner, rows]
    with np.errstate(all="ignore"):
        exact = (
            _TANGENTS[directions]
            * _spread(x)
            / _spread(values[partner, frontier.rows(node, partner)])
        )
        slopes = np.array([float(f"{slope:.2g}") for slope in exact.tolist()])
        sums = x + slopes[:, None] * y
        # Sums that differ by rounding alone must not be cut apart.
        size = np.nanmax(np.abs(x)) + np.abs(slopes[:, None]) * np.nanmax(np.abs(y))
        unit = 10.0 ** (np.ceil(np.log10(size)) - 13)
        tidy = np.rint(sums / unit)
    is_repeat = np.append([False, False], slopes[2:] == slopes[:-2])[: len(slopes)]
    slopes[is_repeat | (slopes == 0) | ~np.isfinite(size[:, 0]) | np.isinf(tidy).any(axis=1)] = (
        np.nan
    )
    labels = target.labels[rows] if len(target.labels) else target.labels
    target = target._replace(
        labels=labels, numbers=target.numbers[rows], weights=target.weights[rows]
    )
    order = np.fmin(tidy, np.inf).argsort(axis=1).astype(np.uint32)
    at = np.array([node])
    alone = Frontier(
        order,
        np.array([0, len(rows)]),
        frontier.nodes.take(at),
        frontier.seeds[at],
        frontier.ids[at],
        frontier.depth,
    )
    return Lines(
        slopes,
        sums,
        problem._replace(values=tidy, target=target, takes_threshold=np.ones(len(tidy), bool)),
        alone,
    )


def _spread(ordered: np.ndarray) -> float:
    return ordered[~np.isnan(ordered)].std()  # type: ignore[no-any-return]


def _plainest(low: float, high: float) -> float:
    """The number with the fewest digits in the middle half of a gap."""
    middle, reach = low / 2 + high / 2, high / 4 - low / 4
    options = (0.0, *(float(f"{middle:.{digits}g}") for digits in range(1, 18)))
    return next((it for it in options if abs(it - middle) <= reach and low <= it < high), low)
