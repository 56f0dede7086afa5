"""Nothing that a visitor has made is lost, and the screen always matches the choices."""

import json

import pandas as pd
import pytest
from driver import App, on_screen, reopened
from saving import as_workbook
from tables import ROOT, dataset, random_table

from core.course.exercises import make_exercise
from pages.state import files, tab_copy
from pages.state.store import Store

TAB_1 = ROOT / "tests" / "saved" / "tab_copy_1.json"
RAGGED = b"name,age,buys\nAnn,30,yes\nLee, Bob,41,no\n"
COMMENTS = pd.DataFrame(
    [(f"p{n}@school", f"note {n}") for n in range(150)], columns=["email", "comment"]
)


def edited_upload():
    app = App("data").upload(dataset("iris"), "mine.csv").edit_cells(deleted=[0, 1])
    return app.set("Criterion", "entropy").set("Test rows, %", 0)


def restarted(app):
    """The same tab, on a server that has never seen it."""
    files._in_memory.clear()
    files._uploads.clear()
    return app.reload()


def features(app):
    return [feature.name for feature in app.tree.data.features]


@pytest.mark.parametrize("come_back", [App.reload, restarted])
def test_an_edited_upload_comes_back_at_its_step_with_its_history(come_back):
    app = edited_upload().open_page("grow").move("next").click("tree_view", 2)
    again = come_back(app)
    assert on_screen(again) == on_screen(app)
    assert (again.tree.data.n_rows, again.tree.settings.criterion) == (148, "entropy")
    assert len(again.press("Undo").press("Undo").press("Undo").work.source.table) == 150


def test_a_new_tab_and_a_copied_address_get_none_of_the_work():
    app = edited_upload().open_page("grow").move("next")
    assert app.query == ""
    assert not any("mine" in option for option in reopened(app).widget("Data").options)


def test_a_large_file_outlasts_a_reload_and_is_named_when_a_restart_loses_it(monkeypatch):
    monkeypatch.setattr(tab_copy, "ROOM_FOR_FILES", 100)
    app = edited_upload()
    assert "too large for your browser to keep" in app.text
    assert not any(name.startswith("file:") for name in app.pieces)
    assert app.reload().tree.data.n_rows == 148
    app = restarted(app).reload()
    assert "Your table mine.csv is gone" in app.text
    app.upload(dataset("iris"), "mine.csv")
    assert (app.tree.data.n_rows, "is gone" in app.text) == (148, False)


def test_the_server_holds_files_within_its_budget_and_for_a_stated_time(monkeypatch):
    now = [0]
    held = files.TTLCache(250, files._held.ttl, lambda: now[0], lambda file: len(file.packed))
    monkeypatch.setattr(files, "_held", held)
    sizes = {"first": 100, "second": 100, "third": 100, "too large": 251}
    files.hold(files.File(key, 0, "", bytes(size), key) for key, size in sizes.items())
    now[0] = 3600 * files.HOURS_HELD - 1
    assert [key for key in sizes if files.find_file(key)] == ["second", "third"]
    now[0] += 2
    held.expire()
    assert not any(map(files.find_file, sizes))


def test_a_tab_copy_of_version_1_opens_whole():
    app = App("grow", json.loads(TAB_1.read_text("utf-8")))
    assert app.widget("Data").value == "Your file: mine.csv"
    assert (app.tree.data.n_rows, app.tree.settings.criterion) == (148, "entropy")
    assert app.slots["step_bar"]["label"] == "Level 1 of 4"
    assert "You pruned node 2" in app.open_page("prune").text
    assert "Yours, 2 leaves" in app.open_page("practice").text


@pytest.mark.parametrize("damage", [{"version": 2}, {"sources": ["absent"]}, {"values": 1}])
def test_a_copy_that_cannot_be_opened_is_said_to_be_gone(damage):
    pieces = edited_upload().pieces
    root = next(name for name in pieces if name.startswith("work:"))
    app = App("grow", pieces | {root: json.dumps(json.loads(pieces[root]) | damage)})
    assert "cannot be opened, and is gone" in app.text
    assert app.slots["tree_view"]["cards"]


def test_a_file_that_waits_for_an_answer_outlasts_a_restart():
    app = restarted(App().upload(b"x;y\n1.234;a\n2.500;b\n"))
    assert app.press("The comma is the decimal mark").tree.conditions(0)[0] == "x ≤ 1867"


def test_a_third_file_opens_over_a_refused_second_and_leaves_the_first_alone():
    app = edited_upload().upload(RAGGED, "second.csv")
    assert "Cannot use second.csv" in app.text
    assert app.upload(dataset("zoo"), "third.csv").work.source.title == "third.csv"
    assert app.set("Data", "Your file: mine.csv").tree.data.n_rows == 148


