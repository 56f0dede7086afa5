"""The Compare page, run by AppTest."""

import json
import re

import pandas as pd
import plotly.graph_objects as go
import pytest
from driver import App, reopened
from tables import awkward_table, random_table

from core.explain.wording import percent
from core.reading.examples import catalogue
from pages.compare.cursor import TABS, CompareCursor
from pages.compare.sides import usual_questions
from pages.state.source import Source
from pages.state.store import Store


def trees(app):
    return [study.tree for study in app.cursor.trees.studies]


def marked(app, side):
    cards = app.slots[f"tree_{side}"]["cards"]
    return [int(node) for node, card in cards.items() if card["footer"] == "first divergence"]


@pytest.fixture
def app():
    return App().set("Data", "titanic").open_page("compare")


def test_each_usual_question_sets_up_its_pair(app):
    assert [tree.settings.criterion for tree in trees(app)] == ["gini", "entropy"]
    assert trees(app.set("Pair", "BC"))[1].settings.method.uses_p_value
    assert "C: CHAID" in app.text
    whole, pruned = trees(app.set("What to compare", "Pruned or not"))
    assert whole.n_leaves > 100 > pruned.n_leaves and "cost-complexity pruning" in app.text
    app.set("What to compare", "Midpoints or deciles")
    assert [tree.settings.cut_rule for tree in trees(app)] == ["midpoints", "deciles"]
    before, after = trees(app.set("What to compare", "One row changed"))
    (row,) = before.data.positions[before.data.target != after.data.target]
    assert f"row {row + 1} is " in app.text
    (a,), (b,) = marked(app, 0), marked(app, 1)
    assert before.path(a) == after.path(b) and before.subject(a).name != after.subject(b).name
    assert re.search(rf"B ranks {before.subject(a).name} \d(nd|rd|th) ", app.text)
    app.move("back")
    assert marked(app.run(), 0) == [] and "first differ" not in app.text


def test_disagreement_and_scores_are_counted_on_the_same_rows(app):
    app.set("What to compare", "Pruned or not").set("View", "Disagreement")
    app.move("end")
    study = app.cursor.study
    test = study.selection.table.iloc[study.test.positions]
    a, b = (tree.predict(test) for tree in trees(app))
    assert f"disagree on {(a != b).sum()} of 393 test rows" in app.text
    description = go.Figure(app.slots["map_0"]["figure"]).layout.meta["description"]
    assert sum(map(float, re.findall(r"([\d.]+)%", description))) == pytest.approx(100, abs=0.11)
    app.set("View", "Scores")
    assert f"{(b != test['survived']).mean():.1%}" in app.text and "Over 10 folds" in app.text
    mean = percent(app.cursor.trees.scored_trees[0].fold_errors.mean())
    assert f"{mean} for A" in go.Figure(app.slots["folds"]["figure"]).layout.meta["description"]


def test_a_side_can_be_changed_and_a_bad_row_loses_nothing(app):
    app.set("What to compare", "One row changed").open_menu("compare-menu-1")
    test_row = int(app.cursor.study.test.positions[0]) + 1
    assert "is not a training row" in app.set("Row to change", test_row).text
    for label, value in (
        ("Rows of B", "resampled"),
        ("Stopping rule of B", "max_depth"),
        ("Maximum depth of B", 1),
    ):
        app.set(label, value)
    assert "B: maximum depth 1; a bootstrap sample" in app.text and trees(app)[1].n_leaves == 2
    assert app.widget("What to compare").value is None
    resampled = trees(app)[1]
    assert resampled.counts[0].sum() == resampled.summary.n_rows[0] == 916


@pytest.mark.parametrize(
    "table",
    [
        awkward_table().iloc[:12, -3:],
        random_table(5, regression=True, n_rows=50),
        pd.DataFrame({"size": [1, 2, None], "y": ["a"] * 3}),
    ],
)
def test_every_view_draws_for_awkward_tables(table):
    app = App().upload(table).open_page("compare")
    for question, view in zip(usual_questions("regression"), [*TABS[:3], TABS[0]], strict=True):
        app.set("What to compare", question).set("View", view)
        assert not re.search("accuracy|RMSE", app.text)
        markup = [slot | {"cards": 0} for slot in app.slots.values()]  # cards are set as text
        for figure in filter(None, (slot.get("figure") for slot in markup)):
            assert figure["layout"]["meta"].pop("description")  # and so is this
        assert "<b>x</b>" not in json.dumps(markup, allow_nan=False)
        assert not any('role="alert"' in element.proto.body for element in app.test.get("html"))
    assert "5 nearest neighbours" in app.set("View", "All methods").text


def test_the_table_of_methods_names_what_a_new_unit_moves():
    app = App().set("Data", "weather_numeric").open_page("compare").set("View", "All methods")
    assert all(
        name in app.text for name in ("C4.5", "AdaBoost", "Logistic regression", "Time to fit")
    )
    assert "change most for 5 nearest neighbours (" in app.set("Change a feature", "rescale").text


def test_a_link_brings_back_both_sides_and_the_place():
    link = 'compare?data=iris&b={"method":"id3","rows":"one changed","row":2}&step=2&nodes=[2,1]'
    app = App(link)
    assert "B: ID3; one row changed" in app.text and "row 2 is versicolor, not setosa" in app.text
    assert [app.slots[f"tree_{side}"]["selected"] for side in (0, 1)] == [2, 1]
    again = App(f"compare?{app.query}")
    assert again.text == app.text and again.slots["step_bar"]["step"] == 2
    for wrong in ("nodes=[0,999]", "a=3", 'a={"cuts":"x"}', "question=7"):
        assert "not the place" in App(f"compare?data=iris&{wrong}").text


@pytest.mark.parametrize("name", catalogue())
def test_every_example_opens_on_trees_that_differ(name):
    cursor = CompareCursor(Source(name, name, Store(), catalogue()[name]))
    a, b = (growth.subtree for growth in cursor.growths)
    assert a.to_text() != b.to_text() and cursor.trees.first_divergence


def test_the_opening_example_differs_at_the_root():
    a, b = trees(App().open_page("compare"))
    assert (a.settings.criterion, b.settings.criterion) == ("gini", "entropy")
    assert a.subject(0).name != b.subject(0).name


@pytest.mark.parametrize(
    ("place", "criteria"),
    [
        ("question=Criteria", ["gini", "entropy"]),
        ("pair=AB", ["gini", "entropy"]),
        ("pair=BC", ["entropy", "chaid"]),
    ],
)
def test_a_question_or_pair_that_was_chosen_stays_even_if_the_trees_agree(place, criteria):
    app = App(f"compare?data=play_tennis&{place}")
    for shown in (app, reopened(app)):
        assert [tree.settings.criterion for tree in trees(shown)] == criteria
