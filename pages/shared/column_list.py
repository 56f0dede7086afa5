"""The Data page's list of columns: a summary of each, its kind, and what to beware of."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core.data.editing import kind_of, with_kind, with_order
from core.data.features import Kind, label
from core.data.give_aways import give_aways
from core.data.questions import Dialogue
from core.drawing.column_markup import column_html
from core.teaching.column_summary import summarise
from core.teaching.wording import series

from .choose_columns import chosen_features, chosen_target, use_feature
from .text import say
from .visitor import Visitor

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


def list_columns(visitor: Visitor, classes: np.ndarray, n_classes: int) -> None:
    source, study = visitor.source, visitor.current
    names, target = list(source.table.columns), chosen_target(source)
    used = {target, *chosen_features(source)}
    telling = study.remember("give-aways", partial(give_aways, study.training)) if study else []
    if telling:
        say(
            f"Alone, {series(telling)} would give {target} away. "
            "If that is not known before the outcome, set it to Ignored.",
            "caution",
        )
    for name in _page_of(names, f"columns-{source.token}"):
        column, place = source.table[name], names.index(name)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            title = f"{name} (target)" if name == target else name
            st.html(column_html(title, summarise(column, classes, n_classes)))
            _choose_kind(visitor, place, name in used, name == target)
        if name not in used and name in source.left_out(target):
            say(f"Left out: it {source.left_out(target)[name]}.", "caution")
        elif name in used and kind_of(column) == "ordinal":
            _choose_order(visitor, place)


def _page_of(names: list[str], key: str) -> list[str]:
    if len(names) <= AT_ONCE:
        return names
    pages = {
        at: f"Columns {at + 1:,} to {min(at + AT_ONCE, len(names)):,}, from {names[at]}"
        for at in range(0, len(names), AT_ONCE)
    }
    start = st.selectbox(
        "Columns", pages, format_func=pages.__getitem__, key=key, label_visibility="collapsed"
    )
    return names[start : start + AT_ONCE]


def _choose_kind(visitor: Visitor, place: int, is_used: bool, is_target: bool) -> None:
    column, key = visitor.source.table.iloc[:, place], f"kind-{visitor.source.token}-{place}"
    titles = {str(kind): title for kind, title in KINDS.items()}
    titles |= {} if is_target else {IGNORED: "Ignored"}
    st.session_state[key] = kind_of(column) if is_used else IGNORED
    st.selectbox(
        f"Kind of column {place + 1}",  # a label is read as Markdown, so it cannot have the name
        titles,
        format_func=titles.__getitem__,
        key=key,
        on_change=_set_kind,
        args=[visitor, column.name, key],
        label_visibility="collapsed",
        width=124,
    )


def _set_kind(visitor: Visitor, name: str, key: str) -> None:
    kind, source = st.session_state[key], visitor.source
    if kind not in (IGNORED, kind_of(source.table[name])):
        said = source.upload.dialogue.answers if source.upload else {}
        settled = {"stray_cells": "blank", "units": "number"}
        dialogue = Dialogue({k: said[k] for k in said if k.split(":")[0] not in settled} | settled)
        convert = partial(with_kind, kind=kind, dialogue=dialogue)
        if not _change_column(visitor, name, convert, f"set {name} to {KINDS[kind]}"):
            return
        visitor.remark = " ".join(dialogue.notes)
    if name != chosen_target(source):
        use_feature(source, name, kind != IGNORED)


def _choose_order(visitor: Visitor, place: int) -> None:
    """The order takes effect whenever the list is complete."""
    column = visitor.source.table.iloc[:, place]
    name = str(column.name)
    levels = {label(value): value for value in column.cat.categories[: MOST_TO_ORDER + 1].tolist()}
    if len(levels) > MOST_TO_ORDER:
        say(f"In order: {', '.join(list(levels)[:4])} and so on. Too many to arrange by hand.")
        return
    key = f"order-{visitor.source.token}-{place}-{hash(tuple(levels))}"

    def change() -> None:
        if len(picked := st.session_state[key]) == len(levels):
            arrange = partial(with_order, order=[levels[own] for own in picked])
            _change_column(visitor, name, arrange, f"ordered {name}")

    picked = st.multiselect(
        "Order, lowest first. Remove one and pick it again to put it last.",
        list(levels),
        list(levels),
        key=key,
        on_change=change,
    )
    if rest := [own for own in levels if own not in picked]:
        say(f"Pick {series(rest)} to finish the new order.", "caution")


def _change_column(
    visitor: Visitor, name: str, change: Callable[[pd.Series], pd.Series], edit: str
) -> bool:
    def changed() -> pd.DataFrame:
        table = visitor.source.table.copy(deep=False)
        table[name] = change(table[name])
        return table

    return visitor.edit(changed, edit)
