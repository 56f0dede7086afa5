"""Bagging and boosting, against scikit-learn and against their definitions."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification, make_friedman1
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from tables import dataset, random_table

from core import Settings, bag, boost, grow
from core.analysis.boundary_grid import make_grid
from core.data.generators import generate
from core.data.samples import at_most, bootstrap, sample
from core.drawing.ensemble_boundaries import outline
from core.ensembles.bias_variance import bias_and_variance


def as_table(features, target):
    """scikit-learn works in float32, so the values are ones that it can hold."""
    return pd.DataFrame(features.astype(np.float32).astype(float)).add_prefix("x").assign(y=target)


@pytest.mark.parametrize(
    ("n_classes", "criterion", "depth", "rate"),
    [(2, "gini", 1, 1.0), (3, "gini", 1, 1.0), (4, "entropy", 2, 0.5)],
)
def test_adaboost_equals_scikit_learns(n_classes, criterion, depth, rate):
    made = make_classification(900, 6, n_informative=4, n_classes=n_classes, random_state=1)
    table = as_table(*made)
    train, features = table[:600], table.drop(columns="y").to_numpy()
    ours = boost(train, "y", Settings(criterion, max_depth=depth), 30, rate)
    stump = DecisionTreeClassifier(criterion=criterion, max_depth=depth)
    peer = AdaBoostClassifier(stump, n_estimators=30, learning_rate=rate, random_state=0)
    peer.fit(features[:600], train["y"])
    assert ours.says == pytest.approx(peer.estimator_weights_, rel=1e-9)
    assert [round_.error for round_ in ours.rounds] == pytest.approx(
        peer.estimator_errors_, rel=1e-9
    )
    assert (ours.predict(table) == peer.predict(features)).all()
    staged = [1 - score for score in peer.staged_score(features[:600], train["y"])]
    assert ours.errors(ours.data) == pytest.approx(staged)


@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (3, 0.1)])
def test_gradient_boosting_equals_scikit_learns(depth, rate):
    table = as_table(*make_friedman1(600, 6, noise=1, random_state=0))
    train, features = table[:400], table.drop(columns="y")
    limits = {"max_depth": depth, "min_samples_leaf": 10}  # tiny nodes would have ties
    ours = boost(train, "y", Settings("mse", **limits), 40, rate)
    peer = GradientBoostingRegressor(n_estimators=40, learning_rate=rate, **limits)
    peer.fit(features[:400], train["y"])
    assert ours.predict(table) == pytest.approx(peer.predict(features), rel=1e-9)
    assert ours.errors(ours.data) == pytest.approx(peer.train_score_, rel=1e-9)


def test_adaboost_ends_at_a_perfect_tree_and_refuses_a_useless_one():
    easy = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")})
    assert boost(easy, "y").says.tolist() == [1.0]
    assert boost(easy.assign(y="a"), "y").predict(easy).tolist() == ["a"] * 4
    xor = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 0]})
    with pytest.raises(ValueError, match="no better than guessing"):
        boost(xor, "y")
    lopsided = boost(pd.DataFrame({"x": [1] * 3, "y": list("aab")}), "y")
    assert len(lopsided) == 1 and lopsided.gave_up


def test_adaboost_survives_weights_that_span_many_orders_of_magnitude():
    table = dataset("iris")
    ours = boost(table, "species", Settings(max_depth=3), 200)
    assert min(round_.after.min() for round_ in ours.rounds) < 1e-20
    assert len(ours) == 200 and (ours.predict(table) == table["species"]).all()


@pytest.mark.parametrize(
    ("name", "target", "left_out"),
    [("penguins", "sex", []), ("titanic", "survived", []), ("carseats", "High", ["Sales"])],
)
def test_forest_accuracy_is_within_scikit_learns_seed_to_seed_spread(name, target, left_out):
    table = dataset(name).drop(columns=left_out).dropna(subset=target)
    table = table[[column for column in table if column not in ("name", "ticket", "cabin")]]
    features = pd.get_dummies(table.drop(columns=target), drop_first=True, dtype=float)
    table, is_test = features.assign(y=table[target].astype(str)), np.arange(len(table)) % 2 == 0
    ours, theirs = [], []
    for seed in range(6):
        forest = bag(table[~is_test], "y", Settings(max_features="sqrt"), 60, seed)
        ours.append((forest.predict(table[is_test]) == table["y"][is_test]).mean())
        peer = RandomForestClassifier(60, random_state=seed)
        peer.fit(features[~is_test], table["y"][~is_test])
        theirs.append(peer.score(features[is_test], table["y"][is_test]))
    assert min(theirs) <= np.mean(ours) <= max(theirs), (ours, theirs)


@pytest.mark.parametrize("criterion", ["gini", "mse"])
def test_no_out_of_bag_vote_comes_from_a_tree_that_saw_the_row(criterion):
    table = random_table(3, criterion == "mse", n_rows=60)
    forest = bag(table, "y", Settings(criterion, max_features=2), 12, seed=5)
    votes, errors = [[] for _ in range(60)], []
    for tree in map(forest.member, range(12)):
        for row in set(range(60)) - set(tree.data.positions.tolist()):
            votes[row].append(tree.predict(table[row : row + 1])[0])
        judged = [
            (row_votes, truth)
            for row_votes, truth in zip(votes, table["y"], strict=True)
            if row_votes
        ]
        if criterion == "mse":
            errors.append(
                np.mean([(np.mean(row_votes) - truth) ** 2 for row_votes, truth in judged])
            )
        else:
            errors.append(np.mean([max(sorted(o), key=o.count) != truth for o, truth in judged]))
    assert forest.out_of_bag_errors == pytest.approx(errors)


def test_labels_that_are_pure_chance_get_an_out_of_bag_error_of_chance():
    random = np.random.default_rng(0)
    table = as_table(random.random((400, 3)), random.integers(2, size=400))
    forest = bag(table, "y", n_trees=40)
    assert forest.errors(forest.data)[-1] < 0.02 and 0.42 < forest.out_of_bag_errors[-1] < 0.58


@pytest.mark.parametrize(
    "settings",
    [
        Settings(max_features="sqrt"),
        Settings("entropy", max_leaf_nodes=5, ties="random"),
        Settings(early_stop=True),
        *(Settings.preset(name) for name in ("id3", "c4.5", "chaid", "random")),
    ],
)
def test_the_member_on_show_is_the_tree_that_voted(settings):
    table = random_table(1, n_rows=90)
    forest = bag(table, "y", settings, n_trees=4, seed=2)
    members = np.array([forest.member(place).predict(table) for place in range(4)])
    assert (forest.classes[np.array(list(forest.answers(forest.data.values)))] == members).all()
    shares = (members[:, :, None] == forest.classes).mean(axis=0)
    assert forest.predict_proba(table) == pytest.approx(shares)


def test_a_repeated_row_counts_as_its_copies_would():
    table = as_table(*make_friedman1(120, 5, random_state=0))
    forest = bag(table, "y", Settings("mse", max_depth=3), n_trees=3)
    for place in range(3):
        copies = table.loc[table.index.repeat(forest.counts(place))]
        peer = DecisionTreeRegressor(max_depth=3).fit(copies.drop(columns="y"), copies["y"])
        assert len(copies) == 120
        assert forest.member(place).predict(copies) == pytest.approx(
            peer.predict(copies.drop(columns="y"))
        )


def test_a_seed_repeats_a_forest_and_more_trees_only_add_to_it():
    table = random_table(2, n_rows=80)
    forests = [
        bag(table, "y", Settings(max_features=1), *size_and_seed)
        for size_and_seed in ((5, 1), (9, 1), (5, 2))
    ]
    five, nine, other = (np.array(list(forest.answers(forest.data.values))) for forest in forests)
    assert (five == nine[:5]).all() and (five != other).any()


def test_trees_grown_on_threads_equal_those_grown_alone():
    forest = bag(random_table(2, n_rows=80), "y", Settings(max_features=2), 9)
    for place, answer in enumerate(forest.answers(forest.data.values)):
        alone = forest.member(place)
        assert (alone.outcome[alone.descend(forest.data.values)] == answer).all()


@pytest.mark.parametrize("seed", range(5))
def test_a_sample_comes_sorted_as_if_it_had_been_sorted_afresh(seed):
    data = grow(random_table(seed), "y").data
    drawn = sample(data, bootstrap(data.n_rows, seed))
    inherited, fresh = (
        np.take_along_axis(drawn.values, d.sorts.order, 1) for d in (drawn, replace(drawn))
    )
    assert np.array_equal(inherited, fresh, equal_nan=True) and drawn.weights.sum() == data.n_rows
    assert (np.sort(drawn.sorts.order) == np.arange(drawn.n_rows)).all()
    assert at_most(data, data.n_rows, 0) is data


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: bag(table, "y", n_trees=0), "n_trees must be"),
        (lambda table: bag(table, "y", seed=-1), "seed must be"),
        (lambda table: bag(table, "z"), "no column"),
        (lambda table: bag(table, "y", "gini"), "Settings"),
        (lambda table: boost(table, "y", n_rounds=2.5), "n_rounds must be"),
        (lambda table: boost(table, "y", learning_rate=0), "learning_rate must be"),
        (lambda table: boost(table, "y", Settings("chaid")), "CHAID"),
        (lambda table: boost(table, "y", Settings(early_stop=True)), "Switch off"),
    ],
)
def test_bad_arguments_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call(random_table(0))


def test_bias_variance_and_noise_add_up_to_the_error_on_new_rows():
    parts = bias_and_variance("sine", "y", 80, 0.3, seed=0)
    new = generate("sine", 99, n_rows=4_000, noise=0.3)
    for depth in (1, 3, 10):
        errors = []
        for seed in range(40):
            rows = generate("sine", seed, n_rows=80, noise=0.3)
            peer = DecisionTreeRegressor(max_depth=depth).fit(rows[["x"]], rows["y"])
            errors.append(((peer.predict(new[["x"]]) - new["y"]) ** 2).mean())
        assert parts.total[depth] == pytest.approx(np.mean(errors), rel=0.08)
    assert parts.squared_bias[0] == pytest.approx(0.5, rel=0.1)  # the mean of sin²
    assert parts.variance[10] > 10 * parts.squared_bias[10]


def test_a_grid_follows_the_cuts_and_traces_the_boundary():
    x, y = np.indices((20, 20)).reshape(2, -1)
    tree = grow(pd.DataFrame({"x": x, "y": y, "c": (x > 6) & (y > 11)}), "c")
    grid = make_grid(tree.data, 0, 1, [tree])
    end = grid.x.edges[-1]
    lines = grid.boundary(tree.outcome[tree.descend(grid.values)]).tolist()
    assert lines == [[[6.5, 11.5], [end, 11.5]], [[6.5, 11.5], [6.5, end]]]
    speckled = np.random.default_rng(0).integers(3, size=64 * 64)
    grid = make_grid(tree.data, 0, 1)
    trace = outline(tree.data, grid, [speckled])
    steps = np.diff(np.array([trace["x"], trace["y"]], float))
    length = np.abs(np.diff(grid.boundary(speckled), axis=1)).sum()
    assert np.nansum(np.abs(steps)) == pytest.approx(length, rel=1e-3)  # each line, and only once
