"""The Grow page and the sidebar, through AppTest."""

from operator import attrgetter

import pandas as pd
import pytest
from driver import App, on_screen, reopened
from tables import awkward_table, dataset, random_table

from core.explain.growth.methods import METHODS, methods_for
from core.reading.examples import catalogue
from pages.grow.cursor import TABS


@pytest.fixture
def app():
    return App()


def open_tab(app, key):
    app.cursor.tab = key
    app.run()


def features(app):
    return [feature.name for feature in app.tree.data.features]


def test_it_opens_on_an_example_ready_to_step(app):
    assert app.slots["step_bar"]["label"] == "Level 0 of 2"
    assert app.slots["tree_view"]["cards"]["0"]["headline"] == "Not split yet"
    assert "Training accuracy 64.3% on 14 rows" in app.text
    assert "Training accuracy 100%" in app.go_to(2).text


def test_a_link_straight_to_the_page_gets_the_whole_app():
    assert App("grow").widget("Data").value == "play_tennis"


@pytest.mark.sweep
@pytest.mark.parametrize("name", catalogue())
def test_every_example_opens_on_a_small_tree_and_fills_every_tab(app, name):
    app.set("Data", name)
    example = catalogue()[name]
    assert 5 <= len(app.tree.parent) <= 15
    assert example.notice in app.text
    assert example.credit in app.text
    assert not set(example.twins) & set(features(app))
    holds_out = app.tree.data.n_rows >= 50 and not example.from_book
    assert ("Test accuracy" in app.text or "Test RMSE" in app.text) == holds_out
    app.go_to(1)
    for tab in TABS:
        open_tab(app, tab)


def test_what_the_notices_claim(app):
    assert "The root splits on milk" in app.set("Data", "zoo").go_to(1).text
    assert "ties with petal_width" in app.set("Data", "iris").go_to(1).click("tree_view", 0).text
    assert "or missing" in app.set("Data", "penguins").tree.to_text()


def test_chaid_on_play_tennis_offers_the_alpha_that_splits(app):
    assert "adjusted p = 0.0943, above alpha = 0.05" in app.set("Criterion", "chaid").text
    assert "Humidity wins at the root" in app.press("Raise the alpha to split to 0.095").text


def test_following_advice_keeps_the_node_and_shows_its_split():
    app = App("grow?data=titanic&max_depth=1&step=1&node=2").press("Raise the maximum depth to 2")
    assert (app.cursor.step, app.slots["tree_view"]["selected"]) == (2, 2)
    assert app.slots["tree_view"]["cards"]["2"]["state"] == "decision"
    assert app.press("Undo").tree.max_depth == 1


def test_a_finished_tree_shows_the_node_that_its_sentence_is_about():
    app = App("grow?data=iris&max_depth=2&step=2")
    assert app.slots["tree_view"]["selected"] == 2 and "Node 2 splits on" in app.text
    assert App("grow?data=iris&max_depth=2&step=2&feature=0").cursor.node == 0
    assert on_screen(reopened(app.click("ranking", 0))) == on_screen(app)


def test_any_threshold_of_a_link_can_be_tried_even_one_that_the_chart_thins_out():
    for split in (5, 6, 7):
        app = App(f"grow?data=prices&feature=0&split={split}")
        stops = app.slots["detail"]["figure"]["layout"]["meta"]["stops"]
        assert stops["values"][stops["at"]] == split and "You are trying" in app.text
        assert on_screen(reopened(app)) == on_screen(app)


@pytest.mark.parametrize(
    "settings",
    ["criterion=chaid&merging=false", "preset=c4.5", "slanted=true", "class_weight=balanced"],
)
def test_a_split_of_each_feature_can_be_tried_under_each_method(settings):
    app = App(f"grow?data=penguins&{settings}&step=1&tab=Map")
    for feature in app.cursor.found.order:
        app.cursor.choose_feature(feature)
        app.cursor.split = 0
        assert ("You are trying" in app.run().text) == (app.cursor.split == 0)


def test_the_band_of_missing_values_has_room_for_its_name():
    ticks = App("grow?data=titanic&step=3&tab=Map&x=age").slots["map"]["figure"]["layout"]["xaxis"]
    *_, last_number, band = ticks["tickvals"]
    assert ticks["ticktext"][-1] == "missing" and band - last_number > 0.15 * band


def test_each_stopping_rule_reaches_the_tree(app):
    app.set("Data", "iris").set("Maximum depth", None)
    chosen = {
        "Minimum samples to split": ("min_samples_split", 9),
        "Minimum samples per leaf": ("min_samples_leaf", 4),
        "Maximum leaves": ("max_leaf_nodes", 3),
        "Minimum impurity decrease": ("min_impurity_decrease", 0.02),
        "Allow splits with no gain": ("allow_zero_gain", True),
        "Split a category into": ("categories", "each_value"),
    }
    for label, (name, value) in chosen.items():
        assert getattr(app.set(label, value).tree.settings, name) == value
    app.set("Criterion", "chaid").set("Criterion", "gini")
    assert (app.tree.settings.max_depth, app.tree.settings.min_impurity_decrease) == (None, 0.02)


@pytest.mark.parametrize(
    ("data", "task"), [("penguins", "classification"), ("diabetes", "regression")]
)
def test_each_method_is_its_preset_and_fills_every_tab(app, data, task):
    app.set("Data", data)
    assert app.widget("Algorithm").value == "cart"  # whatever its stopping rules
    app.set("Algorithm", "chaid")
    for name, preset in methods_for(task).items():
        assert app.set("Algorithm", name).tree.settings == preset
        assert (app.widget("Algorithm").value, METHODS[name].line in app.text) == (name, True)
        app.go_to(1)
        for tab in TABS:
            open_tab(app, tab)


