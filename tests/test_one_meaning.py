"""A typed row, an uploaded row, `predict` and the exported Python read a cell in the same way."""

import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from readers import run_python

from core import Settings, bag, grow, read_table
from core.data.features import UNSEEN, Feature
from core.data.markers import AMONG_LABELS, AMONG_NUMBERS
from core.explain.prediction.trace_text import Row
from core.export.predictions import predict_rows
from core.export.python_code import to_python

LABELS = {
    "sex": ["Female", "Male"],
    "city": ["New York", "São Paulo", "None", "St. Ives"],
    "region": ["NA", "EU", "APAC"],
    "gene": ["AA", "Aa", "aa"],
}
NUMBER_FORMS = ["{:.2f}", "{:,.2f}", "${:,.2f}", "{:.2f} $", "{:.6e}", "{:+.2f}"]
DATE_FORMS = ["%Y-%m-%d", "%Y/%m/%d 00:00", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"]


def clean_table(random, n_rows):
    """Days are past the 12th, so that each date has one meaning by itself."""
    months = pd.date_range("1960-01-01", "2030-01-01", freq="MS")
    table = pd.DataFrame({name: random.choice(it, n_rows) for name, it in LABELS.items()})
    table["price"] = random.integers(-300_000, 300_000, n_rows) / 100
    table["day"] = random.choice(months, n_rows) + pd.to_timedelta(
        random.integers(12, 28, n_rows), "D"
    )
    table["took"] = pd.to_timedelta(random.integers(0, 1_440, n_rows), "min")
    return table.mask(random.random(table.shape) < 0.15)


def untidy(random, name, value):
    """One of the ways in which somebody might write a value."""

    def one_of(*options):
        return options[random.integers(len(options))]

    any_case = one_of(str, str.upper, str.lower)
    if pd.isna(value) and name in LABELS:
        text = one_of("", *(it for it in AMONG_LABELS if it not in LABELS[name]))
    elif pd.isna(value):
        text = any_case(one_of("", *AMONG_NUMBERS))
    elif name in LABELS:
        text = value if name == "gene" else any_case(value)
    elif name == "price":
        text = one_of(*NUMBER_FORMS).format(value).replace("-", one_of("-", "−"))
    elif name == "day":
        text = any_case(value.strftime(one_of(*DATE_FORMS)))
    else:
        text = (pd.Timestamp(0) + value).strftime(one_of("%H:%M", "%H:%M:%S", "%I:%M %p"))
    spaces = ("", "", " ", "  ", "\t", "\u00a0")
    return one_of(*spaces) + text.replace(" ", one_of(" ", "  ")) + one_of(*spaces)


def as_csv(rows):
    return pd.DataFrame(rows).to_csv(index=False).encode()


def typed_values(features, cells):
    row = Row("", features, np.full(len(features), np.nan))
    for place, feature in enumerate(features):
        row = row.with_cell(place, cells[feature.name])
    return row.values


@pytest.mark.parametrize("seed", range(6))
def test_untidy_rows_reach_the_leaf_of_the_clean_row_in_all_four_ways(seed):
    random = np.random.default_rng(seed)
    training = clean_table(random, 200).assign(y=random.random(200))
    categories = ("two_groups", "each_value")[seed % 2]
    tree = grow(training, "y", Settings("mse", categories=categories, min_samples_leaf=2))
    assert len(set(tree.outcome[tree.leaves])) == tree.n_leaves > 40  # an answer tells its leaf
    clean = clean_table(random, 40)
    clean.loc[::9, "city"] = "Never Met"
    rows = [
        {name: untidy(random, name, value) for name, value in row.items()}
        for row in clean.to_dict("records")
    ]
    leaves, answers = tree.apply(clean).tolist(), tree.predict(clean).tolist()
    features = tree.data.features

    typed = np.array([typed_values(features, row) for row in rows]).T.copy()
    np.testing.assert_array_equal(typed, [it.encode(clean[it.name]) for it in features])
    assert tree.descend(typed).tolist() == leaves
    uploaded = predict_rows(tree, read_table(as_csv(rows), features=features)).table
    assert uploaded["leaf"].tolist() == leaves
    assert uploaded["predicted y"].tolist() == answers
    for dtype in ("str", object, "category"):
        assert tree.apply(pd.DataFrame(rows, dtype=dtype)).tolist() == leaves
    assert run_python(to_python(tree), rows) == answers
    forest = bag(training, "y", Settings("mse", max_depth=4), n_trees=3)
    assert forest.predict(pd.DataFrame(rows)).tolist() == forest.predict(clean).tolist()


def test_a_file_with_a_space_after_each_comma_gets_the_answers_of_its_training_rows():
    random = np.random.default_rng(0)
    table = clean_table(random, 120)[["sex", "city", "price", "day"]].assign(y=random.random(120))
    text = table.to_csv(index=False, na_rep="?").replace(",", ", ")
    tree = grow(read_table(text.encode()), "y", Settings("mse"))
    answers = tree.outcome[tree.descend(tree.data.values)].tolist()
    assert len(set(answers)) > 100
    uploaded = read_table(text.encode(), features=tree.data.features)
    assert predict_rows(tree, uploaded).table["predicted y"].tolist() == answers
    assert run_python(to_python(tree), csv.DictReader(io.StringIO(text))) == answers
    assert (
        tree.predict(pd.read_csv(io.StringIO(text)).rename(columns=str.strip)).tolist() == answers
    )


@pytest.mark.parametrize(
    ("known", "cell", "wanted"),
    [
        (("Na", "K"), "NA", None),
        (("NA", "EU"), " NA", "NA"),
        (("Low", "low"), "LOW", UNSEEN),
        (("Low", "low"), " low", "low"),
        (("AA", "Aa"), "aa", UNSEEN),
        ((" Male", " ?"), "?", " ?"),
        (("01", "02"), "2.0", "02"),
        (("01", "1"), "1.0", UNSEEN),
        (("9007199254740993", "x"), "9007199254740992", UNSEEN),
        (("a", "b"), "None", UNSEEN),
    ],
)
def test_a_label_is_a_known_category_only_if_it_can_be_no_other(known, cell, wanted):
    code = known.index(wanted) if wanted in known else np.nan if wanted is None else wanted
    np.testing.assert_equal(Feature("x", "nominal", known).encode(pd.Series([cell])), [code])


@pytest.mark.parametrize(
    ("values", "cell", "advice"),
    [
        ([1, 2], "1,200", "Write 1200 or 1.2."),
        ([1, 2], "1_000", "is not a number"),
        ([1, 2], "12 kg", "is not a number"),
        (pd.to_datetime(["2024-01-01", "2024-06-01"]), "03/04/2024", "2024-04-03 or 2024-03-04"),
        (pd.to_datetime(["2024-01-01", "2024-06-01"]), "2024-02-31", "is not a date"),
        (pd.to_timedelta([1, 9], "h"), "7", "is not a duration"),
    ],
)
def test_a_cell_without_one_meaning_gets_no_answer_in_any_way(values, cell, advice):
    tree, row = grow(pd.DataFrame({"x": values, "y": ["a", "b"]}), "y"), {"x": cell}
    for predict in (
        lambda: typed_values(tree.data.features, row),
        lambda: tree.predict(pd.DataFrame([row])),
        lambda: run_python(to_python(tree), [row]),
    ):
        with pytest.raises(ValueError, match=re.escape(advice)):
            predict()
    with pytest.raises(ValueError, match=re.escape(cell)):
        read_table(as_csv([row | {"y": "a"}]), features=tree.data.features)


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("number", ["1,5", "1,200", "1.200", "(3,5)", "12,5 %", "1 234,5"]),
        ("number", ["1,234.5", "1,200", "1.200", "12,34,567", "\uff11\uff12"]),
        ("number", ["0.30000000000000004", "1e-7", "123456789.12345679"]),
        ("date", ["3/14/50", "03/04/49", "Mar 4, 65", "2024-03-14T23:30:00.25-05:30"]),
        ("date", ["14.03.2024 7:30 PM", "03.04.2024", "2024-03-14 07:30Z"]),
    ],
)
def test_a_column_of_text_settles_its_own_spelling_as_a_file_does(kind, cells):
    feature = Feature("x", kind)
    uploaded = read_table(as_csv({"x": cells, "y": "a"}), features=[feature])
    assert feature.encode(pd.Series(cells)).tolist() == feature.encode(uploaded["x"]).tolist()
