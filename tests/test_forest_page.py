"""The Forest page, run by AppTest."""

import json
import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from driver import App
from tables import awkward_table, random_table

from core.explain.wording import figure, percent
from core.pruning.costs import mean_loss
from pages.forest.cursor import ERRORS, ROOTS, VOTES
from pages.forest.ensembles import KINDS
from pages.forest.scene import forest_scene
from pages.state import sample


@pytest.fixture
def app():
    return App("forest?data=moons&max_depth=null&trees=10&ensemble=Instability")


def test_the_figures_on_screen_are_those_of_the_trees(app):
    trial = app.cursor.grown.trial
    members = [trial.ensemble.member(place) for place in range(10)]
    roots = [member.subject(0).name for member in members]
    bars = app.slots["forest_roots"]["figure"]["data"][1]
    assert bars["x"] == sorted((roots.count(name) for name in ("x1", "x2")), reverse=True)
    app.set("Ensemble", "Bagging").go_to(7)
    test = trial.test
    votes = np.array([member.outcome[member.descend(test.values)] for member in members[:7]])
    error = ((votes.mean(axis=0) > 0.5) != test.target).mean()
    assert f"7 trees: test error {percent(error)}" in app.text
    assert f"leaves out {140 - len(set(members[6].data.positions))} " in app.text
    described = app.slots["forest_errors"]["figure"]["layout"]["meta"]["description"]
    assert f"7 trees: test error {percent(error)}" in described
    app.open_tab(VOTES).set("Row", int(test.positions[3]) + 1)
    assert f"with {np.bincount(votes[:, 3]).max()} of 7" in app.text
    assert app.slots["forest_votes"]["figure"]["data"][0]["customdata"] == list(range(1, 8))


def test_a_member_opens_on_the_grow_page_and_the_single_tree_stays(app):
    app.set("Ensemble", "Random forest").go_to(4)
    member, single = app.cursor.grown.study_at(4).tree, app.tree
    app.press("Open on Grow")
    assert app.tree is member and "tree 4 of the random forest" in app.text
    assert app.cursor.study.candidates(0).drawn.sum() == 1
    for tab in app.test.tabs:
        assert "by weight" not in app.open_tab(tab.label).text
    assert app.open_page("forest").cursor.grown.trial.single is single


def test_adaboost_shows_its_arithmetic_and_sizes_points_by_weight(app):
    app.set("Ensemble", "Boosting").go_to(2)
    second_round = app.cursor.grown.trial.ensemble.rounds[1]
    assert f"= {figure(np.log((1 - second_round.error) / second_round.error), 4)}" in app.text
    assert "now carry 50% of the weight" in app.text
    points = app.slots["forest_map"]["figure"]["data"][-1]
    areas = np.square(points["marker"]["size"]) / second_round.after[points["customdata"]]
    assert areas == pytest.approx(areas[0], rel=0.06)


def test_the_sine_shows_bias_and_variance_and_then_residuals(app):
    app.open_tab("Bias and variance").press("Open the noisy sine")
    assert "the error is lowest at depth" in app.text
    app.set("Ensemble", "Boosting").go_to(2)
    boost = app.cursor.grown.trial.ensemble
    first = boost.member(0)
    left = boost.data.target - boost.start - 0.1 * first.outcome[first.descend(boost.data.values)]
    points = app.slots["forest_input"]["figure"]["data"][0]
    assert points["y"] == pytest.approx(left[points["customdata"]])


def test_a_large_table_is_sampled_and_the_page_says_so(app, monkeypatch):
    monkeypatch.setattr(sample, "MOST_ROWS", 200)
    app.upload(random_table(0, n_rows=500))
    assert "a sample: 200 of the 350 training rows" in app.text
    assert app.cursor.grown.trial.single.data.n_rows == 200


@pytest.mark.parametrize(
    "table",
    [
        awkward_table(),
        random_table(5, regression=True, n_rows=70),
        pd.DataFrame({"size": [1, 2, None], "y": ["a"] * 3}),
    ],
)
def test_every_view_draws_for_awkward_tables(app, table):
    app.upload(table)
    for kind in KINDS:
        grown = app.set("Ensemble", kind).cursor.grown
        assert app.cursor.plan.kind == kind
        last, row = len(grown.trial.ensemble), int(grown.trial.data.positions[0])
        for step, tab in ((0, VOTES), (1, ROOTS if kind == KINDS[0] else ERRORS), (last, VOTES)):
            scene = forest_scene(app.cursor.fork(step=step, row=row + 1, y=""), tab)
            for slot in scene.values():
                data = json.loads(json.dumps(slot.data, allow_nan=False))
                if data.get("figure"):  # a description is set as plain text, and so is a card
                    assert data["figure"]["layout"]["meta"].pop("description")
                assert "<b>x</b>" not in json.dumps(data | {"cards": 0})
                assert not re.search("accuracy|RMSE", slot.data.get("html", ""))
                if step and kind in KINDS[::4] and slot.data.get("figure"):
                    go.Figure(slot.data["figure"])


def test_a_link_brings_back_the_ensemble_and_a_member_that_was_opened():
    app = App("forest?data=iris&ensemble=Random forest&trees=5&drawn=3&step=4&node=1")
    assert (
        "Tree 4, which draws 3 of the 4 features" in app.text
        and app.slots["tree_view"]["selected"] == 1
    )
    assert App(f"forest?{app.query}").text == app.text
    app.press("Open on Grow")
    assert App(f"grow?{app.query}").tree.to_text() == app.tree.to_text()
    assert "not the place" in App("forest?data=iris&drawn=9").text


@pytest.mark.parametrize("data", ["", "?data=carseats"])
def test_it_opens_on_a_whole_forest_of_full_trees_that_beats_the_single_tree(data):
    app = App(f"grow{data}").open_page("forest")
    trial = app.cursor.grown.trial
    assert (app.cursor.ensemble, app.cursor.step) == ("Random forest", len(trial.ensemble))
    member = trial.ensemble.member(0)
    assert mean_loss(member, member.data) == 0
    assert trial.errors["test"][-1] < trial.single_error[1] - 0.05
    assert f"below the {percent(mean_loss(app.tree, trial.test))} of the single tree" in app.text


def test_the_trees_can_be_made_to_obey_the_stopping_rules():
    app = App("forest?data=carseats&trees=5").set("Obey the sidebar's stopping rules", True)
    assert app.cursor.growth.subtree.n_leaves == 7 and "in full" not in app.text
    assert "limits=true" in app.query


@pytest.mark.parametrize("rules", ["", "&limits=true", "&limits=true&early_stop=true"])
def test_a_members_counts_include_repeats_and_agree_with_its_predictions(rules):
    forest = App(f"forest?data=titanic&trees=5{rules}").cursor.grown.trial.ensemble
    for place in range(len(forest)):
        member, values = forest.member(place), forest.data.values
        assert (member.counts.argmax(axis=1) == member.outcome).all()
        assert (member.counts.sum(axis=1) == member.summary.n_rows).all()
        positions, times = np.unique(member.data.positions, return_counts=True)
        assert (times == forest.counts(place)[np.isin(forest.data.positions, positions)]).all()
        assert (member.outcome[member.descend(values)] == forest.answer(place, values)).all()


def test_without_test_rows_the_members_mean_is_named_as_such_and_better_data_offered():
    app = App("forest?data=play_tennis&trees=5&ensemble=Bagging")
    assert "Average member: out-of-bag error" in app.text and "ingle tree" not in app.text
    app.press("Open data that overfits")
    assert "Single tree: test error" in app.text and app.cursor.ensemble == "Bagging"
