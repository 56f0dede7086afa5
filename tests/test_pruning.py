"""Pruning against rpart, scikit-learn, Weka's J48, the books and brute force."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from tables import dataset, expected, expected_names, random_settings, random_table
from test_references import rpart_tree

from core import Settings, cross_validate, grow, pruning_path
from core.data.dataset import make_dataset
from core.data.generators import generate
from core.data.holdout import fold_rows, hold_out
from core.fit import set_validation_aside
from core.induction.grower import grow_tree
from core.pruning.by_hand import HandPath
from core.pruning.costs import mean_loss, training_cost
from core.pruning.estimated_errors import estimated_errors
from core.pruning.leaf_pairs import LeafPairsPath
from core.pruning.path import Verdict
from core.pruning.pessimistic import PessimisticPath
from core.pruning.reduced_error import ReducedErrorPath
from core.pruning.stopping_early import DepthPath, EarlyStopPath, LeafSizePath

SKLEARN = expected("sklearn_pruning")["fits"]


def small_tree(seed, criterion):
    """A tree with few enough prunings to list them all, and rows that it has not seen."""
    task = "regression" if criterion == "mse" else "classification"
    data = make_dataset(random_table(seed, criterion == "mse", 160), "y", task)
    train, held = hold_out(data, 0.4, seed)
    return grow_tree(train, replace(random_settings(seed, criterion), max_leaf_nodes=13)), held


def every_pruning(tree, node=0):
    """Each as its list of leaves."""
    below = product(*(every_pruning(tree, child) for child in tree.children(node)))
    return [[node], *([leaf for part in parts for leaf in part] for parts in below if parts)]


def pruned_to(tree, leaves):
    above = [node for leaf in leaves for node in tree.path(leaf)[:-1]]
    return tree.subtree(np.isin(tree.split_nodes, above))


@pytest.mark.parametrize("name", expected_names("rpart_*"))
def test_the_path_on_errors_is_the_exact_cp_table(name):
    _, tree = rpart_tree(name)
    path, rows = pruning_path(tree), expected(name)["fits"]["unpruned"]["exact_cp_table"]
    errors = path.errors(tree.data)
    cp_table = [(s.alpha / errors[-1], s.n_leaves - 1, errors[s.number] / errors[-1]) for s in path]
    cp_table = (
        cp_table[1:] if path[1].alpha == 0 else cp_table
    )  # the table starts after the cuts that cost nothing
    assert cp_table[::-1] == [approx((row["cp"], row["nsplit"], row["rel_error"])) for row in rows]


@pytest.mark.parametrize("name", SKLEARN)
def test_the_path_on_impurity_is_scikit_learns(name):
    fit = SKLEARN[name]
    limits = {key: value for key, value in fit["settings"].items() if key.startswith("min_")}
    settings = Settings(fit["settings"]["criterion"].replace("squared_error", "mse"), **limits)
    tree = grow(
        dataset(fit["data"])[[*fit["features"], fit["target"]]].dropna(), fit["target"], settings
    )
    path = pruning_path(tree, cost="impurity")
    keep = np.diff(fit["ccp_alphas"], append=np.inf) > 1e-12  # its repeated alphas, merged
    assert [step.alpha for step in path] == approx(np.array(fit["ccp_alphas"])[keep])
    impurity = path.sum_leaves(path.node_cost) / tree.data.n_rows
    assert impurity == approx(np.array(fit["total_leaf_impurity"])[keep])


def test_the_one_se_rule_picks_the_three_leaf_hitters_tree():
    table, tree = rpart_tree("rpart_hitters_years_hits")
    path = pruning_path(tree)
    folds = cross_validate(path, np.arange(263) % 10)
    unit = path.errors(tree.data)[-1]
    assert folds.errors[:-5:-1] / unit == approx([1.0093, 0.5659, 0.4727, 0.4365], abs=5e-5)
    assert folds.standard_errors[-4] / unit == approx(0.0591, abs=5e-5)
    # The example's table is rpart's default one, which ends at four leaves.
    short = replace(folds, errors=folds.errors[-4:], standard_errors=folds.standard_errors[-4:])
    assert [path[n - 4].n_leaves for n in (short.best, short.one_se)] == [4, 3]
    three = path[-3].tree
    assert [three.conditions(node)[0] for node in three.inner] == ["Years ≤ 4.5", "Hits ≤ 117.5"]
    means = expected("textbook_hitters")["published"]["leaf_means"]
    assert sorted(set(three.predict(table))) == approx(means, abs=1e-3)


@pytest.mark.parametrize("cost", ["errors", "impurity"])
@pytest.mark.parametrize("criterion", ["gini", "entropy", "mse", "chaid"])
@pytest.mark.parametrize("seed", range(6))
def test_cost_complexity_trees_nest_and_each_is_the_smallest_optimum(seed, criterion, cost):
    tree, _ = small_tree(seed, criterion)
    path, node_cost = pruning_path(tree, cost), training_cost(tree, cost) / tree.data.n_rows
    assert (path[0].n_leaves, path[0].alpha, path[-1].n_leaves) == (tree.n_leaves, 0, 1)
    prunings = every_pruning(tree)
    for before, step in pairwise(path):
        assert (step.tree.is_present <= before.tree.is_present).all()
        assert step.n_leaves == step.tree.n_leaves < before.n_leaves
        assert before.options.score.min() == approx(step.alpha)
        assert sorted(before.options.nodes[before.options.verdict == Verdict.PRUNE]) == step.nodes
        beyond = path.alphas[step.number + 1] if step.n_leaves > 1 else step.alpha + 1
        for alpha in (step.alpha, (step.alpha + beyond) / 2):
            totals = [node_cost[leaves].sum() + alpha * len(leaves) for leaves in prunings]
            best = [
                leaves
                for leaves, total in zip(prunings, totals, strict=True)
                if total < min(totals) + 1e-11
            ]
            assert sorted(min(best, key=len)) == step.tree.leaves.tolist()
            assert path.step_for(alpha) == step.number


@pytest.mark.parametrize("criterion", ["gini", "entropy", "mse"])
@pytest.mark.parametrize("seed", range(8))
def test_reduced_error_finds_the_smallest_tree_with_the_least_validation_error(seed, criterion):
    tree, validation = small_tree(seed, criterion)
    path = ReducedErrorPath(tree, validation)
    scored = [
        (round(mean_loss(pruned_to(tree, leaves), validation), 10), len(leaves), sorted(leaves))
        for leaves in every_pruning(tree)
    ]
    assert path[-1].tree.leaves.tolist() == min(scored)[2]
    assert path.errors(validation) == approx([mean_loss(step.tree, validation) for step in path])
    assert (path[-1].options.score > 0).all()


@pytest.mark.parametrize(
    ("n", "errors", "printed"),
    [
        (1, 0, 0.75),
        (6, 0, 1.2378),
        (2, 1, 1.7915),
        (6, 2, 3.3213),
        (14, 5, 6.7611),
        (16, 1, 2.4757),
    ],
)
def test_pessimistic_charges(n, errors, printed):
    assert estimated_errors(n, errors, 0.25) == approx(printed, abs=5e-5)


@pytest.mark.parametrize("seed", range(12))
def test_every_pessimistic_step_is_a_sound_tree(seed):
    table = random_table(seed, n_rows=250)
    path = PessimisticPath(grow(table, "y", random_settings(seed, "entropy")))
    for step in path:
        tree, nodes = step.tree, np.flatnonzero(step.tree.is_present)
        reached = np.bincount(tree.apply(table), minlength=len(tree.parent))
        assert tree.sum_leaves(reached)[nodes].tolist() == tree.summary.n_rows[nodes].tolist()
        assert [len(tree.path(node)) - 1 for node in nodes] == tree.depth[nodes].tolist()
        assert step.n_leaves == tree.n_leaves
        changing = step.options.nodes[step.options.verdict <= Verdict.RAISE].tolist()
        assert changing == (path[step.number + 1].nodes if step.number + 1 < len(path) else [])
        assert (step.options.score[step.options.verdict == Verdict.KEPT] > 0).all()
    assert (path[-1].options.verdict == Verdict.KEPT).all()


@pytest.mark.parametrize("criterion", ["gini", "mse"])
@pytest.mark.parametrize("seed", range(5))
def test_leaf_pairs_go_cheapest_first_and_stop_as_told(seed, criterion):
    tree, _ = small_tree(seed, criterion)
    path, cost = LeafPairsPath(tree), training_cost(tree, "impurity") / tree.data.n_rows
    paid = []
    for before, step in pairwise(path):
        subtree = before.tree
        pairs = [
            node for node in subtree.inner if set(subtree.children(node)) <= set(subtree.leaves)
        ]
        paid.append(cost[step.tree.leaves].sum() - cost[subtree.leaves].sum())
        assert paid[-1] == approx(min(cost[n] - cost[subtree.children(n)].sum() for n in pairs))
    assert path[-1].n_leaves == 1
    assert len(LeafPairsPath(tree, times=1)) == 2
    limit = max(paid) * 0.999
    assert len(LeafPairsPath(tree, limit=limit)) == 1 + np.argmax(np.array(paid) >= limit)


def test_a_node_pruned_by_hand_can_be_restored_from_any_ghost():
    tree = grow(dataset("play_tennis"), "PlayTennis", Settings("entropy", categories="each_value"))
    path = HandPath(tree).toggled(0, 2).toggled(1, 0)
    assert path.n_leaves.tolist() == [5, 4, 1]
    assert path.toggled(2, 0).pruned == [2]
    assert path.toggled(2, tree.children(2)[0]).pruned == []
    assert path.toggled(1, 1).pruned == [2]  # node 1 is a leaf already


@pytest.mark.parametrize("seed", range(6))
def test_the_early_stop_adds_levels_while_validation_error_falls(seed):
    table, settings = (
        generate("moons", seed, n_rows=300, noise=0.3),
        Settings(early_stop=True, seed=seed),
    )
    growing, validation = set_validation_aside(
        make_dataset(table, "class", "classification"), settings
    )
    trees = [grow_tree(growing, Settings(max_depth=depth)) for depth in range(12)]
    errors = [mean_loss(tree, validation) for tree in trees]
    depth = next(d for d in range(11) if errors[d + 1] >= errors[d])
    assert grow(table, "class", settings).to_text() == trees[depth].to_text()
    along = EarlyStopPath(trees[-1], validation).errors(validation)
    assert along == approx([*errors[: depth + 2], errors[depth]])


@pytest.mark.parametrize("criterion", ["gini", "mse"])
@pytest.mark.parametrize("make", [DepthPath, LeafSizePath])
def test_cross_validation_equals_growing_each_tree_afresh(make, criterion):
    table = random_table(2, criterion == "mse", 90)
    path, folds = make(grow(table, "y", Settings(criterion))), np.arange(90) % 3
    name, values = (
        ("max_depth", path.depths) if make is DepthPath else ("min_samples_leaf", path.sizes)
    )
    found = cross_validate(path, folds)
    for number, value in enumerate(values):
        settings, guess = Settings(criterion, **{name: value}), table["y"].copy()
        for fold in range(3):
            guess[folds == fold] = grow(table[folds != fold], "y", settings).predict(
                table[folds == fold]
            )
        loss = (guess - table["y"]) ** 2 if criterion == "mse" else 1.0 * (guess != table["y"])
        assert found.errors[number] == approx(loss.mean())
        assert found.standard_errors[number] == approx(loss.std(ddof=0) / np.sqrt(90))
        assert path[number].tree.to_text() == grow(table, "y", settings).to_text()


def test_rows_can_be_set_aside_in_file_order():
    data = make_dataset(pd.DataFrame({"x": range(100), "y": [0, 1] * 50}), "y", "classification")
    assert hold_out(data, 0.34, 0, shuffle=False)[1].positions.tolist() == list(range(66, 100))
    assert fold_rows(data, 4, 0, shuffle=False).tolist() == np.repeat(range(4), 25).tolist()
    assert np.bincount(fold_rows(data, 5, 0), data.target).tolist() == [10] * 5


@pytest.mark.parametrize("name", ["moons", "circles", "diagonal", "checkerboard", "sine"])
def test_generators_are_seeded_and_noise_makes_a_full_tree_overfit(name):
    assert generate(name, 1, n_rows=50, noise=0.3).equals(generate(name, 1, n_rows=50, noise=0.3))
    assert not generate(name, 1, n_rows=50, noise=0.3).equals(
        generate(name, 2, n_rows=50, noise=0.3)
    )
    task, criterion = ("regression", "mse") if name == "sine" else ("classification", "gini")
    table = generate(name, 0, n_rows=4_000, noise=0.45)
    train, test = hold_out(make_dataset(table, table.columns[-1], task), 0.5, 0)
    errors = pruning_path(grow_tree(train, Settings(criterion))).errors(test)
    assert errors.min() < 0.9 * min(errors[0], errors[-1])


def test_bad_requests_name_their_cause():
    tree = grow(dataset("hitters")[["Years", "log_salary"]], "log_salary", Settings("mse"))
    with pytest.raises(ValueError, match="cost must be"):
        pruning_path(tree, "gini")
    with pytest.raises(ValueError, match="needs classes"):
        PessimisticPath(tree)
    with pytest.raises(ValueError, match="into 1 folds"):
        cross_validate(pruning_path(tree), 1)
    with pytest.raises(ValueError, match="too few"):
        grow(pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}), "y", Settings(early_stop=True))
