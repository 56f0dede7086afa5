"""The test that a CHAID node passed, in short."""

from weakref import WeakKeyDictionary

import numpy as np

from ...induction.candidates import NodeCandidates
from ...induction.search.chi_square import chi_square
from ...induction.search.f_test import f_statistic, sums_of_squares
from ...induction.search.plain import Search
from ...induction.tree import Tree
from ..wording import figure
from .scores import score_text

# Each takes a search of its node, and every step of a tree asks again.
_written: WeakKeyDictionary[Search, dict[tuple[object, ...], str]] = WeakKeyDictionary()


def significance_lines(tree: Tree, node: int) -> str:
    """The statistic and, on a second line, the p-value that a decision node's feature won with."""
    written = _written.setdefault(tree.search, {})
    if (key := (node, tree.summary.n_rows[node], tree.split(node))) not in written:
        found, feature = NodeCandidates(tree, node), tree.split(node).feature
        p = score_text(tree, node, found.scores[feature], 2)
        name = "F" if tree.data.is_regression else "χ²"
        written[key] = f"{name} = {figure(_statistic(found, feature), 2)}\np = {p}"
    return written[key]


def _statistic(found: NodeCandidates, feature: int) -> float:
    """Of the groups that were tested, before any that is too small has joined another."""
    tree, table = found.tree, found.crosstab(feature)
    if tree.settings.method.merges:
        table, group_of = found.merging(feature).table, found.merging(feature).group_of
    else:
        group_of = tree.branches_taken(found.node, table.categories)
    totals = np.zeros((group_of.max() + 1, table.totals.shape[1]))
    np.add.at(totals, group_of, table.totals)
    sizes, groups = np.bincount(group_of, table.weight), np.arange(len(totals))
    if not tree.data.is_regression:
        return float(chi_square(totals, sizes, groups)[0])
    between, within, n_rows = sums_of_squares(totals, sizes, groups)
    return float(f_statistic(between, within, len(groups) - 1, n_rows - len(groups)))