def test_a_file_that_gives_no_tree_does_not_take_the_place_of_one_that_did():
    app = edited_upload().open_page("grow")
    before = on_screen(app)
    app.upload(COMMENTS, "bad.csv")
    assert "bad.csv gives no tree" in app.text
    assert on_screen(app) == before


def test_a_table_is_as_it_was_left_after_an_example_and_the_canvas():
    app = App("data").upload(dataset("penguins")).set("Target (what to predict)", "species")
    app.set("Kind of column 2", "ignored").set("Maximum depth", 2).set("Seed", 4)
    tree = app.tree.to_text()
    app.set("Data", "iris").set("Maximum depth", 1).open_tab("Draw points")
    app.click("canvas", [1, 1, "A"]).click("canvas", [5, 5, "B"])
    assert app.set("Data", "Your file: data.csv").tree.to_text() == tree
    assert "island" not in features(app)
    assert app.set("Data", "iris").tree.max_depth == 1


def test_no_page_swaps_the_table():
    app = App("practice").press("Split").open_page("predict").set("Outlook", "Rain")
    for page in ("prune", "forest"):
        assert "Open data that overfits" in app.open_page(page).buttons
        assert app.widget("Data").value == "play_tennis"
    assert "Your row starts" in app.open_page("predict").text
    assert "Yours, 3 leaves" in app.open_page("practice").text


def test_pruning_by_hand_outlasts_another_method_and_other_settings():
    app = App("prune?data=iris&method=by_hand").click("tree_view", 2)
    before = on_screen(app)
    app.set("Pruning method", "cost_complexity").move("end")
    assert on_screen(app.set("Pruning method", "by_hand")) == before
    assert "You pruned node" not in app.set("Criterion", "entropy").text
    assert on_screen(app.set("Criterion", "gini")) == before


def test_each_sheet_keeps_its_edits_and_its_target():
    book = as_workbook({"flowers": dataset("iris"), "loans": dataset("loan_default")})
    app = (
        App("data")
        .upload(book)
        .edit_cells(deleted=[0])
        .set("Target (what to predict)", "petal_width")
    )
    assert (
        len(
            app.set("Sheet", "loans")
            .set("Target (what to predict)", "MaritalStatus")
            .work.source.table
        )
        == 10
    )
    assert len(app.set("Sheet", "flowers").work.source.table) == 149
    assert app.tree.data.target_name == "petal_width"


def test_undo_takes_back_the_last_thing_that_was_done():
    app = App("data").edit_cells(deleted=[0, 1]).set("Kind of column 1", "ignored").press("Undo")
    assert (app.tree.data.n_rows, "Outlook" in features(app)) == (12, True)
    assert app.press("Undo").tree.data.n_rows == 14


def test_deleting_a_row_does_not_move_the_test_share():
    app = App("data").upload(random_table(0, n_rows=50)).edit_cells(deleted=[0])
    assert app.widget("Test rows, %").value == 30


def test_a_second_edit_of_an_example_makes_a_second_copy():
    app = App("data").edit_cells(deleted=[0]).set("Data", "play_tennis").edit_cells(deleted=[0, 1])
    assert app.widget("Data").value == "Your copy: Play tennis (2)"
    assert app.set("Data", "Your copy: Play tennis").tree.data.n_rows == 13


@pytest.mark.parametrize(
    ("link", "discard"),
    [
        (
            "grow?data=iris&max_depth=2&min_samples_leaf=9",
            lambda app: app.set("Algorithm", "chaid"),
        ),
        ("grow?data=iris&guess=true&picked=1", lambda app: app.move("start")),
        ("prune?data=iris&max_depth=2", lambda app: app.press("Lift the stopping rules")),
        ("prune?data=iris&method=by_hand&cut=[2]&step=1", lambda app: app.click("tree_view", 2)),
        ('predict?data=iris&typed={"petal_length":9}', lambda app: app.set("petal_length", "1")),
        ('compare?data=iris&b={"cuts":"deciles"}', lambda app: app.set("Maximum depth", 1)),
        ('practice?splits=[{"node":0,"feature":1}]', lambda app: app.press("Start again")),
        (
            "grow?data=iris&seed=3&step=1",
            lambda app: app.open_setup(App("grow?data=iris").save_setup()),
        ),
    ],
)
def test_what_discards_work_can_be_undone_and_done_again(link, discard):
    app = App(link)
    before, after = on_screen(app), on_screen(discard(app))
    assert after != before
    assert on_screen(app.press("Undo")) == before
    assert on_screen(app.press("Redo")) == after


