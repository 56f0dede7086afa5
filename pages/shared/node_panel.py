"""Beside the tree: one node's candidates, working, rows, map and impurity, and its level."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.drawing.candidate_charts import entry_text, overview_chart
from core.drawing.markup import paragraph
from core.teaching import profiles
from core.teaching.overview import level_overview

from .choose_axes import choose_axes
from .components import chart_slot, show
from .cursor import Cursor
from .grow_scene import grow_scene
from .node_slots import curves_slot, map_slot, working_slot
from .study import Study
from .text import say

MOST_ROWS = 1_000


def node_panel(study: Study, cursor: Cursor, key: str) -> None:
    """The tabs. One that would give a hidden score away asks for a guess instead."""
    tabs = st.tabs(list(TABS), key=key, on_change="rerun")
    tab, fill = next(pair for pair in zip(tabs, TABS.values(), strict=True) if pair[0].open)
    with tab:
        if cursor.hides(cursor.node) and fill not in (rows_tab, map_tab):
            guess = partial(cursor.guess, study.candidates(cursor.node))
            show("guess", grow_scene(study, cursor)["guess"], guess, cursor.place)
        elif fill is level_tab and any(map(cursor.hides, cursor.step.open_nodes)):
            say("This tab shows every open node's scores, so it waits for a guess at each.")
        else:
            fill(study, cursor)


def candidates_tab(study: Study, cursor: Cursor) -> None:
    scene = grow_scene(study, cursor)
    show("ranking", scene["ranking"], cursor.choose_feature, cursor.place)
    show("detail", scene["detail"], cursor.choose_candidate, cursor.place)


def working_tab(study: Study, cursor: Cursor) -> None:
    found = study.candidates(cursor.node)
    feature, place = cursor.candidate_in(found)
    names = {f: study.tree.data.features[f].name for f in found.order}
    entries = profiles.listed_candidates(found, feature)
    left, right = st.columns([2, 3], gap="xsmall")
    with left:
        pick_one("Feature", names, feature, f"{study.token}-{cursor.node}", cursor.choose_feature)
    if not entries:
        say(profiles.candidates_note(found, feature, 0))
        return
    with right:
        splits = {entry.key: f"{entry.name}  ·  {entry_text(entry)}" for entry in entries}
        pick_one(
            "Split",
            splits,
            place,
            f"{study.token}-{cursor.node}-{feature}",
            cursor.choose_candidate,
        )
    show("working", working_slot(study, cursor))


def rows_tab(study: Study, cursor: Cursor) -> None:
    rows = study.candidates(cursor.node).rows
    st.dataframe(study.rows_table(rows, MOST_ROWS), height=390, row_height=26, placeholder="")
    if len(rows) > MOST_ROWS:
        say(f"The first {MOST_ROWS:,} of its {len(rows):,} training rows.")


def map_tab(study: Study, cursor: Cursor) -> None:
    if axes := choose_axes(study, study.tree):
        rows = study.candidates(cursor.node).rows
        show("map", map_slot(study.token, cursor.step.view, axes, rows))


def level_tab(study: Study, cursor: Cursor) -> None:
    overview = level_overview(cursor.step, cursor.node)
    note = paragraph(f"{overview.title} ★ wins, = ties. Click a cell to select it.", "note")
    slot = chart_slot(study.token, overview_chart(overview), note)
    show("overview", slot, lambda cell: cursor.choose_node(*cell))


def curves_tab(study: Study, cursor: Cursor) -> None:
    show("curves", curves_slot(study, cursor))


TABS = {
    "Candidates": candidates_tab,
    "Working": working_tab,
    "Rows": rows_tab,
    "Map": map_tab,
    "Level": level_tab,
    "Curves": curves_tab,
}


def pick_one(
    label: str, names: dict[int, str], chosen: int, token: str, on_pick: Callable[[int], None]
) -> None:
    """A drop-down that follows the cursor, which the charts move too."""
    key = f"{label}-{token}"
    st.session_state[key] = chosen
    st.selectbox(
        label,
        names,
        format_func=names.__getitem__,
        key=key,
        on_change=lambda: on_pick(st.session_state[key]),
        label_visibility="collapsed",
    )
