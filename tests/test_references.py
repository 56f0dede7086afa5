"""The textbooks' numbers, and the trees of rpart, Weka and scikit-learn."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from tables import dataset, expected, expected_names, question

from core import Settings, grow
from core.data.dataset import make_dataset
from core.induction.candidates import NodeCandidates
from core.induction.grower import grow_tree

ID3 = Settings("entropy", categories="each_value")


def gains(tree, node):
    names = [feature.name for feature in tree.data.features]
    return dict(zip(names, NodeCandidates(tree, node).scores, strict=True))


def counts(tree, node):
    return dict(zip(tree.data.class_names, tree.summary.totals[node], strict=True))


@pytest.mark.parametrize("name", ["play_tennis", "restaurant"])
def test_id3_matches_the_book_at_every_node(name):
    book = expected(f"textbook_{name}")
    tree = grow(dataset(name), book["target"], ID3)
    assert tree.summary.impurity[0] == approx(book["root_entropy"])

    def compare(node, printed):
        assert counts(tree, node) == printed["counts"]
        if "prediction" in printed:
            assert not tree.children(node)
            assert tree.outcome_text(node) == printed["prediction"]
            return
        assert question(tree, node) == printed["feature"]
        our_gains = {feature: gain for feature, gain in gains(tree, node).items() if gain > -np.inf}
        assert our_gains == approx(
            {feature: printed["gains"][feature] for feature in our_gains}, abs=1e-12
        )
        assert all(
            printed["gains"][feature] == 0 for feature in printed["gains"].keys() - our_gains
        )
        tied = [tree.data.features[f].name for f in NodeCandidates(tree, node).tied_features]
        assert tied == printed.get("tied_features", [])[1:]
        assert tree.conditions(node) == [f"{printed['feature']} = {v}" for v in printed["children"]]
        for child, below in zip(tree.children(node), printed["children"].values(), strict=True):
            compare(child, below)

    compare(0, book["id3_tree"])


@pytest.mark.parametrize("name", ["play_tennis", "restaurant"])
def test_gini_gains_at_the_root_match_the_book(name):
    book = expected(f"textbook_{name}")
    tree = grow(dataset(name), book["target"], Settings("gini", categories="each_value"))
    assert gains(tree, 0) == approx({f: row["gini_gain"] for f, row in book["root"].items()})


def test_every_cut_and_grouping_of_the_loan_table_matches_the_book():
    book = expected("textbook_loan_default")
    tree = grow(dataset("loan_default"), "Defaulted")
    found, names = NodeCandidates(tree, 0), list(gains(tree, 0))
    assert tree.summary.impurity[0] == approx(book["root_gini"])
    cuts = found.of_feature(2)
    for place, printed in enumerate(book["annual_income"][1:-1]):  # the ends split nothing
        split = found.split(2, place)
        assert split.keys[0] == printed["threshold"]
        assert found.branches(split).totals[0].tolist() == list(printed["left"].values())
        assert 0.42 - cuts.scored.scores[place] == approx(printed["weighted_gini"])
    assert found.split(2, cuts.best).keys[0] == book["best_threshold"]
    for feature in (0, 1):
        printed = [s for s in book["binary_categorical_splits"] if s["feature"] == names[feature]]
        weighted_ginis = 0.42 - found.of_feature(feature).scored.scores
        assert sorted(weighted_ginis) == approx(sorted(split["weighted_gini"] for split in printed))
    assert (found.winner, found.tied_features) == (1, [2])


def test_best_first_growth_gives_the_three_leaf_hitters_tree():
    book = expected("textbook_hitters")
    table = dataset("hitters")[["Years", "Hits", "log_salary"]]
    tree = grow(table, "log_salary", Settings("mse", max_leaf_nodes=3))
    assert [tree.conditions(node)[0] for node in tree.split_nodes] == [
        "Years ≤ 4.5",
        "Hits ≤ 117.5",
    ]
    for node, printed in zip([0, *tree.leaves], [book["root"], *book["leaves"]], strict=True):
        n = tree.summary.n_rows[node]
        ours = {"n": n, "mean": tree.outcome[node], "sse": n * tree.summary.impurity[node]}
        assert ours == approx({key: printed[key] for key in ours})


RPART_FITS = [(name, fit) for name in expected_names("rpart_*") for fit in expected(name)["fits"]]


def rpart_tree(name, fit="unpruned"):
    reference = expected(name)
    table = dataset(reference["data"])[[*reference["features"], reference["target"]]].dropna()
    control = reference["fits"][fit]["control"]
    criterion = "mse" if reference["method"] == "anova" else reference["fits"][fit]["criterion"]
    settings = Settings(
        criterion, min_samples_split=control["minsplit"], min_samples_leaf=control["minbucket"]
    )
    return table, grow(table, reference["target"], settings)


@pytest.mark.parametrize(("name", "fit"), RPART_FITS)
def test_rpart_grows_the_same_tree(name, fit):
    table, tree = rpart_tree(name, fit)
    nodes = {node["id"]: node for node in expected(name)["fits"][fit]["nodes"]}

    def goes_left(split, rows):
        column = table[split["feature"]].iloc[rows]
        if "left_levels" in split:
            return column.isin(split["left_levels"]).to_numpy()
        return ((column < split["threshold"]) == (split["left_if"] == "<")).to_numpy()

    def compare(node, theirs, rows):
        assert tree.summary.n_rows[node] == theirs["n"]
        if "counts" in theirs:
            assert tree.summary.totals[node].tolist() == theirs["counts"]
        else:
            assert tree.outcome[node] == approx(theirs["prediction"])
        assert bool(tree.children(node)) == ("split" in theirs)
        if "split" not in theirs:
            return
        found, split = NodeCandidates(tree, node), theirs["split"]
        assert found.scores.max() == approx(split["gain"])
        left = goes_left(split, rows)
        children = {
            frozenset(NodeCandidates(tree, c).rows.tolist()): c for c in tree.children(node)
        }
        if frozenset(rows[left].tolist()) not in children:
            assert question(tree, node) in theirs["tied_features"]
            return
        if "threshold" in split and "tied_features" not in theirs:
            assert question(tree, node) == split["feature"]
            assert tree.split(node).keys[0] == approx(split["threshold"], rel=1e-12)
        for side, part in enumerate((rows[left], rows[~left])):
            compare(children[frozenset(part.tolist())], nodes[2 * theirs["id"] + side], part)

    compare(0, nodes[1], np.arange(len(table)))


WEKA_FITS = [(name, fit) for name in expected_names("weka_*") for fit in expected(name)["fits"]]


def j48_tree(name, options="-U -M 2"):
    reference, flags = expected(name), options.split()
    table = dataset(reference["data"])[[*reference["features"], reference["target"]]].dropna()
    settings = Settings.preset(
        "c4.5",
        min_samples_leaf=int(flags[flags.index("-M") + 1]),
        pruning=None if "-U" in flags else "pessimistic",
        subtree_raising="-S" not in flags,
    )
    return table, grow(table, reference["target"], settings)


@pytest.mark.parametrize(("name", "fit"), [pair for pair in WEKA_FITS if pair[1] != "id3"])
def test_c45_grows_and_prunes_wekas_j48_tree(name, fit):
    theirs = expected(name)["fits"][fit]
    table, tree = j48_tree(name, theirs["options"])

    def described(leaf):
        steps = pairwise(tree.path(leaf))
        path = [tree.conditions(a)[b - tree.children(a)[0]].replace("≤", "<=") for a, b in steps]
        n = tree.summary.n_rows[leaf]
        return path, tree.outcome_text(leaf), n, n - tree.counts[leaf].max()

    leaves = [
        (leaf["path"], leaf["prediction"], leaf["n"], leaf["errors"]) for leaf in theirs["leaves"]
    ]
    assert sorted(map(described, tree.leaves)) == sorted(leaves)
    right = tree.predict(table) == table[tree.data.target_name]
    assert right.sum() == theirs["training_correct"]


@pytest.mark.parametrize(
    "name", [n for n in expected_names("weka_*") if "j48_root_scores" in expected(n)]
)
def test_c45_scores_the_root_as_j48_does(name):
    tree = j48_tree(name)[1]
    contest = NodeCandidates(tree, 0).contest
    for place, feature in enumerate(tree.data.features):
        our_scores = contest.usable[place], contest.gains[place], contest.ratios[place]
        assert our_scores == approx(tuple(expected(name)["j48_root_scores"][feature.name].values()))


@pytest.mark.parametrize(
    "name", [f"weka_{n}" for n in ("contact_lenses", "play_tennis", "restaurant")]
)
def test_wekas_id3_grows_the_same_tree_until_a_tie(name):
    reference = expected(name)
    tree = grow(dataset(reference["data"]), reference["target"], Settings.preset("id3"))
    compared = 0
    for leaf in reference["fits"]["id3"]["leaves"]:
        node = 0
        for condition in leaf["path"]:
            if condition not in tree.conditions(node):
                tied = [
                    tree.data.features[f].name for f in NodeCandidates(tree, node).tied_features
                ]
                assert condition.split(" = ")[0] in tied
                break
            node = tree.children(node)[tree.conditions(node).index(condition)]
        else:
            assert not tree.children(node)
            assert tree.outcome_text(node) == leaf["prediction"]
            compared += 1
    assert compared == (2 if "restaurant" in name else tree.n_leaves)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "mse"])
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 4},
        {"min_samples_split": 300},
        {"min_samples_split": 0.1, "min_samples_leaf": 0.03},
        {"min_samples_leaf": 60},
        {"max_leaf_nodes": 13},
        {"min_impurity_decrease": 0.006},
    ],
)
def test_scikit_learn_grows_the_same_tree_on_tie_free_numbers(criterion, limits):
    random = np.random.default_rng(3)
    # float32 is what scikit-learn computes in. Odd weights leave no two cuts equally good.
    x = pd.DataFrame(random.normal(size=(3_000, 6)).astype(np.float32))
    y = x[0] * x[1] + np.sin(2 * x[2]) + x[3] + random.normal(size=len(x))
    is_regression = criterion == "mse"
    y = y if is_regression else np.digitize(y, [-1, 1])
    data = make_dataset(x.assign(y=y), "y", "regression" if is_regression else "classification")
    if is_regression:
        peer = DecisionTreeRegressor(**limits)
    else:
        peer = DecisionTreeClassifier(criterion=criterion, **limits)
        data.weights[:] = random.uniform(0.5, 2, len(x))
    tree = grow_tree(data, Settings(criterion, **limits))
    peer.fit(x, y, sample_weight=data.weights)
    assert tree.n_leaves == peer.get_n_leaves()
    assert len(set(zip(tree.apply(x), peer.apply(x), strict=True))) == tree.n_leaves
    assert tree.predict(x) == approx(peer.predict(x))
    if not is_regression:
        fresh = pd.DataFrame(random.normal(size=(500, 6)).astype(np.float32))
        assert tree.predict_proba(fresh) == approx(peer.predict_proba(fresh))
