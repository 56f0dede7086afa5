"""The Compare page, run by AppTest."""

import json

import pandas as pd
import plotly.graph_objects as go
import pytest
from driver import App
from tables import awkward_table, random_table

from pages.compare.cursor import TABS
from pages.compare.sides import usual_questions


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
    whole, pruned = trees(app.set("Question", "Pruned or not"))
    assert whole.n_leaves > 100 > pruned.n_leaves and "cost-complexity pruning" in app.text
    app.set("Question", "Midpoints or deciles")
    assert [tree.settings.cut_rule for tree in trees(app)] == ["midpoints", "deciles"]
    before, after = trees(app.set("Question", "One row changed"))
    (row,) = before.data.positions[before.data.target != after.data.target]
    assert f"row {row + 1}: " in app.text
    (a,), (b,) = marked(app, 0), marked(app, 1)
    assert before.path(a) == after.path(b) and before.subject(a).name != after.subject(b).name
    assert f"B ranks {before.subject(a).name} no. " in app.text
    app.move("back")
    assert marked(app.run(), 0) == [] and "They first part" not in app.text


def test_disagreement_and_scores_are_counted_on_the_same_rows(app):
    app.set("Question", "Pruned or not").set("View", "Disagreement")
    app.move("end")
    study = app.cursor.study
    test = study.selection.table.iloc[study.test.positions]
    a, b = (tree.predict(test) for tree in trees(app))
    assert f"disagree on {(a != b).sum()} of 393 test rows" in app.text
    go.Figure(app.slots["map_0"]["figure"])
    app.set("View", "Scores")
    assert f"{(b != test['survived']).mean():.1%}" in app.text and "Over 10 folds" in app.text
    go.Figure(app.slots["folds"]["figure"])


def test_a_side_can_be_changed_and_a_bad_row_loses_nothing(app):
    app.set("Question", "One row changed").open_menu("compare-menu-1")
    test_row = int(app.cursor.study.test.positions[0]) + 1
    assert "is not a training row" in app.set("Row to change", test_row).text
    for label, value in (
        ("Rows of B", "resampled"),
        ("Stopping of B", "max_depth"),
        ("Depth limit of B", 1),
    ):
        app.set(label, value)
    assert "B: depth limit 1; another sample" in app.text and trees(app)[1].n_leaves == 2
    assert app.widget("Question").value is None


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
        app.set("Question", question).set("View", view)
        markup = [slot | {"cards": 0} for slot in app.slots.values()]  # cards are set as text
        assert "<b>x</b>" not in json.dumps(markup, allow_nan=False)
        assert not any('role="alert"' in element.proto.body for element in app.test.get("html"))
    assert "5 nearest neighbours" in app.set("View", "All methods").text


def test_the_table_of_methods_names_what_a_new_unit_moves():
    app = App().set("Data", "weather_numeric").open_page("compare").set("View", "All methods")
    assert all(name in app.text for name in ("C4.5", "AdaBoost", "Logistic regression", "To learn"))
    assert "Moved most: 5 nearest neighbours (" in app.set("Upset", "rescale").text


def test_a_link_brings_back_both_sides_and_the_place():
    link = 'compare?data=iris&b={"method":"id3","rows":"one changed","row":2}&step=2&nodes=[2,1]'
    app = App(link)
    assert "B: ID3; one row changed" in app.text and "row 2: setosa → versicolor" in app.text
    assert [app.slots[f"tree_{side}"]["selected"] for side in (0, 1)] == [2, 1]
    again = App(f"compare?{app.query}")
    assert again.text == app.text and again.slots["step_bar"]["step"] == 2
    for wrong in ("nodes=[0,999]", "a=3", 'a={"cuts":"x"}', "question=7"):
        assert "not the place" in App(f"compare?data=iris&{wrong}").text
