"""Why a leaf is a leaf: the rule, its numbers, and what to change to see it split."""

import math

from ..induction.candidates import NodeCandidates
from ..induction.scoring import NO_SPLIT
from ..induction.stopping import Stop, priority
from ..induction.tree import Tree
from .node_text import impurity_text, named_score, prediction, score_text
from .wording import count, error_text, figure, figure_apart, p_apart


def stop_label(tree: Tree, node: int) -> str:
    """The rule in two or three words, for the picture."""
    settings, n_rows = tree.settings, tree.data.n_rows
    return {
        Stop.NONE: "stopped early" if _early_stop(tree) else "pruned",
        Stop.RAISED: "raised",
        Stop.EMPTY: "no rows",
        Stop.COLLAPSED: "collapsed",
        Stop.PURE: "pure",
        Stop.DEPTH: "max depth",
        Stop.ROWS_TO_SPLIT: f"under {settings.rows_to_split(n_rows):,} rows",
        Stop.NO_CANDIDATE: "splits blocked" if settings.rows_in_leaf(n_rows) > 1 else "rows alike",
        Stop.NO_GAIN: "no gain",
        Stop.LEAST_GAIN: "gain too small",
        Stop.NOT_SIGNIFICANT: "not significant",
        Stop.SMALL_GROUPS: "groups too small",
        Stop.MOST_LEAVES: "max leaves",
    }[Stop(tree.stop[node])]


def why_stopped(found: NodeCandidates) -> str:
    return f"{stop_reason(found)} It predicts {prediction(found.tree, found.node)}."


def stop_reason(found: NodeCandidates) -> str:
    explain = {
        Stop.NONE: _cut_back,
        Stop.RAISED: _raised,
        Stop.PURE: _pure,
        Stop.DEPTH: _depth,
        Stop.ROWS_TO_SPLIT: _too_few_rows,
        Stop.NO_CANDIDATE: _no_candidate,
        Stop.NO_GAIN: _no_gain,
        Stop.LEAST_GAIN: _least_gain,
        Stop.NOT_SIGNIFICANT: _not_significant,
        Stop.SMALL_GROUPS: _small_groups,
        Stop.MOST_LEAVES: _most_leaves,
    }
    return explain[Stop(found.tree.stop[found.node])](found)


def alpha_that_splits(found: NodeCandidates) -> float | None:
    """For a CHAID leaf that is not significant: its best p, rounded up to two digits."""
    if found.tree.stop[found.node] != Stop.NOT_SIGNIFICANT:
        return None
    p = math.exp(-found.scores[found.winner])
    if p == 0 or found.split(found.winner, 0).n_branches < 2:
        return None
    decimals = 1 - math.floor(math.log10(p))
    return float(min(math.ceil(p * 10**decimals) / 10**decimals, 1))


def _best(found: NodeCandidates) -> tuple[str, float]:
    return found.tree.data.features[found.winner].name, found.scores[found.winner]


def _early_stop(tree: Tree) -> tuple[float, float] | None:
    return tree.cut_back.validation_errors if tree.cut_back else None


def _cut_back(found: NodeCandidates) -> str:
    tree = found.tree
    if errors := _early_stop(tree):
        here, further = (error_text(error, tree.data.is_regression) for error in errors)
        return (
            f"Stopped early: the validation error is {here} at level {tree.max_depth}, and would "
            f"be {further} with another level, which is no lower."
        )
    how = f" by {tree.cut_back.method}" if tree.cut_back else ""
    return f"Pruned: it had split on {_best(found)[0]}, and that branch was cut{how}."


def _raised(found: NodeCandidates) -> str:
    return f"Raised: pruning moved its branch up, and it now holds {count(len(found.rows), 'row')}."


def _pure(found: NodeCandidates) -> str:
    tree, n_rows = found.tree, found.tree.summary.n_rows[found.node]
    shared = "value" if tree.data.is_regression else "class"
    rows = "it has one row" if n_rows == 1 else f"all {n_rows:,} rows have the same {shared}"
    measure = "" if tree.settings.is_chaid else f" ({impurity_text(tree, found.node)})"
    return f"Pure: {rows}{measure}, so there is nothing to separate."