def test_an_algorithm_keeps_its_name_and_says_how_the_settings_depart_from_it(app):
    assert app.widget("Algorithm").value == "id3"
    app.set("Algorithm", "c4.5").set("Pruning", "")
    assert app.widget("Algorithm").value == "c4.5"
    assert "C4.5 (Weka's J48), but with no pruning." in app.text
    assert app.set("Pruning", "pessimistic").widget("Algorithm").value == "c4.5"
    assert (
        app.set("Algorithm", "cart").set("Criterion", "chaid").widget("Algorithm").value == "chaid"
    )
    app.set("Criterion", "entropy").set("Try thresholds at", "deciles").set("Maximum depth", 2)
    assert "CART, but with information gain and thresholds at deciles." in app.text
    assert app.set("Algorithm", "error").tree.settings.criterion == "error"
    assert (app.widget("Criterion").value, app.widget("Algorithm").value) == (None, "error")


def test_options_that_cannot_go_together_are_not_offered(app):
    app.set("Data", "iris").set("Class weights", "balanced").set("Allow oblique splits", True)
    app.set("Try thresholds at", "median").set("Maximum features per node", 2)
    options = ("class_weight", "slanted", "cuts", "max_features")
    assert attrgetter(*options)(app.tree.settings) == ("balanced", True, "median", 2)
    assert attrgetter(*options)(app.set("Criterion", "chaid").tree.settings) == (
        None,
        False,
        None,
        2,
    )
    app.set("Criterion", "gini").set("Stop early", True).set("Pruning", "cost_complexity")
    assert attrgetter("class_weight", "slanted", "early_stop")(app.tree.settings) == (
        "balanced",
        True,
        False,
    )


def test_the_step_survives_a_new_criterion_and_a_new_pace(app):
    app.set("Data", "iris").go_to(2).set("Criterion", "entropy")
    assert app.slots["step_bar"]["label"] == "Level 2 of 3"
    assert app.set("Pace", "node").slots["step_bar"]["label"].startswith("Split 2 of")


def test_an_upload_opens_at_depth_four_without_its_ids(app):
    app.upload(dataset("titanic")).set("Target (what to predict)", "survived")
    assert (app.tree.max_depth, app.tree.data.class_names) == (4, ["0", "1"])
    assert "name looks like an ID: 1,307 different values in 1,309" in app.text
    assert "name" in features(app.press("Bring the IDs in"))
    assert features(app.set("Features", ["fare", "sex"])) == ["sex", "fare"]
    assert "263 rows with no age are left out" in app.set("Target (what to predict)", "age").text
    assert app.tree.settings.criterion == "mse"


def test_a_second_file_of_the_same_name_resets_everything(app):
    app.upload(dataset("iris")).set("Criterion", "entropy").go_to(2)
    app.upload(dataset("loan_default"))
    assert (app.widget("Target (what to predict)").value, app.tree.settings.criterion) == (
        "Defaulted",
        "gini",
    )
    assert (app.slots["step_bar"]["step"], app.slots["tree_view"]["selected"]) == (0, 0)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "The file is empty"),
        (b"a,b\n1,2,3\n4,5\n6,7\n", "Row 2 has 3 cells"),
        (b"x,y\n1,a\ninf,b\n3,a\n", "infinite value in row 2"),
    ],
)
def test_an_unusable_file_is_named_and_the_work_stays(app, raw, cause):
    before = on_screen(app.set("Data", "iris").go_to(2))
    assert cause in app.upload(raw).text
    assert on_screen(app) == before


def test_an_ambiguous_file_can_be_answered(app):
    assert "“1.234” can be read two ways" in app.upload(b"x;y\n1.234;a\n2.500;b\n").text
    assert app.press("The comma is the decimal mark").tree.conditions(0)[0] == "x ≤ 1867"


def test_a_wrongly_guessed_encoding_can_be_changed(app):
    app.upload("x,y\nKöln,a\nKöln,a\nZürich,b\nZürich,b\n".encode("cp1252"))
    assert app.set("Text encoding", "cp1251").tree.conditions(0)[0] == "x = Kцln"
    assert app.set("Text encoding", "cp1252").tree.conditions(0) == ["x = Köln", "x = Zürich"]


def test_choices_that_give_no_tree_show_the_cause_and_no_other_tree(app):
    assert "choose a feature" in app.go_to(1).set("Features", []).text
    assert "tree_view" not in app.slots
    assert app.press("Undo").slots["step_bar"]["label"] == "Level 1 of 2"


def test_two_visitors_do_not_share_an_upload(app):
    app.upload(dataset("iris"), "private.csv")
    assert not any("private" in option for option in App().widget("Data").options)


EXTREMES = {
    "one row": pd.DataFrame({"x": [1], "y": ["a"]}),
    "one class": pd.DataFrame({"x": range(9), "y": "a"}),
    "fifteen classes": pd.DataFrame({"x": range(90), "y": [f"c{n // 6}" for n in range(90)]}),
    "noise": random_table(0, n_rows=2_000),
    "dates": pd.DataFrame({"x": pd.date_range("2024-01-01", periods=80), "y": list("aabb") * 20}),
    "many levels": pd.DataFrame({"x": [f"v{n}" for n in range(300)], "y": list("abc") * 100}),
    "awkward": awkward_table(),
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", EXTREMES)
@pytest.mark.parametrize("criterion", ["gini", "chaid"])
def test_size_extremes_fill_every_tab(app, name, criterion):
    app.upload(EXTREMES[name]).set("Target (what to predict)", EXTREMES[name].columns[-1])
    app.set("Criterion", criterion).set("Maximum depth", None).go_to(9)
    assert app.work.source.title == "data.csv"
    for tab in TABS:
        assert app.slots["tree_view"]["cards"]
        open_tab(app, tab)
