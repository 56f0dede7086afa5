"""Why a node split as it did, and what a step did."""

from collections.abc import Callable

import numpy as np

from ..analysis.scores import leaf_impurity
from ..induction.candidates import NodeCandidates
from ..induction.criteria import CRITERIA
from ..induction.scoring import NO_SPLIT
from ..induction.stopping import Stop
from ..induction.tree import ROOT, Tree
from .node_text import class_name, contents, impurity_text, named_score, node_name
from .steps import Step
from .why_stopped import stop_reason, why_stopped
from .wording import count, figure, series

MOST_NAMED = 3


def step_sentence(step: Step, candidates: Callable[[int], NodeCandidates]) -> str:
    tree = step.tree
    if step.last == 0:
        return f"The root does not split. {stop_reason(candidates(ROOT))}"
    if step.number == 0:
        measure = "" if tree.settings.is_chaid else f", {impurity_text(tree, ROOT)}"
        return (
            f"All {tree.data.n_rows:,} training rows start at the root ({contents(tree, ROOT)}"
            f"{measure}); Next splits them on the feature with the {_aim(tree)}."
        )
    found = [candidates(node) for node in step.just_split[:MOST_NAMED].tolist()]
    sentence = _victory(found[0]) if len(step.just_split) == 1 else _level_summary(step, found)
    if step.number == step.last:
        sentence += f"; the tree is finished, with {tree.n_leaves:,} leaves"
    return f"{sentence}."


def node_sentence(step: Step, found: NodeCandidates) -> str:
    """What there is to say about a node at this step. An open node keeps its split to itself."""
    tree, node = found.tree, found.node
    if step.is_open[node]:
        return f"Open: {contents(tree, node)}. The {_aim(tree)} will split it."
    if tree.split_of[node] < 0:
        return why_stopped(found)
    return f"{_victory(found)}."


def _aim(tree: Tree) -> str:
    if tree.settings.is_chaid:
        return "smallest adjusted p"
    return f"largest {CRITERIA[tree.settings.criterion].gain_name}"


def _victory(found: NodeCandidates) -> str:
    tree, node = found.tree, found.node
    if tree.stop[node] == Stop.RAISED:
        asked = tree.data.features[tree.split(node).feature].name
        return (
            f"{asked} is asked at {node_name(node)}: it won on fewer rows further down, and "
            "pruning raised that branch"
        )
    feature, children = tree.data.features[found.winner], tree.children(node)
    score = named_score(tree, node, found.scores[found.winner])
    if tree.settings.is_chaid:
        effect = f"adjusted {score} is within alpha = {tree.settings.alpha_split:g}"
    elif found.scores[found.winner] <= found.tolerance:
        effect = f"it stays at {impurity_text(tree, node)}, but splits with no gain are allowed"
    else:
        before, after = tree.summary.impurity[node], leaf_impurity(tree, children)
        name = CRITERIA[tree.settings.criterion].impurity_name
        effect = f"it cuts {name} from {figure(before)} to {figure(after)} ({score})"
    asks_a_cut = not feature.is_category and len(children) == 2
    question = tree.conditions(node)[0] if asks_a_cut else feature.name
    return f"{question} wins at {node_name(node)}: {effect}{_rivals(found)}{_same_answer(found)}"


def _rivals(found: NodeCandidates) -> str:
    tree = found.tree
    names = [feature.name for feature in tree.data.features]
    if found.tied_features:
        rule = "the first column wins" if tree.settings.ties == "first" else "the seed decides"
        return f", tied with {series([names[f] for f in found.tied_features], 3)} ({rule})"
    if found.of_feature(found.winner).tied.sum() > 1:
        return ", tied with another split of the same feature (the first one wins)"
    if (blocked := found.blocked_scores.max()) > found.scores[found.winner] + found.tolerance:
        name, score = names[found.blocked_scores.argmax()], named_score(tree, found.node, blocked)
        return f", while a better split of {name} ({score}) is blocked by the leaf minimum"
    if len(names) == 1 or found.scores[second := found.order[1]] == NO_SPLIT:
        return ", and no other feature can split it"
    return f", ahead of {names[second]} ({named_score(tree, found.node, found.scores[second])})"


def _same_answer(found: NodeCandidates) -> str:
    tree = found.tree
    outcomes = tree.outcome[tree.children(found.node)]
    if tree.data.is_regression or np.ptp(outcomes) > 0:
        return ""
    if found.scores[found.winner] <= found.tolerance:
        return ""
    branches = "both branches" if len(outcomes) == 2 else "all branches"
    answer = class_name(tree, outcomes[0])
    return f"; {branches} still predict {answer}: purity rose, errors did not fall"


def _level_summary(step: Step, named: list[NodeCandidates]) -> str:
    tree, parts = step.tree, []
    for found in named:
        score = named_score(tree, found.node, found.scores[found.winner])
        tie = ", a tie" if found.tied_features else ""
        why = "raised by pruning" if tree.stop[found.node] == Stop.RAISED else score + tie
        asked = tree.data.features[tree.split(found.node).feature].name
        parts.append(f"node {found.node} on {asked} ({why})")
    if (unnamed := len(step.just_split) - len(named)) > 0:
        parts.append(f"{unnamed:,} more")
    return f"{count(len(step.just_split), 'node')} split, each on its {_aim(tree)}: {series(parts)}"
