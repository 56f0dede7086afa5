"""Advice at a leaf is given only when following it makes the promised split."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from methods import METHODS, table_for
from tables import dataset, with_counts
from test_tree import XOR

from core import Settings, grow
from core.data.dataset import encode_rows
from core.explain.growth import advice as advising
from core.explain.growth.advice import advice_for, node_with_same_rows
from core.induction.candidates import NodeCandidates
from core.induction.stopping import Stop

SEPARABLE = with_counts([[5, 0], [0, 5]])
TENNIS = dataset("play_tennis").rename(columns={"PlayTennis": "y"})
ID3 = Settings.preset("id3")


def limited(method, seed):
    """The method under several stopping rules at once."""
    random, settings = np.random.default_rng([seed, len(method)]), METHODS[method]
    limits = {
        "max_depth": [None, 1, 2, 3],
        "min_samples_split": [2, 10, 25, 0.3],
        "min_samples_leaf": [1, 4, 9],
        "max_leaf_nodes": [None, None, 3, 6],
        "min_impurity_decrease": [0, 0, 0.03],
        "alpha_split": [0.01, 0.3],
    }
    return settings.changed(**{name: it[random.integers(len(it))] for name, it in limits.items()})


def rows_by_node(tree, table):
    """Worked out from the leaves that the rows reach, apart from the code under test."""
    rows = {}
    for row, leaf, share in zip(*tree.spread(encode_rows(table, tree.data.features)), strict=True):
        for node in tree.path(leaf):
            rows.setdefault(node, Counter())[row] += share
    return {node: {row: round(it, 9) for row, it in rows[node].items()} for node in rows}


@pytest.mark.sweep
@pytest.mark.parametrize("method", METHODS)
def test_following_each_piece_of_advice_gives_the_promised_split(method):
    n_mixed = n_followed = 0
    for seed in range(8):
        table, settings = table_for(method, seed, 60), limited(method, seed)
        tree = grow(table, "y", settings)
        rows = rows_by_node(tree, table)
        for leaf in tree.leaves.tolist():
            found = NodeCandidates(tree, leaf)
            n_mixed += tree.stop[leaf] not in (Stop.PURE, Stop.EMPTY)
            if advice := advice_for(found):
                followed = grow(table, "y", replace(settings, **advice.changes))
                node = node_with_same_rows(found, followed)
                assert rows_by_node(followed, table).get(node) == rows[leaf], (seed, leaf, advice)
                assert followed.children(node), (seed, leaf, advice)
                assert all(getattr(settings, name) != it for name, it in advice.changes.items())
                n_followed += 1
    assert n_followed >= n_mixed / 3 > 0


@pytest.mark.parametrize(
    ("table", "settings", "node", "label"),
    [
        (TENNIS, replace(ID3, max_depth=1), 2, "Raise the maximum depth to 2"),
        (TENNIS, replace(ID3, min_samples_split=6), 2, "Lower the minimum samples to split to 5"),
        (TENNIS, replace(ID3, max_leaf_nodes=4), 3, "Raise the maximum leaves to 5"),
        (
            TENNIS,
            replace(ID3, min_impurity_decrease=0.25),
            0,
            "Lower the minimum impurity decrease to 0.24",
        ),
        (TENNIS, Settings("chaid"), 0, "Raise the alpha to split to 0.095"),
        (SEPARABLE, Settings(min_samples_leaf=30), 0, "Lower the minimum samples per leaf to 5"),
        (
            SEPARABLE,
            Settings("chaid", min_samples_leaf=6),
            0,
            "Lower the minimum samples per leaf to 5",
        ),
        (XOR, Settings(), 0, "Allow splits with no gain"),
    ],
)
def test_one_rule_gets_the_mildest_change(table, settings, node, label):
    assert advice_for(NodeCandidates(grow(table, "y", settings), node)).label == label


def test_advice_names_every_rule_that_holds():
    tree = grow(TENNIS, "y", replace(ID3, max_depth=1, min_samples_split=6, max_leaf_nodes=3))
    advice = advice_for(NodeCandidates(tree, 3))
    assert advice.label == "Relax all 3 rules"
    assert advice.sentence == (
        "It splits if you raise the maximum depth to 2, lower the minimum samples to split to 5 "
        "and raise the maximum leaves to 5."
    )


def test_there_is_no_advice_where_no_setting_helps():
    alike = grow(with_counts([[2, 2]]), "y", Settings(max_depth=0))
    assert advice_for(NodeCandidates(alike, 0)) is None
    tennis = grow(TENNIS, "y", ID3)
    assert [advice_for(NodeCandidates(tennis, node)) for node in (0, 1)] == [None, None]


def test_a_leaf_minimum_that_would_move_the_root_is_not_advised():
    table = pd.DataFrame({"x": range(8), "y": list("abbbbbbb")})
    tree = grow(table, "y", Settings(min_samples_leaf=2))
    assert tree.summary.n_rows[1] == 2 and tree.stop[1] == Stop.NO_CANDIDATE
    assert advice_for(NodeCandidates(tree, 1)) is None


def test_a_large_table_gets_advice_without_a_trial_tree(monkeypatch):
    tree = grow(TENNIS, "y", replace(ID3, max_depth=1, max_leaf_nodes=3))
    monkeypatch.setattr(advising, "MOST_VALUES_IN_A_TRIAL", 0)
    monkeypatch.delattr(advising, "fit")
    monkeypatch.delattr(advising, "grow_tree")
    assert advice_for(NodeCandidates(tree, 3)).changes == {"max_depth": 2, "max_leaf_nodes": None}
