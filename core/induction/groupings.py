"""Split a category into its best two groups, or into one branch per value.

Missing values count as one more level. Up to 12 levels every grouping is tried, and its code has
a bit set for each level on the left. Past that the levels are put in order (`level_order`), and
the code is the number of levels on the left.
"""

import numpy as np

from ..compiled import helper, kernel
from ..data.dataset import Dataset
from .criteria import Target, total_impurity
from .crosstab import Crosstab, blank_crosstab, crosstab, fill_crosstab
from .level import Level
from .level_order import order_levels
from .rules import RATIO, Rule, gain_ratio, information, rescore
from .scoring import Best, Problem, Scored, describe_pick, pick, right_impurity, room_for
from .splits import Split, SplitTable, split_levels, tabulate_splits

MOST_LEVELS_EXACT = 12
MOST_LEVELS_KEPT = 100  # empty leaves for a larger category would outnumber all other nodes
_TOO_MANY = -2  # in place of a code: the node has too many levels to try every grouping


def search(problem: Problem, level: Level, features: np.ndarray, best: Best) -> None:
    """Fill in `best` for these features at every node of the level."""
    _search_into(problem, level, features, best)


def candidates(problem: Problem, level: Level, feature: int) -> Scored:
    """Every grouping that the search tries at the only node of `level`."""
    return _search_into(problem, level, np.array([feature]), Best.empty(1, len(problem.values)))


def make_splits(
    problem: Problem, level: Level, nodes: np.ndarray, features: np.ndarray, codes: np.ndarray
) -> SplitTable:
    asked = zip(nodes.tolist(), features.tolist(), codes.tolist(), strict=True)
    return tabulate_splits([_make_split(problem, level, *own) for own in asked])


def kept_levels(data: Dataset, is_wanted: bool) -> np.ndarray:
    """For empty leaves: which levels of each category occur in the training rows."""
    kept = np.zeros((len(data.features), MOST_LEVELS_KEPT if is_wanted else 0), bool)
    for place, feature in enumerate(data.features if is_wanted else ()):
        if 0 < len(feature.levels) <= MOST_LEVELS_KEPT:
            kept[place] = np.isin(np.arange(MOST_LEVELS_KEPT), data.values[place])
    return kept


def _make_split(problem: Problem, level: Level, node: int, feature: int, code: int) -> Split:
    table = crosstab(problem, level, node, feature)
    if problem.each_value:
        levels = np.union1d(table.levels, problem.kept_levels[feature].nonzero()[0])
        return split_levels(feature, levels, np.arange(len(levels)))
    if tries_every_grouping(table.levels):
        side = (code >> np.arange(len(table.levels))) & 1 == 1
    else:
        side = order_levels(problem.target, table).argsort() < code
    return split_levels(feature, table.levels, (side != side[0]).astype(int))


@helper
def tries_every_grouping(levels: np.ndarray) -> bool:
    return bool(len(levels) - np.isnan(levels[-1]) <= MOST_LEVELS_EXACT)


def _search_into(problem: Problem, level: Level, features: np.ndarray, best: Best) -> Scored:
    """Search, and return the candidates of the last feature at the last node."""
    most_levels = problem.n_levels[features].max()
    scored = room_for(max(2**MOST_LEVELS_EXACT, most_levels))
    rule, table = problem.rule, blank_crosstab(problem, most_levels)
    sides = None if problem.each_value else np.empty((2, problem.target.n_totals))
    count = _search(problem, rule, level, features, best, table, sides, scored)
    if most_levels > MOST_LEVELS_EXACT + 1:
        for node, place in np.argwhere(best.codes[:, features] == _TOO_MANY).tolist():
            feature = int(features[place])
            table = crosstab(problem, level, node, feature)
            order = order_levels(problem.target, table)
            count = _search_in_order(
                problem, rule, level, node, feature, best, table, order, scored
            )
    return scored.first(count)


@kernel
def _search(
    problem: Problem,
    rule: Rule | None,
    level: Level,
    features: np.ndarray,
    best: Best,
    table: Crosstab,
    sides: np.ndarray | None,
    scored: Scored,
) -> int:
    """A branch per value has no two `sides`. numba then compiles only what that needs."""
    count = 0
    for feature in features:
        for node in range(len(level.bounds) - 1):
            if not best.drawn[node, feature]:
                continue
            n_levels = fill_crosstab(problem, level, node, feature, table)
            if sides is None:
                count = _score_each_value(problem.target, level, node, table, n_levels, scored)
                if rule is not None:
                    _rescore_each_value(rule, level.nodes.weight[node], table, n_levels, scored)
            elif tries_every_grouping(table.levels[:n_levels]):
                count = _score_subsets(
                    problem.target, rule, level, node, table, n_levels, sides, scored
                )
            else:
                best.codes[node, feature] = _TOO_MANY
                continue
            winner = pick(scored, count, problem.rows_in_leaf, level.nodes.impurity[node])
            best.scores[node, feature], best.codes[node, feature] = winner
            if rule is not None:
                describe_pick(scored, count, problem.rows_in_leaf, best, node, feature)
    return count


