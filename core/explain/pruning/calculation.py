"""The arithmetic behind a node's score, and behind the choice of a step."""

import math

import numpy as np

from ...analysis.cross_validation import CrossValidation
from ...induction.tree import Tree
from ...pruning.cost_complexity import CostComplexityPath
from ...pruning.estimated_errors import estimated_errors, normal_z
from ...pruning.path import Verdict
from ...pruning.pessimistic import MARGIN, Judgement, PessimisticPath
from ...pruning.reduced_error import ReducedErrorPath
from ..growth.calculation import DIGITS, Section
from ..growth.node_text import contents, node_name, prediction
from ..wording import count, figure, leaves
from .sentences import Option, option_of
from .tables import VERDICTS, score_text
from .terms import cost_name, cost_text, counts_errors, n_judging, weighs_rows
from .trial import Trial

MOST_TERMS = 12


def pruning_calculation(trial: Trial, number: int, node: int) -> list[Section]:
    step = trial.step(number)
    option = option_of(step.options, node) if step.options else None
    sections = []
    if option and isinstance(trial.path, PessimisticPath):
        sections = _estimates(trial.path, step.tree, number, option)
    elif option:
        sections = [_as_leaf(trial, step.tree, option), _as_branch(trial, step.tree, option)]
        sections.append(_comparison(trial, option))
    if option:
        sections.append(Section(f"Verdict: {VERDICTS[option.verdict]}"))
    elif step.options:
        why = "it is a leaf" if step.tree.split_of[node] < 0 else "not all its children are leaves"
        sections = [Section(f"No score for {node_name(node)}", f"It cannot be pruned: {why}.")]
    if trial.folds:
        sections += _cross_validation(trial, trial.folds, number)
    elif trial.validation:
        lines = [
            ("", _mean_loss(trial, trial.error("validation", number), trial.validation.n_rows))
        ]
        sections.append(Section("Score this tree on the validation rows", lines=lines))
    return sections


def _leaves_under(tree: Tree, node: int) -> list[int]:
    """The first few, from left to right."""
    found: list[int] = []
    waiting = [node]
    while waiting and len(found) < MOST_TERMS:
        children = tree.children(descendant := waiting.pop())
        waiting += reversed(children)
        found += [descendant] * (not children)
    return found


def _sum(terms: list[str], n_terms: int, total: str) -> str:
    return f"{' + '.join(terms + ['…'] * (len(terms) < n_terms))} = {total}"


def _term(trial: Trial, tree: Tree, node: int) -> str:
    """A node's cost as a leaf, with the numbers that make it."""
    path, n = trial.path, n_judging(trial)
    cost = path.node_cost[node]
    if counts_errors(trial):
        return cost_text(trial, cost, DIGITS)
    if isinstance(path, ReducedErrorPath):
        return f"{figure(cost, DIGITS)}/{n:.0f}"
    return (
        f"{tree.summary.weight[node]:.6g}/{n:.6g} × {figure(tree.summary.impurity[node], DIGITS)}"
    )


def _as_leaf(trial: Trial, tree: Tree, option: Option) -> Section:
    node, result = option.node, cost_text(trial, option.as_leaf, DIGITS)
    note = f"With {contents(tree, node)}, it would predict {prediction(tree, node)}."
    n_rows, what = tree.summary.weight[node], f"its share of the rows × its {cost_name(trial)}"
    if isinstance(trial.path, ReducedErrorPath):
        n_rows, what = trial.path.n_reaching[node], "its squared errors / all validation rows"
        note += f" It is reached by {count(n_rows, 'validation row')}."
    line = (what, f"{_term(trial, tree, node)} = {result}")
    if counts_errors(trial):
        what = "its rows − the rows that it gets right"
        if weighs_rows(trial):
            what = "the weight of its rows − the weight of those that it gets right"
        line = (what, f"{n_rows:.6g} − {n_rows - option.as_leaf:.6g} = {result}")
    return Section(f"Cost of {node_name(node)} as a leaf", note, lines=[line])


def _as_branch(trial: Trial, tree: Tree, option: Option) -> Section:
    terms = [_term(trial, tree, leaf) for leaf in _leaves_under(tree, option.node)]
    total = _sum(terms, option.n_leaves, cost_text(trial, option.as_branch, DIGITS))
    return Section(f"Cost of its {leaves(option.n_leaves)}", lines=[("", total)])


def _comparison(trial: Trial, option: Option) -> Section:
    difference = " − ".join(cost_text(trial, cost, DIGITS) for cost in option[1:3])
    title, formula = "What pruning adds", ""
    if isinstance(trial.path, CostComplexityPath):
        title = "What pruning adds for each leaf removed: α"
        per_row = f" / {n_judging(trial):.6g}" * counts_errors(trial)
        formula = f"added {cost_name(trial)}{' / training rows' * bool(per_row)} / (leaves − 1)"
        difference = f"({difference}){per_row} / ({option.n_leaves} − 1)"
    lines = [(formula, f"{difference} = {score_text(trial, option)}")]
    return Section(title, lines=lines)


