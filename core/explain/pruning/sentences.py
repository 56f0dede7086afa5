"""What a pruning step did and why, and which rows had a say."""

from typing import NamedTuple

from ...pruning.cost_complexity import CostComplexityPath
from ...pruning.leaf_pairs import LeafPairsPath
from ...pruning.path import Options, Verdict
from ...pruning.pessimistic import MARGIN, PessimisticPath
from ...pruning.stopping_early import DepthPath, EarlyStopPath, LeafSizePath
from ..growth.node_text import node_name
from ..wording import count, figure, leaves, series
from .terms import alpha_text, cost_name, cost_text, counts_errors, error_at, error_name, n_judging
from .trial import Trial

AIMS = {
    "cost_complexity": "Next cuts the weakest link: the branch that lowers {cost} least per leaf.",
    "reduced_error": "From the bottom up, Next cuts a branch that validation rows do not need.",
    "pessimistic": "Each leaf is charged more errors than it makes; Next cuts where that pays.",
    "leaf_pairs": "Next undoes the split, among those with only leaves, that lowers {cost} least.",
    "by_hand": "Click a decision node to cut it, and click it again to restore it.",
    "depth": "Next lowers the depth limit by one.",
    "leaf_size": "Next grows it afresh with larger leaves.",
}


class Option(NamedTuple):
    """One line of `Options`."""

    node: int
    as_leaf: float
    as_branch: float
    n_leaves: int
    score: float
    verdict: Verdict


def option_of(options: Options, node: int) -> Option | None:
    places = (options.nodes == node).nonzero()[0]
    return Option._make(column[places[0]].item() for column in options) if len(places) else None


def pruning_sentence(trial: Trial, number: int) -> str:
    path = trial.path
    if path.whole.n_leaves == 1 and trial.last == 0:
        return "The tree is a single leaf, so there is nothing to prune."
    if isinstance(path, EarlyStopPath):
        return _early_stop(trial, path, number)
    if number == 0:
        return f"{_start(trial)} {_aim(trial)}"
    return f"{_deed(trial, number)}. {_outcome(trial, number)}"


def rows_note(trial: Trial) -> str:
    """Which rows did what."""
    n_rows = {name: data.n_rows for name, data in trial.rows.items()}
    roles = f"{count(n_rows['training'], 'training row')} grew the tree"
    if trial.validation:
        roles += f"; {count(n_rows['validation'], 'validation row')} chose its size."
    elif trial.folds:
        roles += f" and, in {trial.folds.n_folds} folds, chose its size."
    else:
        roles += "." if trial.recipe.method == "by_hand" else " and ranked the cuts."
    if "test" not in n_rows:
        return f"{roles} There are no test rows."
    return f"{roles} The {count(n_rows['test'], 'test row')} chose nothing."


def _start(trial: Trial) -> str:
    name, unseen = error_name(trial), [rows for rows in trial.errors if rows != "training"]
    errors = f"training {name} {error_at(trial, 'training', 0)}"
    if unseen:
        errors += f", {unseen[0]} {name} {error_at(trial, unseen[0], 0)}"
    return f"Unpruned, the tree has {leaves(trial.path.n_leaves[0])}: {errors}."


def _aim(trial: Trial) -> str:
    if trial.last > 0 or trial.recipe.method == "by_hand":
        return AIMS[trial.recipe.method].format(cost=cost_name(trial))
    if isinstance(trial.path, LeafPairsPath):
        return "No penalty is under the limit, so nothing is cut."
    if isinstance(trial.path, LeafSizePath):
        return "Larger leaves would allow no split."
    return "Every branch is worth its keep, so nothing is cut."


