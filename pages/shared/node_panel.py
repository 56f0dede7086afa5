"""Beside the tree: one node's candidates, working, rows, map and impurity, and its level."""

from collections.abc import Callable

import streamlit as st

from core.analysis.regions import find_regions
from core.drawing.candidate_charts import (
    entry_text,
    overview_chart,
)
from core.drawing.curves_chart import curves_chart
from core.drawing.map_chart import map_chart, map_note
from core.drawing.markup import paragraph, working_html
from core.teaching import profiles
from core.teaching.impurity_curves import impurity_curves
from core.teaching.overview import level_overview
from core.teaching.rating_working import candidate_working

from .choose_axes import choose_axes
from .components import chart_slot, show
from .cursor import Cursor
from .grow_scene import grow_scene
from .study import Study
from .text import say

MOST_ROWS = 1_000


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
        _pick("Feature", names, feature, f"{study.token}-{cursor.node}", cursor.choose_feature)
    if not entries:
        say(profiles.candidates_note(found, feature, 0))
        return
    with right:
        splits = {entry.key: f"{entry.name}  ·  {entry_text(entry)}" for entry in entries}
        _pick(
            "Split",
            splits,
            place,
            f"{study.token}-{cursor.node}-{feature}",
            cursor.choose_candidate,
        )
    st.html(working_html(candidate_working(found, feature, place)))


def rows_tab(study: Study, cursor: Cursor) -> None:
    rows = study.candidates(cursor.node).rows
    st.dataframe(study.rows_table(rows, MOST_ROWS), height=390, row_height=26, placeholder="")
    if len(rows) > MOST_ROWS:
        say(f"The first {MOST_ROWS:,} of its {len(rows):,} training rows.")


def map_tab(study: Study, cursor: Cursor) -> None:
    if (axes := choose_axes(study, study.tree)) is None:
        return
    data, regions = study.tree.data, find_regions(cursor.step.view, *axes)
    rows = study.candidates(cursor.node).rows
    note = paragraph(map_note(data, regions, highlights=len(rows) < data.n_rows), "note")
    show("map", chart_slot(study.token, map_chart(data, regions, rows), below=note))


def level_tab(study: Study, cursor: Cursor) -> None:
    overview = level_overview(cursor.step, cursor.node)
    note = paragraph(f"{overview.title} ★ wins, = ties. Click a cell to select it.", "note")
    slot = chart_slot(study.token, overview_chart(overview), note)
    show("overview", slot, lambda cell: cursor.choose_node(*cell))


def curves_tab(study: Study, cursor: Cursor) -> None:
    found = study.candidates(cursor.node)
    if study.tree.data.is_regression:
        say("Gini, entropy and error measure classes. This tree predicts a number.")
    elif len(found.rows) == 0:
        say("This leaf has no rows, so it has no impurity.")
    else:
        curves = impurity_curves(found, *cursor.candidate_in(found))
        note = paragraph(curves.note, "note")
        show("curves", chart_slot(study.token, curves_chart(curves), below=note))


TABS = {
    "Candidates": candidates_tab,
    "Working": working_tab,
    "Rows": rows_tab,
    "Map": map_tab,
    "Level": level_tab,
    "Curves": curves_tab,
}


def _pick(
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
