"""CHAID against a separate implementation, SciPy and brute force."""

import math

import brute_force
import mpmath
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from tables import dataset, expected, question, with_counts

from core import Settings, grow
from core.induction.candidates import NodeCandidates
from core.induction.search.chi_square import bonferroni, log_p_value, most_log_p
from core.induction.search.merging import ALIKE, DIFFERENT
from core.induction.stopping import Stop

KASS = expected("chaid_kass")
CHAID = Settings("chaid")


def reference_table(case, kinds):
    table = dataset(case["data"])[[*kinds, case["target"]]]
    return table.astype({name: "category" for name, kind in kinds.items() if kind == "nominal"})


def merging(tree, node=0, feature=0, least_rows=0):
    found = NodeCandidates(tree, node)
    return found.merging(feature, least_rows)


def groups_of(merged):
    return [np.flatnonzero(merged.group_of == g).tolist() for g in range(merged.group_of.max() + 1)]


def named_groups(tree, merged, feature):
    names = [tree.data.features[feature].show(category) for category in merged.table.categories]
    return [[names[at] for at in group] for group in groups_of(merged)]


def as_text(groups):
    return [[str(category).strip("<>") for category in group] for group in groups]


@pytest.mark.parametrize("case", KASS["multipliers"])
def test_bonferroni_multipliers(case):
    c, r = case["c"], case["r"]
    assert bonferroni(c, r, True, False) == case["ordinal"]
    assert bonferroni(c, r, False, False) == case["nominal"]
    assert bonferroni(c, r, True, True) == case["floating"]


@pytest.mark.parametrize("name", KASS["root_examples"])
def test_each_merge_and_the_adjusted_p_match_the_reference(name):
    case = KASS["root_examples"][name]
    tree = grow(reference_table(case, {case["feature"]: case["kind"]}), case["target"], CHAID)
    merged = merging(tree)
    assert merged.table.totals.tolist() == list(case["table"].values())
    tested = [line for line in merged.rounds.tolist() if line[0] in (ALIKE, DIFFERENT)]
    for (outcome, _, _, statistic, df, log_p), step in zip(tested, case["steps"], strict=True):
        pair = step["pairs"][step["largest_p_pair"]] if "pairs" in step else step
        assert [statistic, df, math.exp(log_p)] == approx([pair["chi2"], pair["df"], pair["p"]])
        assert (outcome == ALIKE) == step["merged"]
    if "bin_upper_edges_inclusive" in case:
        assert merged.table.categories[:-1].tolist() == case["bin_upper_edges_inclusive"]
        assert tree.conditions(0) == ["age ≤ 13", "age > 13", "age is missing"]
    else:
        assert named_groups(tree, merged, 0) == as_text(case["groups"])
    assert -NodeCandidates(tree, 0).scores[0] == approx(math.log(case["adjusted_p"]), abs=1e-9)


@pytest.mark.parametrize("name", KASS["trees"])
def test_whole_trees_match_the_reference(name):
    case = KASS["trees"][name]
    limits = case["settings"]
    settings = Settings("chaid", limits["max_depth"], limits["min_parent"], limits["min_child"])
    tree = grow(reference_table(case, case["predictors"]), case["target"], settings)
    depth_first = sorted(range(len(tree.parent)), key=tree.path)
    for node, theirs in zip(depth_first, case["nodes"], strict=True):
        assert tree.summary.totals[node].tolist() == theirs["counts"]
        assert bool(tree.children(node)) == ("split" in theirs)
        if split := theirs.get("split"):
            feature = tree.split(node).feature
            merged = merging(tree, node, feature, limits["min_child"])
            assert question(tree, node) == split["feature"]
            assert named_groups(tree, merged, feature) == as_text(split["groups"])
            assert -NodeCandidates(tree, node).scores.max() == approx(math.log(split["adjusted_p"]))


