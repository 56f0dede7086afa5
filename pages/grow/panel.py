"""Beside the tree: one node's candidates, working, rows, map and impurity, and its level."""

from functools import partial

import streamlit as st

from core.drawing.candidate_charts import entry_text, overview_chart
from core.drawing.markup import paragraph
from core.explain.growth import profiles
from core.explain.growth.overview import level_overview

from ..components.boundary import boundary_slot, choose_axes
from ..components.controls import Binding, bound, select, tabs
from ..components.slots import chart_slot, show
from ..components.text import say
from .cursor import TABS, GrowCursor
from .node_slots import calculation_slot, curves_slot
from .scene import grow_scene

MOST_ROWS = 1_000


def node_panel(cursor: GrowCursor) -> None:
    """The tabs. One that would give a hidden score away asks for a guess instead."""
    fill = _FILLS[cursor.tab]
    with tabs(bound(cursor, "tab")):
        if cursor.hides(cursor.node) and fill not in (_rows, _map):
            show("guess", grow_scene(cursor)["guess"], cursor.pick_feature)
        elif fill is _level and cursor.guess and any(map(cursor.hides, cursor.growth.open_nodes)):
            say("This tab shows every open node's scores, so it waits for a guess at each.")
        else:
            fill(cursor)


def _candidates(cursor: GrowCursor) -> None:
    scene = grow_scene(cursor)
    show("ranking", scene["ranking"], cursor.choose_feature)
    show("detail", scene["detail"], partial(cursor.choose, "split"))


def _calculation(cursor: GrowCursor) -> None:
    found, (feature, place) = cursor.found, cursor.candidate
    names = {other: found.tree.data.features[other].name for other in found.order}
    entries = profiles.listed_candidates(found, feature)
    left, right = st.columns([2, 3], gap="xsmall")
    with left:
        chosen = Binding("feature", feature, cursor.choose_feature)
        select("Feature", chosen, names, label_visibility="collapsed")
    if not entries:
        say(profiles.candidates_note(found, feature, 0))
        return
    with right:
        splits = {entry.key: f"{entry.name}  ·  {entry_text(entry)}" for entry in entries}
        chosen = bound(cursor, "split")._replace(value=place)
        select("Split", chosen, splits, label_visibility="collapsed")
    show("working", calculation_slot(cursor))


def _rows(cursor: GrowCursor) -> None:
    rows = cursor.found.rows
    table = cursor.study.rows_table(rows, MOST_ROWS)
    st.dataframe(table, height=390, row_height=26, placeholder="")
    if len(rows) > MOST_ROWS:
        say(f"The first {MOST_ROWS:,} of its {len(rows):,} training rows.")


def _map(cursor: GrowCursor) -> None:
    if axes := choose_axes(cursor):
        show(
            "map",
            boundary_slot(cursor.study.token, cursor.growth.subtree, axes, rows=cursor.found.rows),
        )


def _level(cursor: GrowCursor) -> None:
    overview = level_overview(cursor.growth, cursor.node)
    note = paragraph(f"{overview.title} ★ wins, = ties. Click a cell to select it.", "note")
    slot = chart_slot(cursor.study.token, overview_chart(overview), note)
    show("overview", slot, lambda cell: cursor.click_node(*cell))


def _curves(cursor: GrowCursor) -> None:
    show("curves", curves_slot(cursor))


_FILLS = dict(zip(TABS, (_candidates, _calculation, _rows, _map, _level, _curves), strict=True))