def test_a_link_over_work_on_the_same_table_can_be_undone():
    app = App("practice?data=iris").set("Criterion", "entropy").press("Split")
    linked = App("practice?data=iris&max_depth=1", app.pieces)
    assert "Yours, 1 leaf" in linked.text
    assert "Undo brings back" in linked.test.toast[0].value
    assert on_screen(linked.press("Undo")) == on_screen(app)


def test_a_removed_table_leaves_the_tab_and_can_be_brought_back_until_a_reload():
    app = edited_upload().press("Remove this table")
    assert "mine" not in json.dumps(app.pieces)
    assert not any("Bring back" in label for label in app.reload().buttons)
    assert app.press("Bring back ` mine.csv `").tree.data.n_rows == 148


def test_one_table_too_many_is_refused(monkeypatch):
    monkeypatch.setattr("pages.state.work.MOST_TABLES", 1)
    app = edited_upload().upload(dataset("zoo"), "second.csv")
    assert "Remove one on the Data page" in app.text
    assert app.work.source.title == "mine.csv"


def test_answers_guesses_and_tallies_outlast_a_restart():
    app = App("practice?view=Exercises&kind=gain&variant=5")
    app.set("Your answer", make_exercise("gain", "entropy", 5).questions[0].key)
    app = restarted(app)
    assert "You have solved 1 so far." in app.text and "✓ Right" in app.text
    app.open_page("grow").set("Guess first", True).click("guess", 0).move("next").click("guess", 1)
    assert "you have 1 of 2 right" in restarted(app).text
    assert "you have 1 of 2 right" in reopened(app).text


def test_the_axes_and_the_open_tab_go_into_links_and_setups_and_across_pages():
    app = (
        App("grow?data=iris&step=2")
        .open_tab("Decision boundary")
        .set("Horizontal axis", "sepal_width")
        .set("Vertical axis", "")
    )
    before = on_screen(app)
    assert "sepal_width" in json.dumps(app.slots["map"]["figure"]["layout"]["xaxis"])
    assert on_screen(reopened(app)) == before
    assert on_screen(App().open_setup(app.save_setup())) == before
    assert app.open_page("prune").widget("Horizontal axis").value == "sepal_width"
    assert on_screen(app.open_page("grow")) == before


def test_share_follows_a_step():
    app = App("grow?data=iris").open_menu("share").move("next")
    assert app.slots["share_link"]["query"] == "data=iris&step=1"
    assert json.loads(app.download("Save this setup"))["places"]["grow"] == {"step": 1}


def test_a_click_on_a_lessons_curve_does_not_part_its_pictures_from_its_text():
    app = App("lessons?lesson=forests&step=2")
    before = on_screen(app)
    assert on_screen(app.click("lesson_errors", 2)) == before
    assert on_screen(app.set("Trees", 0)) != before


def test_a_file_of_new_rows_stays_with_its_table_and_can_be_removed():
    app = App("predict").open_tab("New rows").upload(b"Wind\nWeak\n", "new.csv", "Rows to predict")
    assert "Cannot use new.csv" in app.text
    assert "new.csv" not in app.open_tab("Rules").set("Data", "iris").open_tab("New rows").text
    assert "Cannot use new.csv" in restarted(app.set("Data", "play_tennis")).text
    assert "new.csv" not in app.press("Remove this file").text


def test_a_report_from_a_widget_that_has_been_replaced_counts_only_if_it_is_new():
    app = App("grow?data=iris")
    old = app.widget("Criterion").id
    app.set("Algorithm", "chaid").run(id=old, string_array_value={"data": ["Gini"]})
    assert app.tree.settings.criterion == "chaid"
    app.run(id=old, string_array_value={"data": ["Entropy"]})
    assert app.tree.settings.criterion == app.widget("Criterion").value == "entropy"


def test_a_refused_change_leaves_the_store_as_it_was():
    store = Store({"kept": 1})
    with pytest.raises(ValueError, match="no"), store.change("tried"):
        store.values |= {"kept": 2, "new": None}
        raise ValueError("no")
    assert store == Store({"kept": 1})


def test_hand_work_that_is_set_aside_is_said_to_be():
    app = App("practice?data=iris").press("Split")
    assert "belongs to other rows" not in app.text
    assert "belongs to other rows" in app.set("Features", ["sepal_width"]).text
    assert "belongs to other rows" not in app.press("Undo").text
    app = App("prune?data=iris&method=by_hand&cut=[2]")
    assert "That work returns with those settings" not in app.text
    assert "That work returns with those settings" in app.set("Criterion", "entropy").text
