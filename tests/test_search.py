"""The split search against brute force, on seeded tables with categories and blanks."""

import brute_force
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from tables import random_settings, random_table

from core import Settings, grow
from core.induction.candidates import NodeCandidates
from core.induction.stopping import Stop

CRITERIA = ["gini", "entropy", "mse", "error", "gain_ratio"]


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(12))
def test_every_node_takes_the_best_split_or_stops_for_a_true_reason(seed, criterion):
    table, settings = random_table(seed, criterion == "mse"), random_settings(seed, criterion)
    tree = grow(table, "y", settings)
    for node in range(len(tree.parent)):
        found = NodeCandidates(tree, node)
        rows = table.iloc[found.rows]
        each_value = settings.categories == "each_value"
        best = brute_force.best_gains(rows, criterion, settings.min_samples_leaf, each_value)
        assert found.scores == approx(best, abs=1e-9)
        holds = {
            Stop.PURE: rows["y"].nunique() == 1,
            Stop.DEPTH: tree.depth[node] == settings.max_depth,
            Stop.ROWS_TO_SPLIT: len(rows) < settings.min_samples_split,
            Stop.NO_CANDIDATE: max(best) == -np.inf,
            Stop.NO_GAIN: max(best) < 1e-12 and not settings.allow_zero_gain,
            Stop.LEAST_GAIN: found.gains[found.winner] * len(rows) / len(table) + 1e-12
            < settings.min_impurity_decrease,
            Stop.NONE: True,
        }
        assert tree.stop[node] == next(rule for rule, is_true in holds.items() if is_true)
        assert bool(tree.children(node)) == (tree.stop[node] == Stop.NONE)
        if tree.children(node):
            children = [NodeCandidates(tree, child).rows for child in tree.children(node)]
            parts = [np.isin(found.rows, child_rows) for child_rows in children]
            made = brute_force.gain(rows["y"].to_numpy(), parts, criterion)
            assert made == approx(max(best), abs=1e-9)
            drop = brute_force.gain(
                rows["y"].to_numpy(), parts, criterion.replace("gain_ratio", "entropy")
            )
            assert found.gains[found.winner] == approx(drop, abs=1e-9)
            assert tree.split(node).feature == np.isclose(best, max(best), 0, 1e-11).argmax()


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(6))
def test_every_candidate_is_listed_with_its_true_gain(seed, criterion):
    table = random_table(seed, criterion == "mse")
    found = NodeCandidates(grow(table, "y", Settings(criterion, min_samples_leaf=4)), 0)
    y = table["y"].to_numpy()
    for feature, name in enumerate(table.columns[:-1]):
        candidates = found.of_feature(feature)
        assert len(candidates) == len(list(brute_force.partitions(table[name], False)))
        for place in range(len(candidates)):
            side = found.split(feature, place).route(found.tree.data.values[feature])
            parts = [side == 0, side == 1]
            assert candidates.scored.scores[place] == approx(
                brute_force.gain(y, parts, criterion), abs=1e-9
            )
            assert candidates.blocked[place] == (min(part.sum() for part in parts) < 4)


@pytest.mark.parametrize("criterion", [*CRITERIA, "chaid"])
@pytest.mark.parametrize("seed", range(3))
def test_what_is_shown_is_what_ran(seed, criterion):
    """Growth leaps over losing cuts, on threads. Scoring every cut must pick the same split."""
    table = random_table(seed, criterion == "mse", n_rows=25_000)
    table["copy"] = table["smooth"]
    ties = ("first", "random")[seed % 2]
    settings = Settings(criterion, max_depth=6, min_samples_leaf=(1, 1, 40)[seed], ties=ties)
    tree = grow(table, "y", settings)
    for node in tree.split_nodes[:63]:
        found = NodeCandidates(tree, node)
        shown = found.split(found.winner, found.of_feature(found.winner).best)
        assert shown._replace(keys=tuple(shown.keys), branches=tuple(shown.branches)) == tree.split(
            node
        )


def many_categories(seed, n_categories, n_classes):
    random = np.random.default_rng(seed)
    category = np.arange(150) % n_categories
    y = (
        random.integers(n_classes, size=n_categories)[category] + random.integers(2, size=150)
    ) % n_classes
    return pd.DataFrame({"x": [f"level {at:02}" for at in category], "y": y})


def test_twelve_levels_and_blanks_are_searched_exactly_under_a_leaf_minimum():
    table = many_categories(0, 13, 4).replace("level 12", None)
    found = NodeCandidates(grow(table, "y", Settings(min_samples_leaf=65)), 0)
    assert len(found.of_feature(0)) == 2**12 - 1
    assert found.scores == approx(brute_force.best_gains(table, "gini", 65))
    assert not found.may_miss_best(0)


@pytest.mark.parametrize(("criterion", "n_classes"), [("gini", 2), ("entropy", 2), ("mse", 5)])
def test_ordering_many_levels_is_exact_for_two_classes_or_a_mean(criterion, n_classes):
    table = many_categories(1, 13, n_classes)
    found = NodeCandidates(grow(table, "y", Settings(criterion)), 0)
    assert len(found.of_feature(0)) == 12
    assert found.scores == approx(brute_force.best_gains(table, criterion))
    assert not found.may_miss_best(0)


def test_the_heuristic_for_many_levels_owns_up():
    table = many_categories(2, 13, 4)
    found = NodeCandidates(grow(table, "y"), 0)
    best = brute_force.best_gains(table, "gini")[0]
    assert found.may_miss_best(0)
    assert 0.8 * best < found.scores[0] <= best + 1e-12


def test_an_ordered_search_owns_up_when_the_leaf_minimum_blocks_its_best():
    table = many_categories(0, 15, 2).assign(y=lambda t: t["x"] == "level 03")
    assert NodeCandidates(grow(table, "y", Settings(min_samples_leaf=20)), 0).may_miss_best(0)


@pytest.mark.parametrize("criterion", [*CRITERIA, "chaid"])
@pytest.mark.parametrize("seed", range(10))
def test_row_order_never_matters(seed, criterion):
    table, settings = random_table(seed, criterion == "mse", 120), random_settings(seed, criterion)
    table["many"] = [f"m{n}" for n in np.random.default_rng(seed).integers(20, size=120)]
    shuffled = table.sample(frac=1, random_state=seed)
    trees = [grow(rows, "y", settings) for rows in (table, shuffled)]
    assert trees[0].apply(table).tolist() == trees[1].apply(table).tolist()
    assert trees[0].splits.keys.tolist() == trees[1].splits.keys.tolist()


@pytest.mark.parametrize("criterion", [*CRITERIA, "chaid"])
@pytest.mark.parametrize("seed", range(10))
def test_children_add_up_and_prediction_retraces_training(seed, criterion):
    table = random_table(seed, criterion == "mse", 150)
    tree = grow(table, "y", random_settings(seed, criterion))
    assert tree.sum_leaves(tree.summary.n_rows).tolist() == tree.summary.n_rows.tolist()
    reached = np.bincount(tree.apply(table), minlength=len(tree.parent))
    assert reached[tree.leaves].tolist() == tree.summary.n_rows[tree.leaves].tolist()
