"""The Predict page, through AppTest."""

import re

import pandas as pd
import pytest
from driver import App, on_screen, reopened
from readers import csv_rows
from tables import AWKWARD, awkward_table

from pages.predict.cursor import TABS, TYPED


@pytest.fixture
def app():
    return App("predict")


def upload_rows(app, raw):
    return app.open_tab("New rows").upload(raw, "new.csv", "Rows to predict")


def test_a_typed_row_goes_down_a_question_at_a_time_and_says_where_it_fell_back(app):
    app.set("Outlook", "Rain").set("Wind", None)
    assert "Your row starts at the root. The tree first checks this row's Outlook." in app.text
    app.move("next")
    assert "follows the branch “Rain” to node 2. Next the tree checks its Wind." in app.run().text
    assert "A leaf at node 2 would predict Yes" in app.text
    text = app.move("end").text
    assert "The split at node 2 never saw a missing value" in text
    assert "Prediction: Yes" in text
    assert "Wind from missing to Strong, and the tree predicts No." in text
    cards = app.slots["tree_view"]["cards"]
    assert [node for node, card in cards.items() if card["on_path"]] == ["0", "2", "5"]
    app.cursor.type_in(0, "Fog")
    assert "Outlook is Fog. The split at the root never saw that value" in app.run().text
    assert "Your row jumps from index 0 → 2 → 3 → 5" in app.open_tab("Array").text
    app.set("Indexes", "relative")
    assert "0 (+2) → 2 (+1) → 3 (+2) → 5" in app.open_tab("Array").text


def test_mistakes_come_first_and_a_typed_row_outlives_slips_clicks_and_settings(app):
    app.set("Data", "titanic").move("end")
    table, test = app.work.source.table, app.cursor.study.test
    rows = table.iloc[test.positions]
    n_wrong = (app.tree.predict(rows) != rows["survived"]).sum()
    marks = "".join(option[0] for option in app.widget("Row").options[1:])
    assert re.fullmatch(f"✕{{{n_wrong}}}✓+", marks)
    assert "✕ That is wrong" in app.text
    app.set("sex", "male").set("pclass", "3").set("age", "3.5").set("age", "three")
    assert "age needs a number" in app.text
    assert app.widget("age").value == "3.5"
    assert "age from 3.5 to just over 3.5, and the tree predicts died" in app.text
    app.cursor.click_tree(4)
    assert app.run().slots["tree_view"]["selected"] == 4
    assert app.cursor.followed.name.startswith("Test row")
    app.set("Maximum depth", 2).set("Row", TYPED)
    assert [app.cursor.followed.cell(place) for place in range(3)] == ["3", "male", "3.5"]
    rows = table.iloc[test.positions]
    accuracy = (app.tree.predict(rows) == rows["survived"]).mean()
    assert f"{accuracy:.1%}Baseline: always died61.8%61.8%" in app.open_tab("Scores").text
    assert "The tree never uses age, sibsp" in app.open_tab("Importance").text


def test_the_binary_form_gives_the_same_answer_with_one_more_question(app):
    assert "Prediction: No" in app.move("end").text
    app.set("Binary form", True)
    assert app.slots["step_bar"]["label"] == "Question 3 of 3"
    assert "Prediction: No" in app.text
    assert "If Outlook = Sunny  and Humidity = High" in app.open_tab("Rules").text


def test_a_header_may_have_another_letter_case_unless_two_columns_would_fit(app):
    upload_rows(app, b"Forecast\n\nWIND;HUMIDITY;OUTLOOK\nStrong;High;Rain\nWeak;High;Rain\n")
    shown = app.test.dataframe[0].value
    assert shown["predicted PlayTennis"].tolist() == ["No", "Yes"] and "WIND" in shown
    assert "so “HUMIDITY” was read as “Humidity”." in app.text
    upload_rows(app, b"wind,Wind,Humidity,Outlook\nStrong,Weak,High,Rain\n")
    assert app.test.dataframe[0].value["predicted PlayTennis"].tolist() == ["Yes"]
    upload_rows(app, b"wind,WIND,Humidity,Outlook\nStrong,Weak,High,Rain\n")
    assert "The tree asks about “Wind”, but no column has that name" in app.text


