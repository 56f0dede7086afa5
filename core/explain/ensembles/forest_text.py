"""What a step of the Forest page shows. Step 0 is the single tree, and step n adds tree n."""

import math

import numpy as np

from ...analysis.boundary_grid import Grid
from ...comparison.methods import without_limits
from ...data.dataset import Dataset
from ...ensembles.bagging import Forest
from ...ensembles.bias_variance import N_SAMPLES, BiasVariance
from ...ensembles.trial import EnsembleTrial, Votes
from ...induction.tree import ROOT, Tree
from ..growth.node_text import MOST_CATEGORIES, class_name
from ..growth.profiles import Entry
from ..growth.scores import score_words
from ..wording import count, error_text, figure, percent, series

MOST_ROOTS = 8
BIAS_TERMS = (
    "Bias is how far the average tree lies from the true curve. Variance is how far the trees lie "
    "from their own average. Noise is what no model can predict. A deeper tree has less bias "
    "and more variance. Change the maximum depth to see that in the curves above."
)


def error_name(data: Dataset) -> str:
    return "MSE" if data.is_regression else "error"


def single_name(trial: EnsembleTrial) -> str:
    """Whose error `trial.single_error` is."""
    return "average member" if trial.compares_members else "single tree"


def error_lines(
    trial: EnsembleTrial, step: int, each: bool = False
) -> list[tuple[str, list[tuple[str, str]]]]:
    """(who, [(on which rows, the error)]) for the trees so far, and for a single tree.

    With `each`, the range of the trees' own errors stands in for the error of their vote.
    """
    is_regression, name = trial.data.is_regression, error_name(trial.data)
    rows, error = trial.single_error
    lines = [
        (single_name(trial).capitalize(), [(f"{rows} {name}", error_text(error, is_regression))])
    ]
    if step and each and trial.test.n_rows:
        tree_errors = trial.member_errors[:step]
        ends = dict.fromkeys(
            error_text(end, is_regression) for end in (tree_errors.min(), tree_errors.max())
        )
        lines.insert(0, (count(step, "regrown tree"), [(f"test {name}", " to ".join(ends))]))
    elif step and not each:
        so_far = [
            (f"{rows} {name}", error_text(errors[step - 1], is_regression))
            for rows, errors in trial.errors.items()
            if not np.isnan(errors[step - 1])
        ]
        lines.insert(0, (count(step, "tree"), so_far))
    return lines


def instability_sentence(trial: EnsembleTrial, step: int, member: Tree) -> str:
    if step == 0:
        return (
            f"On all {count(trial.data.n_rows, 'training row')}, the tree {_shape(trial.single)}. "
            "Press Next to grow it again on a bootstrap sample, and see how much it changes."
        )
    rows, drift = "test" if trial.test.n_rows else "training", trial.drift(step - 1)
    if trial.data.is_regression:
        gap = f"On the {rows} rows its predictions are about {figure(math.sqrt(drift))} away from"
        ending = f"{gap} the original tree's"
    else:
        ending = f"It disagrees with the original tree on {percent(drift)} of the {rows} rows"
    return f"Grown on bootstrap sample {step}, the tree {_shape(member)}. {ending}."


def bagging_sentence(trial: EnsembleTrial, step: int, member: Tree) -> str:
    data = trial.data
    joint = "mean" if data.is_regression else "vote"
    if step == 0:
        return (
            f"A single tree on all {count(data.n_rows, 'training row')} {_shape(trial.single)}. "
            f"Press Next to grow a tree on a bootstrap sample and add it to the {joint}."
        )
    grown, rows = f"Tree {step}{_how(member)} {_shape(member)}.", trial.single_error[0]
    if rows not in trial.errors or np.isnan(trial.errors[rows][step - 1]):
        return f"{grown} No row has been left out of a sample yet, so there is no error to measure."
    if step == 1:
        return f"{grown} So far it decides alone. Press Next to add another tree."
    if step < len(trial.ensemble):
        return f"{grown} {_against_one_tree(trial, step)}"
    in_full = " in full" * (member.settings == without_limits(member.settings))
    return (
        f"Each tree was grown{in_full} on its own bootstrap sample. "
        f"{_against_one_tree(trial, step)} Press Play to watch the trees join one by one."
    )


def _against_one_tree(trial: EnsembleTrial, step: int) -> str:
    data, (rows, single) = trial.data, trial.single_error
    error = trial.errors[rows][step - 1]
    joint_error, other = (error_text(loss, data.is_regression) for loss in (error, single))
    verdict = f"{'below' if error < single else 'above'} the {other} of"
    return (
        f"The {'mean' if data.is_regression else 'vote'} of {step} trees has "
        f"{'a' if rows == 'test' else 'an'} {rows} {error_name(data)} of {joint_error}, "
        f"{'the same as' if joint_error == other else verdict} the {single_name(trial)}."
    )


