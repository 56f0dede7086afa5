"""The Data page, through AppTest."""

import gc
import weakref

import pandas as pd
import pytest
from driver import App
from saving import as_workbook
from tables import dataset


@pytest.fixture
def app():
    return App().open_page("data")


def features(app):
    return {feature.name: feature.kind for feature in app.tree.data.features}


def test_it_describes_the_columns_the_balance_the_ids_and_a_give_away(app):
    table = dataset("titanic").assign(rescued=lambda t: t["survived"] * 2)
    app.upload(table).set("Target (what to predict)", "survived")
    for words in (
        "1,309 rows, 12 columns",
        "0: 809 (61.8%)",
        "0.1667 to 80 · 263 missing",
        "It is left out because it looks like an ID: 1,307 different values",
        "Alone, rescued would give survived away",
    ):
        assert words in app.text
    app.set("Kind of column 12", "ignored").set("Kind of column 3", "nominal")
    assert "Alone" not in app.text
    assert {"name", "rescued"} & set(features(app)) == {"name"}


def test_a_kind_and_an_order_reach_the_tree_and_can_be_undone(app):
    order = "The lowest comes first. Remove one and pick it again to put it last."
    assert app.set("Kind of column 2", "ordinal").widget(order).value == ["Cool", "Mild", "Hot"]
    assert "Pick Cool to finish" in app.set(order, ["Mild", "Hot"]).text
    assert app.set(order, ["Mild", "Hot", "Cool"]).tree.data.features[1].categories[-1] == "Cool"
    assert "No cell of “Outlook” is a number" in app.set("Kind of column 1", "number").text
    assert features(app.press("Undo").press("Undo"))["Temperature"] == "nominal"
    assert features(app.press("Redo"))["Temperature"] == "ordinal"


def test_edits_keep_the_settings_and_stay_with_their_visitor(app):
    app.set("Criterion", "gini")
    app.edit_cells({0: {"4": "Maybe"}}, [{"0": "Snow", "4": "No"}], [1, 2])
    assert (app.tree.data.n_rows, app.tree.data.class_names) == (13, ["Maybe", "No", "Yes"])
    assert app.tree.settings.criterion == "gini"
    assert App().tree.data.n_rows == 14
    assert app.set("Data", "iris").set("Data", "Your copy: Play tennis").tree.data.n_rows == 13
    assert app.press("Undo").tree.data.n_rows == 14


def test_a_bad_cell_or_an_emptied_table_loses_nothing(app):
    app.set("Data", "moons").set("Rows", 20)
    assert "Nothing was changed. Column “x1” holds numbers" in app.edit_cells({0: {"0": "a"}}).text
    assert "No row has a value" in app.edit_cells(deleted=range(20)).text
    assert app.press("Undo").tree.data.n_rows == 20


def test_each_reading_option_is_shown_and_can_be_changed(app):
    app.upload("x;é\n1.234;a\n2.500;b\n3.750;b\n".encode()).press("The comma is the decimal mark")
    labels = ("Encoding", "Separator", "Decimal mark", "Header")
    assert [app.widget(label).value for label in labels] == ["utf-8", ";", ",", "1"]
    assert app.set("Decimal mark", ".").tree.conditions(0)[0] == "x ≤ 1.867"
    assert app.set("Encoding", "cp1252").tree.data.target_name == "Ã©"
    assert "seems to have one column" in app.set("Separator", "|").text
    assert app.set("Separator", ";").set("Header", "2").tree.data.n_rows == 2
    assert "can be read two ways" in app.press("Forget my answers").text
    assert app.test.dataframe[0].value.loc[2].tolist() == ["1.234", "a"]


def test_a_link_opens_the_same_tab(app):
    query = app.set("Data", "iris").open_tab("Draw points").query
    again = App(f"data?{query}")
    assert "canvas" in again.slots
    assert "Iris flowers: 150 rows" in again.text


def test_a_workbook_under_the_wrong_name_offers_its_sheets(app):
    sheets = {"flowers": dataset("iris"), "loans": dataset("loan_default"), "none": pd.DataFrame()}
    assert app.upload(as_workbook(sheets), "book.csv").tree.data.target_name == "species"
    assert "Every cell in the file is empty" in app.set("Sheet", "none").text
    assert app.set("Sheet", "loans").tree.data.target_name == "Defaulted"


def test_pasted_cells(app):
    app.open_tab("Paste cells").test.text_area[0].set_value("x\ty\n1,5\ta\n2,5\tb")
    app.run().open_tab("Table").open_tab("Paste cells")
    assert app.press("Use these cells").tree.conditions(0)[0] == "x ≤ 2"
    assert "Pasted cells: 2 rows" in app.text


def test_points_are_placed_erased_and_cleared(app):
    app.open_tab("Draw points")
    for event in ([1, 1, "A"], [3, 1, "B"], [9, 9, "A"], [8.9, 9.1, None], [5, 5, None]):
        app.click("canvas", event)
    assert app.run().tree.conditions(0)[0] == "x ≤ 2"
    assert [box[:4] for box in app.slots["canvas"]["regions"]] == [[0, 0, 2, 10], [2, 0, 8, 10]]
    assert app.press("Clear").slots["canvas"]["points"] == []
    assert app.press("Undo").slots["canvas"]["points"] == [[1, 1, "A"], [3, 1, "B"]]


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"x,y\n", "header but no rows"),
        (b"x\n1\n2\n", "one column"),
        (b",\n,\n", "Every cell in the file is empty"),
        (b"PK\x03\x04 and no more", "damaged, cut off"),
        (b"x,y\n1,a\n-inf,b\n3,a\n", "infinite value in row 2"),
        (b"x,y\n,\n1,\n2,\n", "no values"),
        (b"x,y\n1,a\n", "1 row, 2 columns"),
        (b"x,y\n" + b"".join(b"a,k%d\n" % (n // 3) for n in range(303)), "limit is 100 classes"),
    ],
)
def test_an_odd_file_gets_words_and_the_earlier_edits_are_kept(app, raw, words):
    app.edit_cells(deleted=[0])
    assert words in app.upload(raw).text
    assert app.set("Data", "Your copy: Play tennis").tree.data.n_rows == 13


def test_a_file_that_gives_no_tree_can_be_opened_and_mended(app):
    assert "1 infinite" in app.upload(b"x,y\n1,a\n-inf,b\n3,a\n").press("Open it anyway").text
    assert app.edit_cells({1: {"0": "5"}}).tree.conditions(0)[0] == "x ≤ 4"


def test_a_table_that_was_left_long_ago_keeps_only_its_file(app):
    app.upload(dataset("iris")).set("Kind of column 1", "ordinal").open_page("grow")
    first = weakref.ref(app.work.source.table)
    app.upload(dataset("zoo")).upload(dataset("penguins")).open_page("data").run()
    gc.collect()
    assert first() is None
    assert features(app.set("Data", "Your file: data.csv"))["sepal_length"] == "ordinal"


def test_na_among_labels_is_missing_until_it_is_called_a_label(app):
    app.upload(b"region,y\nNA,a\nEurope,b\nNA,a\nAsia,b\nEurope,b\nAsia,b\n")
    assert "In “region”, “NA” counts as a missing value." in app.text
    assert "NA" in app.set("NA and ? are", "label").tree.data.features[0].categories
    assert "NA" not in app.press("Undo").tree.data.features[0].categories
