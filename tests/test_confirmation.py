"""The short confirmation after an upload, and the feature that gives the target away."""

import pandas as pd
from driver import App
from tables import dataset

TARGET, TESTING, DONE = "Column to predict", "How to test", "Looks right"


def features(app):
    return [feature.name for feature in app.tree.data.features]


def test_the_tree_and_the_sidebar_follow_the_answers():
    app = App().upload(dataset("titanic").iloc[::10].drop(columns="cabin"))
    assert (app.widget(TARGET).value, app.widget(TESTING).value) == ("survived", "share")
    assert "name and ticket are left out because each looks like an ID." in app.text
    app.set(TARGET, "sex").set(TESTING, "none")
    assert (app.tree.data.target_name, app.tree.data.n_rows) == ("sex", 131)
    assert app.widget("Target (what to predict)").value == "sex"
    assert {"name", "ticket"} <= set(features(app.press("Use them anyway")))
    assert "left out because" not in app.text
    assert app.set("Test rows, %", 20).widget(TESTING).options[0] == "Hold out 20% of the rows"


def test_it_is_put_away_for_one_table_and_examples_have_none():
    app = App()
    assert DONE not in app.buttons
    app = app.upload(b"x,y\n1,a\n2,b\n").reload()
    assert DONE not in app.press(DONE).reload().buttons
    app.open_page("data").open_tab("Paste cells").test.text_area[0].set_value("x,y\n3,a\n4,b")
    assert DONE in app.run().press("Use these cells").buttons


def test_it_asks_whether_whole_numbers_are_classes():
    app = App().upload(pd.DataFrame({"x": range(24), "grade": [*range(12)] * 2}))
    assert "grade holds 12 different whole numbers." in app.text and app.tree.data.is_regression
    assert len(app.set("What the numbers mean", "classification").tree.data.classes) == 12


def test_a_class_of_too_many_values_is_named():
    table = pd.DataFrame(
        {"x": 0.5, "size": [1, 2] * 101, "class": [f"c{n}" for n in range(101)] * 2}
    )
    app = App().upload(table)
    assert "class looks like the target, but it has 101 different values" in app.text


def test_a_file_may_state_its_target_and_what_is_no_feature():
    rows = "play\twind\tnote\nd\tc\td\nclass\t\tmeta\nno\t1\ta\nyes\t7\ta\nno\t2\tb\n"
    app = App().upload(rows.encode(), "weather.tab")
    assert (app.tree.data.target_name, features(app)) == ("play", ["wind"])
    assert "note is left out because it is marked “meta” in the file." in app.text


def test_a_give_away_is_named_beside_the_tree_and_left_out_in_one_click():
    app = App().upload(dataset("carseats").head(100)).press(DONE)
    assert "Sales gives High away." in app.text
    assert "Sales" not in features(app.press("Leave it out")) and "High away" not in app.text
    assert "Sales" in features(app.press("Undo"))