def _deed(trial: Trial, number: int) -> str:
    path = trial.path
    if isinstance(path, DepthPath):
        n_undone = count(len(path.changed_at(number)), "split")
        return f"A depth limit of {path.depths[number]} undoes {n_undone}"
    if isinstance(path, LeafSizePath):
        return f"Grown afresh with at least {path.sizes[number]:,} rows in a leaf"
    if isinstance(path, CostComplexityPath):
        return _weakest_link(trial, path, number)
    options = trial.step(number - 1).options
    assert options is not None
    option = option_of(options, path.changed_at(number)[0])
    assert option is not None
    if isinstance(path, PessimisticPath):
        return _pessimistic(path, number, option)
    cut, added = f"Cut {node_name(option.node)}", option.as_leaf - option.as_branch
    if trial.validation:
        as_leaf, as_branch = (cost_text(trial, cost) for cost in option[1:3])
        if trial.is_regression:
            return f"{cut}: as a leaf it adds {as_leaf} to the validation MSE, not {as_branch}"
        made = count(option.as_leaf, "validation error")
        return f"{cut}: as a leaf it makes {made}, no more than its branch's {as_branch}"
    if isinstance(path, LeafPairsPath):
        return f"{cut}, the cheapest to undo: it adds {_added(trial, added)}"
    return f"You cut {node_name(option.node)}: it adds {_added(trial, added)}"


def _added(trial: Trial, cost: float) -> str:
    if counts_errors(trial):
        return f"{cost_text(trial, cost)} training error{'' if cost == 1 else 's'}"
    return f"{cost_text(trial, max(cost, 0))} to the training {cost_name(trial)}"


def _weakest_link(trial: Trial, path: CostComplexityPath, number: int) -> str:
    nodes, removed = path.changed_at(number), path.n_leaves[number - 1] - path.n_leaves[number]
    added = path.alphas[number] * removed * n_judging(trial)
    added = round(added, 6) if counts_errors(trial) else added
    if len(nodes) == 1:
        cut = f"{node_name(nodes[0])}, the weakest link"
    else:
        cut = f"nodes {series(list(map(str, nodes)))}, tied as the weakest links"
    return (
        f"Cut {cut}: that adds {_added(trial, added)} and removes {leaves(removed)}, "
        f"so α = {alpha_text(path, number)}"
    )


def _pessimistic(path: PessimisticPath, number: int, option: Option) -> str:
    change, name = path.changes[number - 1], node_name(option.node)
    if change.verdict == Verdict.RAISE:
        deed = f"Raised node {change.largest} into the place of {name}: with all its rows it is"
        charge = change.if_raised
    else:
        deed, charge = f"Cut {name}: as a leaf it is", option.as_leaf
    within = f", which is within {MARGIN}" * (charge > option.as_branch)
    return (
        f"{deed} charged {figure(charge)} errors, against {figure(option.as_branch)} for the "
        f"branch as it stood{within}"
    )


def _outcome(trial: Trial, number: int) -> str:
    left, folds = f"Now {leaves(trial.path.n_leaves[number])}", trial.folds
    if folds:
        error = f"cross-validated {error_name(trial)} {error_at(trial, 'cross-validated', number)}"
        praise = ["the least of all"] * (number == folds.best)
        praise += ["the 1-SE rule's choice"] * (number == folds.one_se)
        return f"{left}, {error}{': ' * bool(praise)}{series(praise)}."
    if number < trial.last or trial.path.n_leaves[number] == 1:
        return f"{left}."
    if isinstance(trial.path, LeafPairsPath):
        if number == trial.path.times:
            return f"{left}, after the {count(number, 'cut')} asked for."
        return f"{left}, and no other penalty is under {trial.path.limit:g}."
    is_judged = trial.recipe.method != "by_hand"
    return f"{left}{', and every other branch is worth its keep' * is_judged}."


def _early_stop(trial: Trial, path: EarlyStopPath, number: int) -> str:
    name, error = f"validation {error_name(trial)}", error_at(trial, "validation", number)
    if number == 0:
        return f"The root alone has {name} {error}. Next adds a level, while that keeps falling."
    change = f"from {error_at(trial, 'validation', number - 1)} to {error}"
    if number > path.best:
        return (
            f"Level {number} takes the {name} {change}, which is no lower. So growth stops at "
            f"level {path.best}, with {leaves(path.n_leaves[path.best])}."
        )
    ending = " There is no further level to add." * (number == trial.last)
    return f"Level {number} lowers the {name} {change}, so it stays.{ending}"
