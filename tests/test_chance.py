"""Row weights, drawn features and trees that grow side by side: what ensembles build on."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier
from tables import random_table

from core import Settings, grow
from core.fit import dataset_for
from core.induction.candidates import NodeCandidates
from core.induction.grower import grow_tree


@pytest.mark.parametrize("wanted", [None, "sqrt", "log2", 1, 7, 0.33, 0.01, 1.0])
def test_max_features_counts_as_in_scikit_learn(wanted):
    peer = DecisionTreeClassifier(max_features=wanted).fit(np.eye(30), np.arange(30) % 2)
    assert Settings(max_features=wanted).features_to_draw(30) == peer.max_features_


@pytest.mark.parametrize("criterion", ["gini", "mse", "chaid"])
@pytest.mark.parametrize("seed", range(3))
def test_a_node_takes_the_best_of_the_features_that_it_drew(seed, criterion):
    table = random_table(seed, criterion == "mse", 120)
    tree = grow(table, "y", Settings(criterion, max_features=2, seed=seed, alpha_split=0.9))
    for node in tree.inner:
        found = NodeCandidates(tree, node)
        alone = NodeCandidates(grow(table.iloc[found.rows], "y", Settings(criterion)), 0)
        if criterion != "chaid":  # whose bins come from all the rows
            assert np.maximum(found.scores, found.undrawn_scores) == approx(alone.scores)
        assert tree.split(node).feature == found.winner
        assert found.drawn[found.winner]
        assert found.drawn.sum() == 2 or (found.scores > -np.inf).sum() == 1


def test_a_node_draws_on_until_a_feature_can_split_it():
    table = pd.DataFrame(np.zeros((20, 9))).assign(x=range(20), y=np.arange(20) < 7)
    trees = [grow(table, "y", Settings(max_features=1, seed=seed)) for seed in range(300)]
    assert {tree.conditions(0)[0] for tree in trees} == {"x ≤ 6.5"}
    n_drawn = np.bincount([NodeCandidates(tree, 0).drawn.sum() for tree in trees])[1:]
    assert n_drawn == approx(np.full(10, 30), abs=18)  # x is as likely to come first as last


@pytest.mark.parametrize("criterion", ["gini", "entropy", "error", "gain_ratio", "mse", "chaid"])
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_weight_is_that_many_copies_of_the_row(seed, criterion):
    settings = Settings(criterion, cuts="midpoints")
    data = dataset_for(random_table(seed, criterion == "mse", 80), "y", settings)
    copies = np.random.default_rng(seed).integers(1, 4, 80)
    weighted = grow_tree(replace(data, weights=copies.astype(float)), settings)
    copied = grow_tree(data.take(np.arange(80).repeat(copies)), settings)
    assert weighted.descend(data.values).tolist() == copied.descend(data.values).tolist()
    assert weighted.outcome == approx(copied.outcome)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "mse"])
def test_weights_of_wildly_different_sizes_give_true_gains(criterion):
    settings = Settings(criterion, max_depth=4)
    data = dataset_for(random_table(1, criterion == "mse", 400), "y", settings)
    weights = 10.0 ** np.random.default_rng(0).uniform(-40, 0, 400)
    tree = grow_tree(replace(data, weights=weights), settings)
    assert len(tree.inner) > 2
    for node in tree.inner:
        children, nodes = tree.children(node), tree.summary
        after = np.average(nodes.impurity[children], weights=nodes.weight[children])
        best = NodeCandidates(tree, node).scores.max()
        assert nodes.impurity[node] - after == approx(best, abs=2e-10)  # splits this close tie