def test_uploaded_rows_match_by_name_and_a_missing_column_is_named(app):
    upload_rows(app, b"id;Wind;Outlook\n1;Weak;Rain\n")
    assert "The tree asks about “Humidity”, but no column has that name" in app.text
    upload_rows(app, b"id;Wind;Humidity;Outlook\n007;Weak;High; Sunny\n;;;\n9;Weak;;Fog\n")
    shown = app.test.dataframe[0].value
    assert shown["id"].fillna("").tolist() == ["007", "", "9"]
    assert shown["predicted PlayTennis"].tolist() == ["No", "Yes", "Yes"]
    app.open_tab("Scores")
    assert "3 rows from new.csv" in app.open_tab("New rows").text


def test_new_rows_are_saved_as_written_with_the_leaves_of_the_picture(app):
    raw = (
        b"Outlook,Wind,Humidity,note\n sunny ,Weak, High, -5\nRain,NA,,a  b \nOvercast,Weak,?,007\n"
    )
    upload_rows(app, raw)
    leaves = []
    for is_binary in (False, True):
        saved = app.set("Binary form", is_binary).download("Download predictions")
        for line, written in zip(
            saved.decode("utf-8-sig").splitlines(), raw.decode().splitlines(), strict=True
        ):
            assert line.startswith(f"{written},")
        leaves.append([int(row["leaf"]) for row in csv_rows(saved)])
        rows = pd.DataFrame(csv_rows(raw)).assign(Temperature=None)
        assert leaves[-1] == app.cursor.shown.tree.apply(rows).tolist()
    assert leaves[0] != leaves[1]


def test_a_one_column_file_serves_a_one_feature_tree_and_its_question_can_be_answered(app):
    app.upload(pd.DataFrame({"day": pd.date_range("2024-03-01", periods=8), "y": list("aaaabbbb")}))
    upload_rows(app, b"day\n02/04/2024\n\n03/03/2024\n")
    assert "can be read as two dates" in app.text
    shown = app.press("Day comes first").test.dataframe[0].value
    assert shown["predicted y"].tolist() == ["b", "a", "a"]
    assert shown["day"].fillna("").tolist() == ["02/04/2024", "", "03/03/2024"]


def test_a_link_reopens_the_row_the_question_and_the_tab(app):
    app.set("Row", 6).set("Binary form", True)
    app.move("next")
    assert on_screen(reopened(app.run())) == on_screen(app)
    app.cursor.type_in(0, "Fog")
    app.cursor.type_in(3, None)
    app.move("end").open_tab("Array")
    assert on_screen(reopened(app)) == on_screen(app)
    assert "Row 99 is neither" in App("predict?row=99").text


@pytest.mark.parametrize("case", ["awkward", "root only", "numbers", "large"])
def test_every_tab_draws(app, case):
    if case == "awkward":
        app.upload(awkward_table())
    else:
        app.set("Data", "zoo" if case == "root only" else "diabetes")
    if case == "root only":
        app.set("Maximum depth", 0)
    elif case == "large":
        app.work.open_overgrown("diabetes")
        assert app.run().tree.n_leaves > 200
    app.move("end")
    texts = {name: app.open_tab(name).text for name in TABS}
    assert "Prediction: " in texts["One row"]
    assert ("R²" if app.tree.data.is_regression else "Precision") in texts["Scores"]
    if app.tree.data.is_regression:
        description = app.open_tab("Scores").slots["scatter"]["figure"]["layout"]["meta"][
            "description"
        ]
        test = app.cursor.study.test
        assert (
            f"for {test.n_rows} rows. The actual values run from {test.target.min():.2f}"
            in description
        )
    assert f"{app.tree.n_leaves} rule" in texts["Rules"]
    assert case != "awkward" or all(text in texts["Scores"] for text in AWKWARD)
