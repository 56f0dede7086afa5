"""Edits to cells, rows and kinds, and what the Data page says about columns."""

import numpy as np
import pandas as pd
import pytest
from driver import App
from pandas.testing import assert_frame_equal
from saving import plain_table
from tables import dataset

from core import Settings, grow, read_table
from core.analysis.painting import SIDE, painted
from core.data.dataset import make_dataset
from core.data.features import Feature
from core.data.give_aways import give_aways
from core.explain.column_summary import row_classes, summarise
from core.reading.editing import (
    Edits,
    apply_edits,
    as_typed,
    likely_order,
    notes_on_new_labels,
    with_kind,
)
from core.reading.questions import Dialogue


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_equal_the_same_edits_to_the_file(seed):
    random = np.random.default_rng(seed)
    plain = plain_table(random).assign(took=lambda t: [f"{3 * n}:05:00" for n in t.index])
    table = read_table(plain.to_csv(index=False).encode())
    before, cells = table.copy(), table.apply(as_typed).replace({np.nan: None})
    rows = cells.to_dict("records")
    one, two, gone, *donors = random.permutation(len(rows))[:6].tolist()
    changed = {one: rows[donors[0]], two: {"count": "2.5", "paid": "maybe", "day": None}}
    edited = apply_edits(table, Edits(changed, [rows[donors[1]], {"paid": "no"}], [gone]))
    wanted = [row | changed.get(at, {}) for at, row in enumerate(rows) if at != gone]
    wanted = pd.DataFrame([*wanted, rows[donors[1]], {"paid": "no"}]).to_csv(index=False)
    assert_frame_equal(edited, read_table(wanted.encode()), check_categorical=False)
    assert_frame_equal(table, before)


def test_a_typed_cell_is_read_as_in_a_file_or_refused():
    table = pd.DataFrame({"n": [2**60 + 1, 2, 3], "x": 0.0, "k": pd.Categorical([1, 2, 10])})
    changed = {0: {"x": "1,5", "k": "3"}, 1: {"x": "1.234", "n": ""}, 2: {"x": "12%"}}
    edited = apply_edits(table, Edits(changed))
    assert edited.to_dict("list") == {
        "n": [2**60 + 1, None, 3],
        "x": [1.5, 1.234, 0.12],
        "k": [3, 2, 10],
    }
    assert apply_edits(table, Edits({0: {"k": "many"}}))["k"].tolist() == ["many", "2", "10"]
    for text, cause in (("tall", "row 2, “tall” is not a number"), ("1,234", "1234 or 1.234")):
        with pytest.raises(ValueError, match=cause):
            apply_edits(table, Edits({1: {"x": text}}))


@pytest.mark.parametrize(
    ("order", "typed", "wanted"),
    [
        ([1, 2, 4, 5], ["3"], [1, 2, 3, 4, 5]),
        ([5, 4, 2, 1], ["3", "0", "2.5"], [5, 4, 3, 2.5, 2, 1, 0]),
        ([2, 1, 5], ["3"], [2, 1, 5, 3]),
        (["2", "4", "5more"], ["3"], ["2", "3", "4", "5more"]),
        (["low", "high"], ["medium", "other"], ["low", "medium", "high", "other"]),
        (["z", "a", "m"], ["A"], ["z", "a", "A", "m"]),
    ],
)
def test_a_new_value_takes_its_place_in_an_order(order, typed, wanted):
    table = pd.DataFrame({"k": pd.Categorical(order, order, ordered=True)})
    edited = apply_edits(table, Edits(added=[{"k": text} for text in typed]))
    assert edited["k"].cat.ordered
    assert edited["k"].cat.categories.tolist() == wanted
    assert as_typed(edited["k"]).tolist() == [*map(str, order), *typed]


def test_a_typed_label_keeps_its_letter_case_and_a_marker_is_missing():
    table = pd.DataFrame({"k": pd.Categorical(["low", "low", "very high", "EU", "NA"])})
    typed = ["Low", " very  high", "?", "NA"]
    edited = apply_edits(table, Edits({row: {"k": text} for row, text in enumerate(typed, 1)}))
    assert as_typed(edited["k"]).fillna("").tolist() == ["low", "Low", "very high", "", "NA"]
    assert notes_on_new_labels(table, edited) == ["In “k”, “Low” and “low” are two categories."]


def test_the_place_of_a_new_label_in_an_order_is_told():
    table = pd.DataFrame({"k": pd.Categorical(["low", "high"], ["low", "high"], ordered=True)})
    assert notes_on_new_labels(table, apply_edits(table, Edits(added=[{"k": "odd"}]))) == [
        "In the order of “k”, the new “odd” comes after “high”."
    ]


