"""Pick a row or type one, and read the answer."""

import math

import streamlit as st

from core.teaching.wording import count

from .components import show
from .predict_scene import predict_scene
from .text import as_label, say
from .walk import Walk, current_walk

MOST_IN_SIGHT = 9
MOST_FIELDS = 200


def row_tab(walk: Walk) -> None:
    _pick_row(walk)
    features = range(len(walk.row.features))
    telling = sorted(features, key=lambda f: (f not in walk.used, -walk.importance[f]))
    in_sight = telling if len(telling) <= 6 else telling[: min(len(walk.used), MOST_IN_SIGHT)]
    _fields(walk, sorted(in_sight))
    if others := telling[len(in_sight) :]:
        unused = "that the tree never asks about" * (len(walk.used) <= len(in_sight))
        title = f"{count(len(others), 'more feature')} {unused}".strip()
        more = st.expander(title, key="more_fields", type="compact", on_change="rerun")
        if more.open:
            with more:
                _fields(walk, sorted(others[: max(MOST_FIELDS, len(walk.used))]))
    with st.empty():
        say(walk.problem, "problem")
    show("answer", predict_scene(walk, walk.number)["answer"], stamp=(walk.serial, walk.number))


def _pick_row(walk: Walk) -> None:
    pool, key = walk.pool, f"row-{walk.study.token}"
    kind = "test" if pool is walk.study.test else "training"
    order = f"mistakes first: {walk.n_mistakes:,} of {pool.n_rows:,}"
    st.session_state[key] = walk.row.name
    st.selectbox(
        "Row",
        walk.labels,
        format_func=walk.labels.__getitem__,
        key=key,
        on_change=lambda: current_walk().pick(st.session_state[key]),
        label_visibility="collapsed",
    )
    order = "largest errors first" if pool.is_regression else order
    say(f"Pick a {kind} row ({order}), click a node, or change any value.")


def _fields(walk: Walk, features: list[int]) -> None:
    across = 2 if len(features) in (2, 4) else 3
    for start in range(0, len(features), across):
        for column, feature in zip(
            st.columns(across, gap="xsmall"), features[start:], strict=False
        ):
            with column:
                _field(walk, feature)


def _field(walk: Walk, place: int) -> None:
    feature, key = walk.row.features[place], f"cell-{walk.study.token}-{place}"
    text = None if math.isnan(walk.row.values[place]) else walk.row.cell(place)
    label = as_label(feature.name)

    def type_in() -> None:  # Streamlit keeps old callbacks, so this one must not hold the tree
        current_walk().type_in(place, st.session_state[key])

    st.session_state[key] = text if feature.is_category else text or ""
    if feature.is_category:
        st.selectbox(
            label,
            dict.fromkeys([*feature.levels, *filter(None, [text])]),
            index=None,
            accept_new_options=True,
            placeholder=feature.missing_label,
            key=key,
            on_change=type_in,
        )
    else:
        st.text_input(label, placeholder=feature.missing_label, key=key, on_change=type_in)
