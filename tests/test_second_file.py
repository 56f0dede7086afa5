"""A second file as the test rows."""

import json

import numpy as np
import pandas as pd
from driver import App
from saving import as_workbook
from tables import ROOT

from core.analysis.scores import score
from pages.state import files
from pages.state.links import open_setup, save_setup
from pages.state.work import Work

SAVED = ROOT / "tests" / "saved"
# Red is yes. Otherwise only the largest size is.
TRAINING = pd.DataFrame(
    {
        "size": [1.5, 2.5, 3.5, 4.5, 9.5] * 12,
        "colour": ["red", "blue", "blue"] * 20,
    }
).assign(buys=lambda t: ((t["colour"] == "red") | (t["size"] > 9)).map({True: "yes", False: "no"}))
# Right, wrong, an unseen colour that goes with blue, no target, an unseen class, right.
TEST = b"buys,colour,size\nyes,Red,1\nyes,blue,2\nno,green,2\n,red,1\nmaybe,red,1\nyes,blue,10\n"


def with_test_file(raw=TEST):
    app = App().upload(TRAINING).set("How to test", "file")
    return app.upload(raw, "test.csv", "Second file")


def sizes(app):
    study = app.work.source.study
    return study.tree.data.n_rows, study.test.n_rows


def test_a_header_in_capitals_gives_the_same_score():
    app = with_test_file(TEST.replace(b"buys,colour,size", b"BUYS,COLOUR,SIZE")).move("end")
    assert "Test accuracy 75% on 4 rows" in app.text
    restored = App().open_setup(app.save_setup())
    assert "Test accuracy 75% on 4 rows" in restored.text


def test_the_tree_trains_on_all_rows_and_is_scored_on_the_second_file():
    app = with_test_file().move("end")
    assert "Test accuracy 75% on 4 rows" in app.text and sizes(app) == (60, 4)
    assert "The score leaves out 1 row with no buys." in app.text
    assert (
        "cannot predict “maybe”, which no training row has, so the score leaves out 1" in app.text
    )
    assert "In 1 row, colour has a value that no training row has." in app.text
    tested = app.tree.to_text()
    assert sizes(app.press("Undo")) == (42, 18)
    app = app.press("Redo").reload()
    assert sizes(app) == (60, 4)
    assert app.set("How to test", "none").tree.to_text() == tested and sizes(app) == (60, 0)


def test_other_pages_tell_its_rows_from_those_of_the_table():
    app = with_test_file().open_page("predict")
    assert app.widget("Row").options[1] == "✕ Test row 62 (row 2 of its file): yes, predicted no"
    assert app.set("Row", 63).widget("colour").value == "green"
    app.cursor.follow(3)
    assert app.cursor.followed.name == "Training row 3"
    assert "4 test rows" in app.open_page("prune").text
    app.open_page("compare").cursor.tab = "Disagreement"
    assert "Infinity" not in json.dumps(app.run().slots["map_0"]["figure"])


def test_an_unusable_file_is_explained_and_the_earlier_one_stays():
    app = with_test_file()
    for raw, cause in (
        (b"size,colour\n1,red\n", "It has no column “buys”"),
        (b"size,buys\n1,yes\n", "It lacks the feature “colour”"),
        (b"size,colour,buys\n1,red,1\n", "None of its rows can be scored"),
        (b"", "Cannot use bad.csv"),
    ):
        assert cause in app.upload(raw, "bad.csv", "Test file").text and sizes(app) == (60, 4)
    assert cause not in app.press("Dismiss this file").text
    assert [file.name for file in app.work.source.attached.values()] == ["test.csv"]


def test_the_readers_question_can_be_answered():
    app = with_test_file(b"size;colour;buys\n1.234;blue;no\n2.500;blue;no\n")
    assert sizes(app) == (42, 18)
    study = app.press("The comma is the decimal mark").work.source.study
    assert study.test.values[0].tolist() == [1234, 2500]


def test_a_test_file_that_is_lost_costs_only_the_test_rows(monkeypatch):
    app = with_test_file()
    key = app.work.source.choices.test_file["file"]
    monkeypatch.delitem(files._in_memory, key)
    app = App("grow", {name: it for name, it in app.pieces.items() if name != f"file:{key}"})
    assert "no longer has your test file" in app.text and sizes(app) == (60, 0)
    assert sizes(app.press("Go on without the test file")) == (42, 18)


def test_a_setup_holds_the_sheet_of_test_rows_and_no_other():
    days = pd.date_range("2024-01-01", periods=60)
    table = TRAINING.assign(day=days, code=["01", None, "x"] * 20, target=[0, 1, 1, 2] * 15)
    book = as_workbook({"private": pd.DataFrame({"secret": [1], "b": [2]}), "test": table[:7]})
    app = App().upload(as_workbook({"all": table}), "training.xlsx")
    app.set("Test on a second file", True)
    app.upload(book, "test.xlsx", "Test file").set("Sheet to try", "test")
    raw, work = save_setup(app.work.source, "grow"), Work()
    open_setup(work, "mine.json", raw)
    saved, opened = app.work.source.study.test, work.source.study.test
    assert opened.n_rows == 7 and b"secret" not in raw and not work.source.store.done
    np.testing.assert_array_equal([*opened.values, opened.target], [*saved.values, saved.target])


def test_a_version_2_setup_opens_whole():
    app = App().open_setup((SAVED / "version_2.treestep.json").read_bytes())
    study = app.work.source.study
    assert (sizes(app), score(study.tree, study.test)) == ((60, 4), 0.75)
    assert (study.settings.criterion, app.slots["step_bar"]["label"]) == ("entropy", "Level 1 of 2")
    assert "Looks right" not in app.buttons


def test_a_version_1_setup_keeps_columns_that_would_now_be_guessed_otherwise():
    content, work = json.loads((SAVED / "version_1.treestep.json").read_bytes()), Work()
    names = {"id": "Number", "colour": "result"}
    for column in content["table"]:
        column["name"] = names.get(column["name"], column["name"])
    content["view"]["features"], content["places"] = ["Number", "result"], {}
    open_setup(work, "old.json", json.dumps(content).encode())
    selection = work.source.study.selection
    assert (selection.target, selection.features) == ("y", ["Number", "result"])