@helper
def _score_each_value(
    target: Target, level: Level, node: int, table: Crosstab, n_levels: int, scored: Scored
) -> int:
    remaining, smallest = 0.0, table.n_rows[0]
    for at in range(n_levels):
        remaining += total_impurity(target, table.totals[at], table.weight[at])
        smallest = min(smallest, table.n_rows[at])
    scored.scores[0] = level.nodes.impurity[node] - remaining / level.nodes.weight[node]
    scored.smallest[0], scored.codes[0] = smallest, 0
    return 1 if n_levels > 1 else 0


@helper
def _rescore_each_value(
    rule: Rule, weight: float, table: Crosstab, n_levels: int, scored: Scored
) -> None:
    bits, largest, second = 0.0, 0, 0
    for at in range(n_levels):
        bits += information(table.weight[at] / weight)
        second = max(second, min(largest, table.n_rows[at]))
        largest = max(largest, table.n_rows[at])
    scored.split_info[0] = bits
    if rule.score == RATIO:
        scored.scores[0] = gain_ratio(scored.scores[0], bits)
    if rule.c45:  # two branches must be large enough, and the others may be any size
        scored.smallest[0] = second


@helper
def _score_subsets(
    target: Target,
    rule: Rule | None,
    level: Level,
    node: int,
    table: Crosstab,
    n_levels: int,
    sides: np.ndarray,
    scored: Scored,
) -> int:
    """Visit the subsets in Gray-code order, in which each moves one level across."""
    for k in range(target.n_totals):
        sides[0, k] = 0.0
    subset, n_left, left_weight = 0, 0, 0.0
    count = (1 << (n_levels - 1)) - 1  # the last level stays right, so no mirror image comes up
    for i in range(count):
        moved = 0
        while (i >> moved) & 1:
            moved += 1
        subset ^= 1 << moved
        direction = 1 if (subset >> moved) & 1 else -1
        for k in range(target.n_totals):
            sides[0, k] += direction * table.totals[moved, k]
        n_left += direction * table.n_rows[moved]
        left_weight += direction * table.weight[moved]
        _score(target, rule, level, node, sides, left_weight, scored, i)
        scored.smallest[i] = min(n_left, level.nodes.n_rows[node] - n_left)
        scored.codes[i] = subset
    return count


@kernel
def _search_in_order(
    problem: Problem,
    rule: Rule | None,
    level: Level,
    node: int,
    feature: int,
    best: Best,
    table: Crosstab,
    order: np.ndarray,
    scored: Scored,
) -> int:
    """Cut the ordered levels at each place, as if they were numbers."""
    sides = np.zeros((2, problem.target.n_totals))
    n_left, left_weight, count = 0, 0.0, len(order) - 1
    for i in range(count):
        for k in range(problem.target.n_totals):
            sides[0, k] += table.totals[order[i], k]
        n_left += table.n_rows[order[i]]
        left_weight += table.weight[order[i]]
        _score(problem.target, rule, level, node, sides, left_weight, scored, i)
        scored.smallest[i] = min(n_left, level.nodes.n_rows[node] - n_left)
        scored.codes[i] = i + 1
    winner = pick(scored, count, problem.rows_in_leaf, level.nodes.impurity[node])
    best.scores[node, feature], best.codes[node, feature] = winner
    if rule is not None:
        describe_pick(scored, count, problem.rows_in_leaf, best, node, feature)
    return count


@helper
def _score(
    target: Target,
    rule: Rule | None,
    level: Level,
    node: int,
    sides: np.ndarray,
    left_weight: float,
    scored: Scored,
    i: int,
) -> None:
    weight, totals = level.nodes.weight[node], level.nodes.totals[node]
    left = total_impurity(target, sides[0], left_weight)
    right = right_impurity(target, sides, totals, weight - left_weight)
    scored.scores[i] = level.nodes.impurity[node] - (left + right) / weight
    if rule is not None:
        scored.scores[i], scored.split_info[i] = rescore(
            rule, scored.scores[i], sides[0], totals, left_weight / weight, weight
        )
