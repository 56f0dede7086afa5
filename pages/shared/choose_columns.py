"""Choose the target and the features."""

import streamlit as st

from core.data.columns import could_be_classes, default_task
from core.data.dataset import Task
from core.data.features import holds_numbers
from core.teaching.wording import count, series

from .help_text import HELP
from .source import Source
from .text import say

TASK_NAMES: dict[Task, str] = {"classification": "Classes", "regression": "A number"}


def choose_columns(source: Source) -> tuple[str, Task, tuple[str, ...]]:
    columns = list(source.table.columns)
    target = st.selectbox(
        "Target",
        columns,
        columns.index(source.target),
        key=f"target-{source.token}",
        help=HELP["target"],
    )
    task = _choose_task(source, target, _key("task", source))
    if blank := int(source.table[target].isna().sum()):
        say(f"Left out: {count(blank, 'row')} with no {target}.")
    return target, task, _choose_features(source, target, _key("features", source))


def chosen_target(source: Source) -> str:
    return str(st.session_state.get(f"target-{source.token}", source.target))


def chosen_features(source: Source) -> list[str]:
    return list(st.session_state[_key("features", source)])


def use_feature(source: Source, name: str, is_used: bool) -> None:
    """For a callback: tick or untick one of the sidebar's features."""
    others = [own for own in chosen_features(source) if own != name]
    st.session_state[_key("features", source)] = others + [name] * is_used


def _key(widget: str, source: Source) -> str:
    """Each target has its own task and features."""
    return f"{widget}-{source.token}-{source.table.columns.get_loc(chosen_target(source))}"


def _choose_task(source: Source, target: str, key: str) -> Task:
    column = source.table[target]
    if not holds_numbers(column):
        return "classification"
    stated = source.task if target == source.target else None
    task = st.radio(
        "Predict",
        list(TASK_NAMES),
        list(TASK_NAMES).index(stated or default_task(column)),
        format_func=TASK_NAMES.__getitem__,
        horizontal=True,
        key=key,
        label_visibility="collapsed",
    )
    if task == "regression" and could_be_classes(column):
        say(f"Are its {count(column.nunique(), 'whole number')} labels? Then choose Classes.")
    return task


def _choose_features(source: Source, target: str, key: str) -> tuple[str, ...]:
    others = [name for name in source.table.columns if name != target]
    if key not in st.session_state:
        st.session_state[key] = source.opening_features(target)
    left_out = {
        name: why
        for name, why in source.left_out(target).items()
        if name not in st.session_state[key]
    }
    with st.expander("Features"):
        chosen = set(st.multiselect("Features", others, key=key, label_visibility="collapsed"))
        for name, why in list(left_out.items())[:20]:
            say(f"{name} {why}.")
        if ids := [name for name, why in left_out.items() if why.startswith("looks")]:
            st.button("Bring the IDs in", on_click=_add_features, args=[key, ids])
    if left_out:
        reason = (
            "look like IDs"
            if len(ids) > 1
            else "looks like an ID"
            if ids
            else left_out[next(iter(left_out))]
        )
        say(f"Left out: {series(list(left_out))} ({reason}).")
    return tuple(name for name in others if name in chosen)  # ties go to the table's first column


def _add_features(key: str, names: list[str]) -> None:
    st.session_state[key] = [*st.session_state[key], *names]