def errors_description(trial: EnsembleTrial, step: int) -> str:
    """The chart of the errors, for one who cannot see it."""
    lines = [
        f"{who}: {series([f'{rows} {error}' for rows, error in errors])}."
        for who, errors in error_lines(trial, step)
        if errors
    ]
    lead = f"A line chart of the {error_name(trial.data)} against the number of trees."
    return " ".join([lead, *lines])


def sample_line(counts: np.ndarray, n_shown: int, is_drawn: bool) -> str:
    n_out = int((counts == 0).sum())
    thinned = f" The dots show {n_shown} of the rows." * (n_shown < len(counts))
    if not is_drawn:
        return f"The single tree uses each training row once.{thinned}"
    return (
        f"This tree's sample has {count((counts == 1).sum(), 'row')} once and "
        f"{(counts > 1).sum():,} more than once. It leaves out {n_out:,} "
        f"({percent(n_out / len(counts))}), which are out of bag.{thinned}"
    )


def root_entries(forest: Forest, step: int) -> list[Entry]:
    """How often each feature has taken the root so far, the most frequent first."""
    names = ["no split", *(feature.name for feature in forest.data.features)]
    times = np.bincount(forest.root_features[:step] + 1, minlength=len(names))
    ranked = [k for k in (-times).argsort(kind="stable").tolist() if k or times[k]][:MOST_ROOTS]
    return [Entry(k - 1, names[k], int(times[k]), f"{times[k]} of {step}", "") for k in ranked]


def votes_sentence(trial: EnsembleTrial, votes: Votes, step: int) -> str:
    ensemble, answers = trial.ensemble, votes.answers[:step]
    actual = _answer(trial, votes.actual)
    about = f"This {'test' if votes.is_test else 'training'} row is really {actual}"
    if step == 0:
        return f"{about}. No tree has answered yet."
    tally = ensemble.tally(answers[:, None], 1)
    joint = _answer(trial, tally.outcome[0])
    if trial.data.is_regression:
        result = f"{about} (the dashed line). The trees' mean is {joint}."
    else:
        totals = tally.totals[0]
        won = f"{totals.max():.0f} of {count(totals.sum(), 'vote')}"
        if not isinstance(ensemble, Forest):
            won = f"a vote weight of {figure(totals.max())} out of {figure(totals.sum())}"
        tie = ", a tie that the first class wins" * bool((totals == totals.max()).sum() > 1)
        result = f"{about}. The trees choose {joint}, with {won}{tie}."
    if isinstance(ensemble, Forest) and not votes.is_test:
        unseen = answers[~votes.saw_it[:step]]
        verdict = _answer(trial, ensemble.tally(unseen[:, None], 1).outcome[0])
        result += " Hollow marks are trees that saw the row."
        result += f" The others predict {verdict}." * (len(unseen) > 0)
    return result


def slice_note(data: Dataset, grid: Grid) -> str:
    """Where the features that are on neither axis stand."""
    held = [f"{data.features[f].name} = {_typical(data, grid, f)}" for f in grid.held]
    if len(held) > 2:
        return f"The other {len(held)} features are held at typical values."
    return f"The chart assumes {series(held)}." if held else ""


def bias_variance_sentence(parts: BiasVariance) -> str:
    best = int(parts.total.argmin())
    return (
        f"Over {N_SAMPLES} fresh tables of {parts.n_rows:,} rows, the error is lowest at depth "
        f"{best}: bias² {figure(parts.squared_bias[best], 2)} + variance "
        f"{figure(parts.variance[best], 2)} + noise {figure(parts.noise, 2)}."
    )


def _typical(data: Dataset, grid: Grid, feature: int) -> str:
    column, value = data.features[feature], grid.values[feature, 0]
    return f"{value:.4g}" if column.kind == "number" and value == value else column.show(value)


def _answer(trial: EnsembleTrial, outcome: float) -> str:
    return figure(outcome) if trial.data.is_regression else class_name(trial.single, int(outcome))


def _shape(tree: Tree) -> str:
    if tree.n_leaves == 1:
        return "does not split"
    return f"starts with {first_question(tree)} and has {tree.n_leaves:,} leaves"


def first_question(tree: Tree, node: int = ROOT) -> str:
    """A binary split by its first answer, a wider one by its feature."""
    if len(answers := tree.conditions(node, MOST_CATEGORIES)) == 2:
        return answers[0]
    return f"{tree.subject(node).name} ({len(answers)} branches)"


def _how(member: Tree) -> str:
    n_features = len(member.data.features)
    if score_words(member).is_chance:
        return ", which draws its splits at random,"
    if (n_drawn := member.settings.features_to_draw(n_features)) < n_features:
        return f", which draws {n_drawn} of the {n_features} features at each node,"
    return ""
