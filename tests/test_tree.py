"""The defaults and the Python names, on tables small enough to check by eye."""

from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from tables import dataset, question, random_table, with_counts

from core import Settings, grow
from core.data.columns import could_be_classes, default_task
from core.data.dataset import make_dataset
from core.data.holdout import hold_out
from core.induction.candidates import NodeCandidates
from core.induction.stopping import Stop

XOR = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 0]})


def frame(x, y):
    return pd.DataFrame({"x": x, "y": list(y)})


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [
        (5.3, 5.6, "5.45"),
        (-5.3, 5.6, "0.15"),
        (0.0001, 0.0003, "0.0002"),
        (0, 1e-7, "5e-08"),
        (16777216, 16777217, "16777216.5"),
        (-1, 1, "0"),
        (1.0, np.nextafter(1, 2), "1"),
        (1e308, 1.7e308, "1.35e+308"),
        (0, 5e-324, "0"),
    ],
)
def test_the_threshold_shown_is_the_threshold_used(low, high, shown):
    tree = grow(frame([low, high], "ab"), "y")
    assert tree.conditions(0)[0] == f"x ≤ {shown}"
    assert tree.predict(frame([low, float(shown), high], "???")).tolist() == ["a", "a", "b"]


def test_a_tie_goes_to_the_first_column_then_the_lowest_threshold():
    table = pd.DataFrame({"p": range(6), "q": range(6), "y": list("aabbaa")})
    tree = grow(table, "y")
    assert tree.conditions(0)[0] == "p ≤ 1.5"
    assert NodeCandidates(tree, 0).tied_features == [1]
    drawn = [question(grow(table, "y", Settings(ties="random", seed=s))) for s in [*range(20)] * 2]
    assert set(drawn) == {"p", "q"}
    assert drawn[:20] == drawn[20:]


def test_a_tied_majority_takes_the_first_class():
    assert grow(frame([1, 1], [10, 2]), "y").predict(frame([1], "?")).tolist() == [2]


def test_xor_needs_splits_with_no_gain():
    assert grow(XOR, "y").stop.tolist() == [Stop.NO_GAIN]
    assert grow(XOR, "y", Settings(allow_zero_gain=True)).predict(XOR).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("y", "labels"),
    [
        ("aabbaa", ["x ≤ 2.5 or missing", "x > 2.5"]),
        ("aabbbb", ["x ≤ 2.5", "x > 2.5 or missing"]),
        ("aaaabb", ["x is known", "x is missing"]),
    ],
)
def test_blanks_take_the_better_side_and_the_label_says_so(y, labels):
    table = frame([1, 2, 3, 4, None, None], y)
    tree = grow(table, "y")
    assert tree.conditions(0) == labels
    assert "".join(tree.predict(table)) == y


def test_blanks_get_their_own_branch_beside_a_category_named_missing():
    tree = grow(frame(["missing", "r", None], "abc"), "y", Settings(categories="each_value"))
    assert tree.conditions(0) == ["x = missing", "x = r", "x = (empty cell)"]


@pytest.mark.parametrize("ordered", [False, True])
def test_what_was_never_seen_follows_the_largest_branch(ordered):
    x = pd.Categorical(["blue", "red", "red"], ordered=ordered)
    assert grow(frame(x, "abb"), "y").predict(frame(["green", None], "??")).tolist() == ["b", "b"]
    assert grow(frame([1, 2, 3], "abb"), "y").predict(frame([None], "?")).tolist() == ["b"]


def test_an_ordered_category_is_cut_in_its_own_order():
    x = pd.Categorical(["low", "mid", "high"], ["low", "mid", "high"], ordered=True)
    assert grow(frame(x, "aab"), "y").conditions(0) == ["x = low, mid", "x = high"]


def test_a_date_is_cut_at_a_date():
    tree = grow(frame(pd.to_datetime(["2024-03-01", "2024-03-05"]), "ab"), "y")
    assert tree.conditions(0)[0] == "x ≤ 2024-03-03"
    assert tree.predict(frame(["2024-03-03", "2031-01-01"], "??")).tolist() == ["a", "b"]


@pytest.mark.parametrize("classes", [[1, 2, 10], [-1, 1], [False, True], ["a", "b"], [0.5, 2.0]])
def test_labels_come_back_as_they_stand_in_the_table(classes):
    table = frame(range(len(classes)), classes[::-1])
    tree = grow(table, "y")
    assert [(c, type(c)) for c in tree.classes.tolist()] == [(c, type(c)) for c in classes]
    assert tree.predict(table).tolist() == classes[::-1]
    assert tree.predict_proba(table).tolist() == np.eye(len(classes))[::-1].tolist()


@pytest.mark.parametrize(
    "make",
    [
        lambda n: pd.Timedelta(days=n),
        lambda n: date(2024, 1, n),
        lambda n: pd.Period("2024-01", "M") + n,
        Decimal,
    ],
)
def test_values_with_an_order_keep_it(make):
    tree = grow(frame([make(n) for n in range(1, 7)], "aaaabb"), "y")
    assert tree.predict(frame([make(20)], "?")).tolist() == ["b"]


