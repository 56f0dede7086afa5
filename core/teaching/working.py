"""The arithmetic of a candidate split, as a student would write it."""

from dataclasses import dataclass, field

import numpy as np

from ..induction.branch_labels import conditions
from ..induction.candidates import NodeCandidates
from ..induction.criteria import CRITERIA, ENTROPY, GINI
from ..induction.level import Summary
from ..induction.tree import Tree
from .node_text import MOST_LEVELS, score_text
from .wording import count, figure

DIGITS = 4
MOST_BRANCHES = 20
FORMULAS = {
    GINI: "Gini = 1 − Σ p², where p is a class's share of the rows",
    ENTROPY: "entropy = −Σ p log₂ p, where p is a class's share of the rows",
}
MSE_FORMULA = "MSE = Σ (y − mean)² / n"


@dataclass(frozen=True)
class Section:
    """One stage of a calculation. The first row of `table` is its header."""

    title: str
    note: str = ""
    table: list[list[str]] = field(default_factory=list)
    lines: list[tuple[str, str]] = field(default_factory=list)  # (what, its arithmetic)


def gain_working(found: NodeCandidates, feature: int, place: int) -> list[Section]:
    tree, criterion = found.tree, CRITERIA[found.tree.settings.criterion]
    split = found.split(feature, place)
    node, branches = found.level.nodes, found.branches(split)
    names = conditions(split, tree.data.features[feature], MOST_LEVELS)[:MOST_BRANCHES]
    parts = [("This node", node, 0), *((name, branches, b) for b, name in enumerate(names))]
    hidden = split.n_branches - len(names)
    after = float(np.average(branches.impurity, weights=branches.weight))
    terms = [
        f"{branches.weight[b]:.0f}/{node.weight[0]:.0f} × {figure(branches.impurity[b], DIGITS)}"
        for b in range(len(names))
    ]
    average = " + ".join(terms + ["…"] * (hidden > 0))
    return [
        Section(
            "Count the rows",
            f"{count(hidden, 'more branch', 'more branches')} not listed." if hidden else "",
            table=_counts(tree, parts),
        ),
        Section(
            f"Find each {criterion.impurity_name}",
            FORMULAS.get(criterion.measure, MSE_FORMULA),
            lines=[(name, _impurity(tree, nodes, at)) for name, nodes, at in parts],
        ),
        Section(
            "Average the branches, weighted by their rows",
            lines=[("", f"{average} = {figure(after, DIGITS)}")],
        ),
        _subtraction(found, feature, place, after),
    ]


def _counts(tree: Tree, parts: list[tuple[str, Summary, int]]) -> list[list[str]]:
    if tree.data.is_regression:
        return [["", "rows", "mean"]] + [
            [name, f"{nodes.n_rows[at]:,}", figure(nodes.mean[at], DIGITS)]
            for name, nodes, at in parts
        ]
    present = np.flatnonzero(parts[0][1].totals[0])
    return [["", *(tree.data.class_names[k] for k in present), "rows"]] + [
        [name, *(f"{n:,.0f}" for n in nodes.totals[at, present]), f"{nodes.n_rows[at]:,}"]
        for name, nodes, at in parts
    ]


def _impurity(tree: Tree, nodes: Summary, at: int) -> str:
    n, result = nodes.weight[at], figure(nodes.impurity[at], DIGITS)
    if tree.data.is_regression:
        mean = figure(nodes.mean[at], DIGITS)
        squares = figure(nodes.impurity[at] * n, DIGITS + 2)
        mean = f"({mean})" if nodes.mean[at] < 0 else mean
        return f"Σ (y − {mean})² / {n:.0f} = {squares} / {n:.0f} = {result}"
    shares = [f"({total:.0f}/{n:.0f})" for total in nodes.totals[at] if total > 0]
    if tree.search.problem.target.measure == GINI:
        return f"1 − {' − '.join(f'{share}²' for share in shares)} = {result}"
    return f"−{' − '.join(f'{share} log₂{share}' for share in shares)} = {result}"


def _subtraction(found: NodeCandidates, feature: int, place: int, after: float) -> Section:
    tree, own = found.tree, found.of_feature(feature)
    shown = [
        figure(tree.summary.impurity[found.node], DIGITS),
        figure(after, DIGITS),
        score_text(tree, found.node, own.scored.scores[place], DIGITS),
    ]
    before, average, gain = (
        float(text.replace(",", "")) if "×" not in text else 0 for text in shown
    )
    adds_up = figure(round(before - average, 12), DIGITS) == figure(gain, DIGITS)
    note = (
        "" if adds_up else "Worked out before rounding, so the last digits can differ from yours."
    )
    if own.blocked[place]:
        note = blocked_text(found, feature, place)
    name = CRITERIA[tree.settings.criterion].gain_name
    return Section(f"Subtract: the {name}", note, lines=[("", "{} − {} = {}".format(*shown))])


def blocked_text(found: NodeCandidates, feature: int, place: int) -> str:
    smallest = found.of_feature(feature).scored.smallest[place]
    least = found.tree.settings.rows_in_leaf(found.tree.data.n_rows)
    return f"Blocked: a branch would have {count(smallest, 'row')}, and a leaf needs {least:,}."
