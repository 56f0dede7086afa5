"""The Data page's list of columns: a summary of each, its kind, and what to beware of."""

from functools import partial

import numpy as np
import streamlit as st

from core.data.features import Kind, label
from core.drawing.column_markup import column_html
from core.explain.column_summary import ColumnSummary, summarise
from core.explain.wording import series
from core.reading.editing import kind_of

from ..components.controls import Binding, bound, multiselect, select
from ..components.text import say
from ..state.source import Source
from ..state.work import Work
from .cursor import DataCursor

KINDS: dict[Kind, str] = {
    "number": "Number",
    "nominal": "Category",
    "ordinal": "Ordered",
    "date": "Date",
    "duration": "Time",
}
IGNORED = "ignored"
AT_ONCE = 20
MOST_TO_ORDER = 50


def list_columns(work: Work, cursor: DataCursor, classes: np.ndarray, n_classes: int) -> None:
    """`classes` has the class of each row, which is there as often as it counts."""
    source, study, choices = work.source, work.source.study_if_any, work.source.choices
    names, target, left_out = list(source.table.columns), choices.target, choices.left_out
    counts = choices.counts
    used = {target, *choices.features, *counts}
    telling = study and study.selection.give_aways
    if telling:
        say(
            f"Alone, {series(telling)} would give {target} away. "
            "If that is not known before the outcome, set it to Ignored.",
            "caution",
        )
    for name, summary in _summaries(source, _page_of(cursor, names), classes, n_classes).items():
        column, place = source.table[name], names.index(name)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            role = " (target)" if name == target else " (counts)" if name in counts else ""
            st.html(column_html(name + role, summary))
            kind = kind_of(column) if name in used else IGNORED
            select(
                f"Kind of column {place + 1}",  # a label is read as Markdown, so it has no name
                Binding(f"kind-{place}", kind, partial(_set_kind, work, source, place)),
                KINDS if role else {**KINDS, IGNORED: "Ignored"},
                label_visibility="collapsed",
                width=124,
            )
        if name not in used and name in left_out:
            say(f"It is left out because it {left_out[name]}.", "caution")
        elif name in used and kind_of(column) == "ordinal":
            _choose_order(work, place)


def _summaries(
    source: Source, names: list[str], classes: np.ndarray, n_classes: int
) -> dict[str, ColumnSummary]:
    choices = source.choices
    rows, token, _ = choices.counting.rows

    def summary(name: str) -> ColumnSummary:
        if name in choices.counts:
            return summarise(source.table[name], np.full(len(source.table), -1), 0)
        return summarise(rows[name], classes, n_classes)

    key = token, choices.target, n_classes, *names
    return source.shareable("summaries", key, lambda: {name: summary(name) for name in names})


def _page_of(cursor: DataCursor, names: list[str]) -> list[str]:
    pages = {
        at: f"Columns {at + 1:,} to {min(at + AT_ONCE, len(names)):,}, from {names[at]}"
        for at in range(0, len(names), AT_ONCE)
    }
    start = cursor.first_column if cursor.first_column in pages else 0
    if len(pages) > 1:
        chosen = bound(cursor, "first_column")._replace(value=start)
        select("Columns", chosen, pages, label_visibility="collapsed")
    return names[start : start + AT_ONCE]


def _set_kind(work: Work, source: Source, place: int, kind: str) -> None:
    name = source.table.columns[place]
    if kind not in (IGNORED, kind_of(source.table[name])):
        edit = {"column": name, "kind": kind, "answers": source.answers_for(source.sheet)}
        source = work.edit(source, edit, f"changed the kind of column {place + 1}")
    choices, is_used = source.choices, kind != IGNORED
    if name in choices.other_columns and (name in choices.features) != is_used:
        others = [other for other in choices.features if other != name]
        action = f"{'brought in' if is_used else 'ignored'} column {place + 1}"
        choices.update({"features": others + [name] * is_used}, action)


def _choose_order(work: Work, place: int) -> None:
    """The order takes effect whenever the list is complete."""
    source, column = work.source, work.source.table.iloc[:, place]
    categories = [label(value) for value in column.cat.categories[: MOST_TO_ORDER + 1].tolist()]
    if len(categories) > MOST_TO_ORDER:
        say(f"The order is {', '.join(categories[:4])} and so on, too many to arrange by hand.")
        return
    picked = work.memo("order so far", (source.version.token, place), categories.copy, AT_ONCE)

    def change(order: list[str]) -> None:
        if sorted(order) == sorted(categories) and order != categories:
            picked[:] = categories
            work.edit(
                source, {"column": column.name, "order": order}, f"ordered column {place + 1}"
            )
        else:
            picked[:] = [category for category in order if category in categories]

    hint = "The lowest comes first. Remove one and pick it again to put it last."
    multiselect(hint, Binding(f"order-{place}", picked.copy(), change), categories)
    if rest := [category for category in categories if category not in picked]:
        say(f"Pick {series(rest)} to finish the new order.", "caution")