def _depth(found: NodeCandidates) -> str:
    depth = found.tree.depth[found.node]
    return f"Depth limit: it is at level {depth} and the limit is {depth}. Raise that to go on."


def _too_few_rows(found: NodeCandidates) -> str:
    tree = found.tree
    n_rows, least = tree.summary.n_rows[found.node], tree.settings.rows_to_split(tree.data.n_rows)
    return (
        f"Too few rows: it has {n_rows:,}, and the least rows to split is {least:,}. "
        f"Lower that to {n_rows:,} to go on."
    )


def _no_candidate(found: NodeCandidates) -> str:
    tree = found.tree
    if found.blocked_scores.max() == NO_SPLIT:
        alike = "are in the same category or bin of" if tree.settings.is_chaid else "agree on"
        return (
            f"Rows alike: its {count(len(found.rows), 'row')} {alike} every feature, so no "
            "question can tell them apart. It would take another feature."
        )
    listed = (found.of_feature(feature) for feature in range(len(tree.data.features)))
    most = max(own.scored.smallest.max(initial=0) for own in listed)
    return (
        f"Every split is blocked: the least rows in a leaf is "
        f"{tree.settings.rows_in_leaf(tree.data.n_rows):,}, and no split of these "
        f"{len(found.rows):,} rows gives each branch more than {most:,}. Lower it to {most:,} "
        "to allow one."
    )


def _no_gain(found: NodeCandidates) -> str:
    tree, node = found.tree, found.node
    start = f"No improvement: every allowed split leaves it at {impurity_text(tree, node)}, gain 0."
    if (blocked := found.blocked_scores.max()) > found.tolerance:
        return (
            f"{start} One with {named_score(tree, node, blocked)} is blocked: lower the least "
            "rows in a leaf."
        )
    return f"{start} Allow splits with no gain to go on, as XOR needs."


def _least_gain(found: NodeCandidates) -> str:
    tree, (name, gain) = found.tree, _best(found)
    least = tree.settings.min_impurity_decrease
    worth = priority(tree.search, found.level, found.scores[[found.winner]])[0]
    return (
        f"Gain too small: {name}'s gain times the node's share of the rows is "
        f"{score_text(tree, found.node, gain)} × {len(found.rows):,}/{tree.data.n_rows:,} = "
        f"{figure_apart(max(worth, 0), least)}, under the least gain of {least:g}. "
        "Lower that to go on."
    )


def _not_significant(found: NodeCandidates) -> str:
    (name, score), alpha = _best(found), found.tree.settings.alpha_split
    enough = alpha_that_splits(found)
    return (
        f"Not significant: the best feature, {name}, has adjusted p = {p_apart(-score, alpha)}, "
        f"above alpha = {alpha:g}, so with {count(len(found.rows), 'row')} its pattern could be "
        "chance." + (f" It would split at alpha = {enough:g}." if enough else "")
    )


def _small_groups(found: NodeCandidates) -> str:
    tree, (name, score) = found.tree, _best(found)
    return (
        f"Groups too small: {name} is significant ({named_score(tree, found.node, score)}), but "
        f"joining its groups of under {tree.settings.rows_in_leaf(tree.data.n_rows):,} rows to "
        "the others leaves only one. Lower the least rows in a leaf to go on."
    )


def _most_leaves(found: NodeCandidates) -> str:
    tree, (name, score) = found.tree, _best(found)
    added = found.split(found.winner, found.of_feature(found.winner).best).n_branches - 1
    worth = named_score(tree, found.node, score)
    if not tree.settings.is_chaid:
        weighted = priority(tree.search, found.level, found.scores[[found.winner]])[0]
        worth += f" × {len(found.rows):,}/{tree.data.n_rows:,} rows = {figure(max(weighted, 0))}"
    n_grown = 1 + (tree.splits.n_branches - 1).sum()
    return (
        f"Leaf limit: the tree grew {count(n_grown, 'leaf', 'leaves')} of at most "
        f"{tree.settings.max_leaf_nodes:,}, and splitting this one on {name} ({worth}) would add "
        f"{added:,}. The best splits go first; raise the limit to go on."
    )
