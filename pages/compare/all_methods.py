"""The Compare page's table of all methods, and the changes to a feature that some of them feel."""

import streamlit as st

from core.comparison.method_table import FeatureChange, Kind, try_method
from core.comparison.methods import N_TREES, all_methods
from core.comparison.scored_trees import make_folds
from core.data.counts import refuse_case_weights
from core.drawing.compare_charts import scrolling_table_html
from core.explain.comparison.method_table_text import (
    Results,
    change_sentence,
    method_table,
    method_table_sentence,
)
from core.explain.growth.calculation import Section
from core.progress import tracked

from ..components.controls import bound, pills, select
from ..components.offers import calculation_offer
from ..components.progress import progress_bar
from ..components.slots import offer
from ..components.text import say
from .cursor import CompareCursor
from .sides import TITLES

CHANGES: dict[Kind, str] = {"rescale": "Rescale a feature", "outlier": "Add an outlier"}
ABOUT = (
    f"Each method has its own usual settings, not the sidebar's. Ensembles have {N_TREES} trees, "
    "of depth 2 in boosting. Nearest neighbours and regression are scikit-learn's. Times are "
    "medians over the folds, on this computer."
)


def choose_change(cursor: CompareCursor) -> None:
    if cursor.column is None:
        say("No feature is a number, so none can be rescaled or have an outlier.")
        return
    pills("Change a feature", bound(cursor, "upset"), CHANGES, label_visibility="collapsed")
    if cursor.upset:
        select(
            "Feature to change", bound(cursor, "column"), width=220, label_visibility="collapsed"
        )


def show_all_methods(cursor: CompareCursor) -> None:
    refuse_case_weights(cursor.rows.training, "The table of all methods")
    data, (plain, refusals) = cursor.rows.training, _results(cursor, None)
    sentence = method_table_sentence(data, plain)
    after: Results = {}
    if cursor.upset and cursor.column is not None:
        change = FeatureChange(cursor.upset, cursor.numbers[cursor.column])
        after = _results(cursor, change)[0]
        sentence = change_sentence(data, change, plain, after)
    say(sentence, "sentence")
    table = method_table(data, plain, after)
    st.html(scrolling_table_html(table, "All methods"))
    offer(calculation_offer([Section("All methods", table=table)], "All methods"))
    say(ABOUT)
    for name, why in refusals.items():
        say(f"Left out: {name}. {why}", "caution")


def _results(cursor: CompareCursor, change: FeatureChange | None) -> tuple[Results, dict[str, str]]:
    """And the methods' refusals. Both are kept until the rows or columns change."""
    selection, settings, rows = cursor.study.selection, cursor.study.settings, cursor.rows
    so_far: tuple[Results, dict[str, str]] = selection.memo("methods", change, lambda: ({}, {}), 9)
    results, refusals = so_far
    methods = all_methods(selection.task, settings.seed, settings.shuffle, TITLES)
    folds = make_folds(rows.training, settings, most=5)
    with progress_bar("Trying every method"):
        finished = st.empty()  # the first lines can be read while the slower methods run
        for name, method in tracked(list(methods.items())):
            if name in results or name in refusals:  # a click can cut a run short
                continue
            try:
                results[name] = try_method(method, rows.training, rows.test, folds, change)
            except ValueError as error:
                refusals[name] = str(error)
            if results and not change:
                table = method_table(rows.training, dict(results), {})  # a classmate may add one
                finished.html(scrolling_table_html(table, "The methods so far"))
        finished.empty()
    return results, refusals
