"""What a node is called and what it holds."""

import numpy as np

from ..induction.criteria import CRITERIA
from ..induction.scoring import TOLERANCE
from ..induction.tree import ROOT, Tree
from .wording import count, figure, p_value, series

MOST_LEVELS = 4


def node_name(node: int) -> str:
    return "the root" if node == ROOT else f"node {node}"


def condition(tree: Tree, node: int) -> str:
    """The answer that leads to a node from its parent."""
    parent = tree.parent[node]
    return tree.conditions(parent, MOST_LEVELS)[node - tree.children(parent)[0]]


def node_title(tree: Tree, node: int) -> str:
    rows = count(tree.summary.n_rows[node], "row")
    return f"Root: {rows}" if node == ROOT else f"Node {node}: {condition(tree, node)}, {rows}"


def contents(tree: Tree, node: int) -> str:
    """ "5 No and 9 Yes", or "mean 5.927"."""
    if tree.data.is_regression:
        return f"mean {figure(tree.outcome[node])}"
    totals = tree.summary.totals[node]
    present = np.flatnonzero(totals).tolist()
    named = present if len(present) <= 4 else sorted(present, key=lambda k: -totals[k])[:3]
    parts = [f"{totals[k]:,.0f} {class_name(tree, k, counted=True)}" for k in named]
    if others := len(present) - len(named):
        parts.append(f"{totals.sum() - totals[named].sum():,.0f} in {others} other classes")
    return series(parts)


def class_name(tree: Tree, place: int, counted: bool = False) -> str:
    """A class's name. One that is a number gets quotes, so that it is not read as a count."""
    name = tree.data.class_names[place]
    if not name.lstrip("-")[:1].isdigit():
        return name
    return f"of class “{name}”" if counted else f"“{name}”"


def prediction(tree: Tree, node: int) -> str:
    """What the node would answer, and the tie if its commonest class is not alone."""
    if tree.data.is_regression:
        return f"their mean, {figure(tree.outcome[node])}"
    totals = tree.summary.totals[node]
    first, *others = (class_name(tree, k) for k in np.flatnonzero(totals == totals.max()).tolist())
    return f"{first} (tied with {series(others)}; the first class wins)" if others else first


def impurity_text(tree: Tree, node: int) -> str:
    name = CRITERIA[tree.settings.criterion].impurity_name
    return f"{name} {figure(tree.summary.impurity[node])}"


def score_text(tree: Tree, node: int, score: float, digits: int = 3) -> str:
    """A candidate's score as people know it: the gain, or CHAID's adjusted p."""
    if tree.settings.is_chaid:
        return p_value(-score, digits)
    return figure(score if score > TOLERANCE * tree.summary.impurity[node] else 0, digits)


def named_score(tree: Tree, node: int, score: float) -> str:
    return f"{'p =' if tree.settings.is_chaid else 'gain'} {score_text(tree, node, score)}"