@pytest.mark.parametrize(
    ("name", "text", "spellings"),
    [("x", "1,200", ["1200", "1.2"]), ("day", "03/04/2024", ["2024-04-03", "2024-03-04"])],
)
def test_a_cell_with_two_meanings_is_refused_with_a_spelling_for_each(name, text, spellings):
    table = pd.DataFrame({"x": [0.5], "day": pd.to_datetime(["2020-01-01"])})
    with pytest.raises(ValueError, match=f"Write {' or '.join(spellings)}"):
        apply_edits(table, Edits({0: {name: text}}))
    for spelling in spellings:
        assert as_typed(apply_edits(table, Edits({0: {name: spelling}}))[name])[0] == spelling


def test_deleting_one_row_of_fifty_keeps_the_test_share_and_a_changed_case_shows():
    table = pd.DataFrame({"x": ["low", "high"] * 25, "y": ["a", "b"] * 25})
    app = App("data").upload(table).edit_cells({0: {"0": "Low"}}, deleted=[1])
    source = app.work.source
    assert (len(source.table), source.choices.test, source.study.test.n_rows) == (49, 30, 15)
    assert source.table["x"][0] == "Low"
    assert "“Low” and “low” are two categories" in app.text


def test_kinds_change_and_what_is_lost_is_named():
    dialogue = Dialogue({"stray_cells": "blank"})
    codes = pd.Series([10, 2, 1], name="k")
    assert with_kind(codes, "ordinal", dialogue).cat.categories.tolist() == [1, 2, 10]
    assert with_kind(with_kind(codes, "nominal", dialogue), "number", dialogue).equals(codes)
    mixed = with_kind(pd.Series(["007", "few"], name="k", dtype="category"), "number", dialogue)
    assert (mixed[0], dialogue.notes) == (
        7,
        ["In “k”, these cells count as missing: “few” in row 2."],
    )
    with pytest.raises(ValueError, match="No cell of “k” is a date"):
        with_kind(codes, "date", dialogue)


@pytest.mark.parametrize(
    "order", [["Low", "Medium", "High"], ["S", "M", "XL"], ["<5", "5-9", "10-14", ">14", "other"]]
)
def test_an_order_is_suggested(order):
    assert likely_order(sorted(order)) == order


def test_only_a_column_that_alone_tells_the_target_is_pointed_out():
    def found(table, target, task="classification"):
        return give_aways(make_dataset(table, target, task))

    titanic = dataset("titanic").sort_values("survived").assign(same=1.0, nothing=np.nan)
    boat = titanic["survived"].map({0: None, 1: "boat"})
    assert found(titanic.assign(boat=boat), "survived") == ["boat"]
    assert found(dataset("carseats"), "High") == ["Sales"]
    assert found(dataset("hitters"), "log_salary", "regression") == ["Salary"]
    for name, target in (("iris", "species"), ("play_tennis", "PlayTennis"), ("zoo", "type")):
        assert found(dataset(name), target) == []


def test_a_summary_counts_every_row_once_by_class():
    table = dataset("penguins")
    classes = row_classes(table["species"], make_dataset(table, "species", "classification"))
    for _, column in table.items():
        by_class = column.groupby(table["species"]).count().tolist()
        assert summarise(column, classes, 3).counts.sum(axis=0).tolist() == [*by_class, 0]
    assert summarise(table["body_mass_g"], classes, 3).text == "2700 to 6300 · 2 missing"
    odd = pd.Series([1e308, -1e308, np.inf, *range(20)])
    assert "1 infinite" in summarise(odd, np.full(23, -1), 0).text


def test_the_canvas_is_tinted_as_the_tree_predicts():
    random = np.random.default_rng(0)
    points = pd.DataFrame(random.uniform(0, SIDE, (40, 2)).round(1), columns=["x", "y"])
    tree = grow(points.assign(k=random.integers(3, size=40)), "k", Settings())
    left, bottom, width, height, classes = np.transpose(painted(tree))
    assert (width * height).sum() == pytest.approx(SIDE**2)
    for share in (0.01, 0.99):
        corners = pd.DataFrame({"x": left + share * width, "y": bottom + share * height})
        assert tree.predict(corners).tolist() == classes.tolist()


def test_a_length_of_time_is_shown_from_a_numpy_value():
    assert Feature("took", "duration").show(np.float64(-90)) == "-0:01:30"
