"""The first guesses about a table: which column is the target, and which are IDs."""

import numpy as np
import pandas as pd
import pytest
from tables import dataset

from core.data.columns import guess_target, id_like_columns

WEATHER = pd.DataFrame({"wind": list("wswwsswws"), "play": list("nnyyynyny")})
COUNT = range(1, len(WEATHER) + 1)


def with_first(name, values, table=WEATHER):
    return pd.concat([pd.DataFrame({name: values}), table], axis=1)


def test_ids_are_found_but_never_all_the_features():
    titanic = dataset("titanic").assign(
        PassengerId=lambda t: t.index[::-1], paid=lambda t: t.index[::-1]
    )
    assert list(id_like_columns(titanic, "survived")) == ["name", "ticket", "cabin", "PassengerId"]
    assert id_like_columns(titanic[["name", "survived"]], "survived") == {}
    assert guess_target(titanic[["age", "survived", "name"]]).name == "survived"


@pytest.mark.parametrize("name", ["Day", "Número", "编号", "X"])
@pytest.mark.parametrize("start", [0, 1])
def test_a_running_row_number_is_left_out_under_any_name(name, start):
    found = id_like_columns(with_first(name, range(start, start + 9)), "play")
    assert found == {name: f"it numbers the rows from {start} to {start + 8}"}


@pytest.mark.parametrize(
    "table",
    [
        with_first("year", range(2001, 2010)),
        with_first("dose", [1, 2, 3, 5, 8, 9, 12, 15, 20]),
        with_first("hours", [1, 2, 3, 4, None, 6, 7, 8, 9]),
        with_first("x", COUNT),
        with_first("x1", COUNT, WEATHER.rename(columns={"wind": "x2"})),
        with_first("Day", COUNT, WEATHER[["play"]]),
    ],
    ids=lambda table: table.columns[0],
)
def test_a_sorted_measurement_or_the_only_feature_is_kept(table):
    assert id_like_columns(table, "play") == {}


def test_a_count_is_kept_when_the_other_features_are_ids_or_set_apart():
    table = with_first("year", COUNT, WEATHER.assign(wind=list("abcdefghi")))
    assert list(id_like_columns(table, "play")) == ["wind"]
    assert id_like_columns(with_first("year", COUNT), "play", ignored=["wind"]) == {}


def test_a_textbook_table_keeps_its_six_age_bands_but_not_its_names():
    bands = ["31-35", "26-30", "31-35", "21-25", "31-35", "26-30"]
    bands += ["41-45", "36-40", "31-35", "46-50", "26-30"]
    table = pd.DataFrame({"name": list("abcdefghijk"), "age": bands, "status": list("sjjjsjsjjsj")})
    assert list(id_like_columns(table, "status")) == ["name"]


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"Survived": [0, 1] * 4, "Age": [22, 38] * 4, "Embarked": list("SC") * 4}, "Survived"),
        ({"age": [2, 3] * 4, "buys": list("yn") * 4, "note": ["a", "b", *[None] * 6]}, "buys"),
        ({"age": [2, 3] * 4, "buys": list("yn") * 4, "Zeile": range(1, 9)}, "buys"),
        ({"y": [0.5, 2] * 4, "a": [1, 2] * 4, "b": [3, 4] * 4}, "y"),
        ({"x": [0.5, 2] * 4, "y": [1, 2] * 4, "colour": list("rg") * 4}, "colour"),
        ({"cultivar": [1, 2] * 4} | dict.fromkeys("abc", np.arange(8) / 3), "cultivar"),
        ({"Class": ["a", "b", *[None] * 6], "result": [1, 2] * 4}, "Class"),
    ],
)
def test_the_target_is_guessed_from_names_places_and_kinds(columns, target):
    assert guess_target(pd.DataFrame(columns)) == (target, {})


def test_a_class_with_too_many_values_is_passed_over_with_the_reason():
    table = pd.DataFrame({"size": [1, 2] * 101, "class": [f"c{n}" for n in range(101)] * 2})
    reason = "has 101 different values, and the limit is 100 classes"
    assert guess_target(table) == ("size", {"class": reason})


def test_what_the_file_states_comes_before_any_guess():
    table = WEATHER.assign(label=list("ababababa"))
    assert guess_target(table, stated="wind").name == "wind"
    assert guess_target(table, ignored=["label"]).name == "play"