@pytest.mark.parametrize("kind", ["nominal", "ordinal", "floating"])
@pytest.mark.parametrize("seed", range(25))
def test_merging_equals_testing_every_pair_afresh(seed, kind):
    random = np.random.default_rng(seed)
    n_categories = random.integers(3, 16 if kind == "nominal" else 11)
    counts = random.integers(0, (3, 12)[seed % 2], (n_categories, random.integers(2, 5)))
    counts[np.arange(n_categories), random.integers(2, size=n_categories)] += 1
    categories = {
        "nominal": [f"v{at:02}" for at in range(n_categories)],
        "ordinal": range(n_categories),
        "floating": [*range(n_categories - 1), np.nan],
    }
    alpha = (0.05, 0.4)[seed % 3 == 0]
    tree = grow(with_counts(counts, categories[kind]), "y", Settings("chaid", alpha_merge=alpha))
    slow = brute_force.chaid_groups(counts, kind != "nominal", kind == "floating", alpha)
    assert groups_of(merging(tree)) == slow


@pytest.mark.parametrize("df", [1, 2, 3, 8, 45, 400])
@pytest.mark.parametrize("statistic", [1e-9, 0.5, 3.84, 60, 1199, 1201, 1e5])
def test_log_p_stays_exact_far_into_the_tail(statistic, df):
    exact = mpmath.log(mpmath.gammainc(df / 2, statistic / 2, regularized=True))
    assert log_p_value(statistic, df) == approx(float(exact), rel=1e-10, abs=1e-12)


def test_play_tennis_splits_only_at_a_larger_alpha():
    table = dataset("play_tennis")
    assert grow(table, "PlayTennis", CHAID).stop.tolist() == [Stop.NOT_SIGNIFICANT]
    assert question(grow(table, "PlayTennis", Settings("chaid", alpha_split=0.095))) == "Humidity"


def test_the_smaller_of_two_vanishing_p_values_wins():
    y = np.arange(10_000) // 5_000
    place = np.arange(10_000) % 5_000
    table = pd.DataFrame({"A": y ^ (place < 500), "B": y ^ (place >= 4_900), "y": y})
    assert question(grow(table, "y", CHAID)) == "B"


@pytest.mark.parametrize(
    ("x", "rare"), [([0] * 95 + [1] * 5, 1), ([*[0] * 189, *range(1, 12), *[12] * 5], 12)]
)
def test_binning_does_not_hide_a_rare_value(x, rare):
    table = pd.DataFrame({"x": x, "y": np.equal(x, rare)})
    assert (grow(table, "y", CHAID).predict(table) == table["y"]).all()


def test_a_small_child_joins_the_sibling_most_like_it():
    table = with_counts([[0, 5], [90, 10], [60, 40]], list("abc"))
    assert grow(table, "y", CHAID).n_leaves == 3
    assert grow(table, "y", Settings("chaid", min_samples_leaf=30)).conditions(0) == [
        "x = a, c",
        "x = b",
    ]


def test_a_small_ordered_child_can_join_only_a_neighbour():
    tree = grow(
        with_counts([[0, 5], [90, 10], [60, 40]]), "y", Settings("chaid", min_samples_leaf=30)
    )
    assert tree.conditions(0) == ["x ≤ 1", "x > 1"]


def test_there_is_no_split_when_one_child_remains():
    tree = grow(with_counts([[0, 9], [50, 0]]), "y", Settings("chaid", min_samples_leaf=10))
    assert tree.stop.tolist() == [Stop.SMALL_GROUPS]


def test_a_quantity_is_not_taken_for_classes_unasked():
    table = pd.DataFrame({"x": range(40), "y": np.arange(40) // 2})
    assert grow(table, "y", Settings("chaid")).data.is_regression
    assert len(grow(table, "y", Settings("chaid", task="classification")).classes) == 20


@pytest.mark.parametrize("df", [0, 1, 2, 3, 4, 9, 40, 99])
def test_the_quick_limit_on_a_p_value_holds(df):
    for statistic in [0, *np.geomspace(1e-12, 1e4, 200)]:
        assert most_log_p(statistic, df) >= log_p_value(statistic, df) - 1e-14