def _estimates(path: PessimisticPath, tree: Tree, number: int, option: Option) -> list[Section]:
    node, confidence, totals = option.node, path.confidence, tree.summary.totals
    under = {leaf: totals[leaf] for leaf in _leaves_under(tree, node)}
    table, terms = _leaf_estimates(under, confidence)
    sections = [
        Section(
            f"Estimated errors of {node_name(node)} as a leaf",
            "A leaf with N rows and E errors is estimated to make N × U errors. U is an upper "
            f"limit of its error rate, at a confidence factor of {confidence:g}.",
            lines=_upper_limit(*_rows_and_errors(totals[node]), option.as_leaf, confidence),
        ),
        Section(
            f"Estimated errors of its {leaves(option.n_leaves)}",
            table=table,
            lines=[("", _sum(terms, option.n_leaves, figure(option.as_branch, DIGITS)))],
        ),
    ]
    forms = {"as a leaf": option.as_leaf, "as it stands": option.as_branch}
    judgement = path.judgements_at(number).get(node)
    if judgement and math.isfinite(judgement.if_raised):
        forms[f"with node {judgement.largest} raised into its place"] = judgement.if_raised
        sections.append(_if_raised(path, tree, judgement))
    rule = f"The simpler form wins unless its estimate is more than {MARGIN} higher."
    if option.verdict == Verdict.WAITS:
        rule += " The nodes under it are checked first, so these estimates can still change."
    lines = [("", f"{form} = {figure(errors, DIGITS)}") for form, errors in forms.items()]
    return [*sections, Section("Compare", rule, lines=lines)]


def _if_raised(path: PessimisticPath, tree: Tree, judgement: Judgement) -> Section:
    filled, largest = path.leaves_if_raised(tree, judgement), judgement.largest
    table, terms = _leaf_estimates(dict(list(filled.items())[:MOST_TERMS]), path.confidence)
    rows = count(tree.summary.n_rows[judgement.node], "row")
    return Section(
        f"Estimated errors with node {largest} raised",
        f"All {rows} of {node_name(judgement.node)} are sent down its largest branch, node "
        f"{largest}, and the leaves are counted again.",
        table,
        [("", _sum(terms, len(filled), figure(judgement.if_raised, DIGITS)))],
    )


def _leaf_estimates(
    class_counts: dict[int, np.ndarray], confidence: float
) -> tuple[list[list[str]], list[str]]:
    """(a table with a row for each leaf, each leaf's term in their sum)."""
    table, terms = [["leaf", "rows N", "errors E", "estimated errors"]], []
    for leaf, counts in class_counts.items():
        n_rows, n_wrong = _rows_and_errors(counts)
        estimate = estimated_errors(n_rows, n_wrong, confidence)
        table.append([f"{leaf}", f"{n_rows:,.0f}", f"{n_wrong:,.0f}", figure(estimate)])
        terms.append(figure(estimate, DIGITS))
    return table, terms


def _rows_and_errors(class_counts: np.ndarray) -> tuple[float, float]:
    return float(class_counts.sum()), float(class_counts.sum() - class_counts.max())


def _upper_limit(
    n: float, errors: float, estimate: float, confidence: float
) -> list[tuple[str, str]]:
    limit = figure(estimate / n, DIGITS)
    if errors == 0:
        lines = [("U, with no errors", f"1 − {confidence:g}^(1/{n:.0f}) = {limit}")]
    else:
        f, z = figure((errors + 0.5) / n, DIGITS), figure(normal_z(confidence), DIGITS)
        root = f"√({f} × (1 − {f})/{n:.0f} + {z}²/{4 * n * n:.0f})"
        lines = [
            ("f = (E + ½) / N", f"({errors:.0f} + 0.5) / {n:.0f} = {f}"),
            (
                "U = (f + z²/2N + z √(f (1 − f)/N + z²/4N²)) / (1 + z²/N)",
                f"({f} + {z}²/{2 * n:.0f} + {z} × {root}) / (1 + {z}²/{n:.0f}) = {limit}",
            ),
        ]
    return [*lines, ("N × U", f"{n:.0f} × {limit} = {figure(estimate, DIGITS)}")]


def _mean_loss(trial: Trial, error: float, n_rows: int) -> str:
    total = f"{figure(error * n_rows, DIGITS + 1)} squared error"
    total = total if trial.is_regression else f"{error * n_rows:,.0f} wrong"
    return f"{total} / {count(n_rows, 'row')} = {figure(error, DIGITS)}"


def _cross_validation(trial: Trial, folds: CrossValidation, number: int) -> list[Section]:
    n_rows, sizes = trial.path.whole.data.n_rows, trial.path.n_leaves
    error, spread = (
        figure(by_step[number], DIGITS) for by_step in (folds.errors, folds.standard_errors)
    )
    formula = f"√({error} × (1 − {error}) / {n_rows})"
    if trial.is_regression:
        deviation = figure(folds.standard_errors[number] * math.sqrt(n_rows), DIGITS)
        formula = f"{deviation}, the spread of the squared errors, / √{n_rows}"
    least, margin = (
        figure(by_step[folds.best], DIGITS) for by_step in (folds.errors, folds.standard_errors)
    )
    return [
        Section(
            "Cross-validate this tree",
            f"Each of {folds.n_folds} folds is predicted by a tree grown on the others and made "
            "smaller by the same rule.",
            lines=[
                ("error", _mean_loss(trial, folds.errors[number], n_rows)),
                ("standard error", f"{formula} = {spread}"),
            ],
        ),
        Section(
            "Apply the 1-SE rule",
            f"The error is lowest at {leaves(sizes[folds.best])}. The simplest tree within one "
            f"standard error of it has {leaves(sizes[folds.one_se])}.",
            lines=[("limit", f"{least} + {margin} = {figure(folds.one_se_limit, DIGITS)}")],
        ),
    ]
