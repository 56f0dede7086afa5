"""The arithmetic behind a node's score, and behind the choice of a step."""

import math

from ...analysis.cross_validation import CrossValidation
from ...induction.tree import Tree
from ...pruning.charge import normal_z
from ...pruning.cost_complexity import CostComplexityPath
from ...pruning.path import Verdict
from ...pruning.pessimistic import MARGIN, PessimisticPath
from ...pruning.reduced_error import ReducedErrorPath
from ..growth.calculation import DIGITS, Section
from ..growth.node_text import contents, node_name, prediction
from ..wording import count, figure, leaves
from .sentences import Option, option_of
from .tables import VERDICTS, score_text
from .terms import cost_name, cost_text, counts_errors, n_judging
from .trial import Trial

MOST_TERMS = 12


def pruning_calculation(trial: Trial, number: int, node: int) -> list[Section]:
    step = trial.step(number)
    option = option_of(step.options, node) if step.options else None
    sections = []
    if option and isinstance(trial.path, PessimisticPath):
        sections = _charges(trial.path, step.tree, number, option)
    elif option:
        sections = [_as_leaf(trial, step.tree, option), _as_branch(trial, step.tree, option)]
        sections.append(_comparison(trial, option))
    if option:
        sections.append(Section(f"Verdict: {VERDICTS[option.verdict]}"))
    elif step.options:
        why = "it is a leaf" if step.tree.split_of[node] < 0 else "not all its children are leaves"
        sections = [Section(f"No score for {node_name(node)}", f"It cannot be cut: {why}.")]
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
        line = (
            "rows − those it gets right",
            f"{n_rows:.6g} − {n_rows - option.as_leaf:.6g} = {result}",
        )
    return Section(f"Cost of {node_name(node)} as a leaf", note, lines=[line])


def _as_branch(trial: Trial, tree: Tree, option: Option) -> Section:
    terms = [_term(trial, tree, leaf) for leaf in _leaves_under(tree, option.node)]
    total = _sum(terms, option.n_leaves, cost_text(trial, option.as_branch, DIGITS))
    return Section(f"Cost of its {leaves(option.n_leaves)}", lines=[("", total)])


def _comparison(trial: Trial, option: Option) -> Section:
    difference = " − ".join(cost_text(trial, cost, DIGITS) for cost in option[1:3])
    title, formula = "What the cut adds", ""
    if isinstance(trial.path, CostComplexityPath):
        title, formula = "What the cut adds, per leaf removed: α", "added cost / (leaves − 1)"
        per_row = f" / {n_judging(trial):.6g}" * counts_errors(trial)
        formula = formula.replace("cost", "errors / training rows") if per_row else formula
        difference = f"({difference}){per_row} / ({option.n_leaves} − 1)"
    lines = [(formula, f"{difference} = {score_text(trial, option)}")]
    return Section(title, lines=lines)


def _charges(path: PessimisticPath, tree: Tree, number: int, option: Option) -> list[Section]:
    node, charges = option.node, path.charges(tree)
    under = _leaves_under(tree, node)
    table = [["leaf", "rows N", "errors E", "charge"]] + [
        [f"{leaf}", *(f"{n:,.0f}" for n in _rows_and_errors(tree, leaf)), figure(charges[leaf])]
        for leaf in under
    ]
    terms = [figure(charges[leaf], DIGITS) for leaf in under]
    forms = {"as a leaf": option.as_leaf, "as it stands": option.as_branch}
    judgement = path.judgements_at(number).get(node)
    if judgement and math.isfinite(judgement.if_raised):
        forms[f"with node {judgement.largest} raised into its place"] = judgement.if_raised
    rule = f"The simpler form wins unless it is charged over {MARGIN} more."
    if option.verdict == Verdict.WAITS:
        rule += " The nodes under it are judged first, so these charges can still change."
    return [
        Section(
            f"Charge for {node_name(node)} as a leaf",
            f"N rows with E errors are charged N × U, where U is an upper limit of the error rate "
            f"at confidence factor {path.confidence:g}.",
            lines=_upper_limit(*_rows_and_errors(tree, node), option.as_leaf, path.confidence),
        ),
        Section(
            f"Charge for its {leaves(option.n_leaves)}",
            table=table,
            lines=[("", _sum(terms, option.n_leaves, figure(option.as_branch, DIGITS)))],
        ),
        Section(
            "Compare",
            rule,
            lines=[("", f"{form} = {figure(charge, DIGITS)}") for form, charge in forms.items()],
        ),
    ]


def _rows_and_errors(tree: Tree, node: int) -> tuple[float, float]:
    totals = tree.summary.totals[node]
    return totals.sum(), totals.sum() - totals.max()


def _upper_limit(
    n: float, errors: float, charge: float, confidence: float
) -> list[tuple[str, str]]:
    limit = figure(charge / n, DIGITS)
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
    return [*lines, ("N × U", f"{n:.0f} × {limit} = {figure(charge, DIGITS)}")]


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
            f"Each of {folds.n_folds} folds is predicted by a tree grown on the others and cut "
            "back by the same rule.",
            lines=[
                ("error", _mean_loss(trial, folds.errors[number], n_rows)),
                ("standard error", f"{formula} = {spread}"),
            ],
        ),
        Section(
            "Apply the 1-SE rule",
            f"The least error is at {leaves(sizes[folds.best])}. The simplest tree within one "
            f"standard error of it has {leaves(sizes[folds.one_se])}.",
            lines=[("limit", f"{least} + {margin} = {figure(folds.one_se_limit, DIGITS)}")],
        ),
    ]