@pytest.mark.parametrize(
    ("trained", "asked"),
    [(["01", "02"], [1, 2]), (["TRUE", "FALSE"], [True, False]), ([True, False], [1, 0])],
)
def test_a_category_is_recognised_under_another_dtype(trained, asked):
    tree = grow(frame([trained[0], *trained], "aab"), "y")
    assert tree.predict(frame(asked, "??")).tolist() == ["a", "b"]


def test_nullable_dtypes_and_rows_without_a_target():
    table = pd.DataFrame(
        {
            "n": pd.array([1, 2, None, 4], "Int64"),
            "flag": pd.array([True, None, False, False], "boolean"),
            "y": pd.array([1, None, 2, 2], "Int64"),
        }
    )
    tree = grow(table, "y")
    assert tree.data.n_rows == 3
    assert tree.predict(table.iloc[[0, 2, 3], ::-1]).tolist() == [1, 2, 2]


def test_a_large_offset_does_not_blur_a_regression():
    table = frame(range(6), [1e9 + 0.1] * 3 + [1e9 + 0.2] * 3)
    tree = grow(table, "y", Settings("mse"))
    assert tree.n_leaves == 2
    assert tree.predict(table).tolist() == table["y"].tolist()


@pytest.mark.parametrize("most", range(1, 9))
def test_the_leaf_limit_holds_for_wide_splits_too(most):
    settings = Settings("entropy", categories="each_value", max_leaf_nodes=most)
    tree = grow(dataset("play_tennis"), "PlayTennis", settings)
    assert tree.n_leaves == {2: 1}.get(most, min(most, 5))
    assert (Stop.MOST_LEAVES in tree.stop) == (most < 5)


def test_a_very_deep_tree_needs_no_recursion():
    table = frame(range(1_500), np.arange(1_500) % 2)
    tree = grow(table, "y")
    assert tree.max_depth == 1_499
    assert tree.to_text().count("→") == 1_500


def test_to_text():
    assert grow(with_counts([[3, 0], [1, 2]]), "y").to_text().splitlines() == [
        "all rows (n=6)",
        "|   x ≤ 0.5 (n=3) → 0",
        "|   x > 0.5 (n=3) → 1",
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: grow(XOR, "z"), "no column “z”"),
        (lambda: grow(XOR[["y"]], "y"), "choose a feature"),
        (lambda: grow(XOR.head(0), "y"), "No row has a value"),
        (lambda: grow(XOR.to_numpy(), "y"), "DataFrame"),
        (lambda: grow(XOR[["a", "a", "y"]], "y"), "Two columns are named “a”"),
        (lambda: grow(frame([1, np.inf], "ab"), "y"), "infinite value in row 2"),
        (lambda: grow(frame([1, 2], "ab"), "y", Settings("mse")), "does not hold numbers"),
        (lambda: grow(frame(range(101), range(101)), "y"), "limit is 100 classes"),
        (lambda: grow(XOR, "y").predict(XOR[["a"]]), "no column “b”"),
        (lambda: grow(XOR, "y").predict(XOR.assign(a="tall")), "“a” must hold numbers"),
        (lambda: grow(XOR, "y", Settings("mse")).predict_proba(XOR), "no class probabilities"),
        (lambda: grow(XOR, XOR["y"]), "by its name"),
        (lambda: grow(XOR, "y", "gini"), "as Settings"),
        (lambda: grow(frame([[1], [2]], "ab"), "y"), "“x” must hold one value"),
        (lambda: Settings("ginny"), "criterion must be 'gini'"),
        (lambda: Settings(max_depth=-1), "max_depth"),
        (lambda: Settings(min_samples_leaf=0), "min_samples_leaf"),
        (lambda: Settings(alpha_split=0), "alpha_split"),
        (lambda: Settings("chaid", min_impurity_decrease=0.1), "no gain to limit"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("values", "task", "asks"),
    [
        ([0, 1, 0, 1], "classification", False),
        (list("abc"), "classification", False),
        ([1, 2, 3, 4], "regression", True),
        (list(range(11)) * 3, "regression", True),
        ([0.5, 1.5] * 9, "regression", False),
        (list(range(101)) * 2, "regression", False),
    ],
)
def test_target_type(values, task, asks):
    assert (default_task(pd.Series(values)), could_be_classes(pd.Series(values))) == (task, asks)


@pytest.mark.parametrize("seed", range(5))
def test_held_out_rows_are_seeded_and_stratified(seed):
    data = make_dataset(random_table(seed, n_rows=200), "y", "classification")
    train, test = hold_out(data, 0.3, seed)
    assert test.n_rows == 60
    assert sorted([*train.positions, *test.positions]) == list(range(200))
    in_test, in_all = (np.bincount(rows.target.astype(int)) for rows in (test, data))
    assert np.abs(in_test - 0.3 * in_all).max() <= 1
    assert hold_out(data, 0.3, seed)[1].positions.tolist() == test.positions.tolist()
    assert hold_out(data, 0.3, seed + 1)[1].positions.tolist() != test.positions.tolist()
