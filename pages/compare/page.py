"""The Compare page's layout."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.drawing.compare_charts import folds_chart
from core.drawing.markup import table_html
from core.explain.comparison.compare_text import score_table, size_note, verdict

from ..components.boundary import choose_axes
from ..components.controls import bound, pills, segments
from ..components.progress import progress_bar
from ..components.slots import chart_slot, show
from ..components.stepper import Stepper, top_row
from ..components.text import heading, say
from .all_methods import choose_upset, show_all_methods
from .cursor import ALL_METHODS, MAPS, SCORES, CompareCursor
from .options import choose_pair, offer_changes
from .scene import maps_scene, trees_scene
from .sides import LETTERS


def render(cursor: CompareCursor) -> None:
    heading("How two trees differ")
    with st.container(key="compare_menu", horizontal=True, vertical_alignment="center"):
        segments("View", bound(cursor, "tab"))
        with st.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="center", gap="small"
        ):
            if cursor.tab == ALL_METHODS:
                choose_upset(cursor)
            else:
                pills("Question", bound(cursor, "question"), label_visibility="collapsed")
    with (notes := st.container(key="notes")):
        say(cursor.rows.note, "caution")
    if cursor.tab == ALL_METHODS:
        show_all_methods(cursor)
    else:
        with st.container(key="compared"):
            _compare(cursor, notes)


def _compare(cursor: CompareCursor, notes: DeltaGenerator) -> None:
    """The menus come before the trees grow, so that a choice that fails can be taken back."""
    rows, sides = cursor.rows, dict(zip(LETTERS, cursor.sides, strict=False))
    names = {letter: f"{letter}: {side.title}" for letter, side in sides.items()}
    with top_row():
        bar = st.container()
        choose_pair(cursor)
    sentence, titles = st.container(), []
    for place, column in enumerate(st.columns(2, gap="small")):
        with column.container(key=f"side_{place}", horizontal=True, vertical_alignment="center"):
            titles.append(st.container())
            offer_changes(cursor, place)
    with notes, progress_bar("Growing the trees on every fold"):
        pair, scored = cursor.work_out(), sides if cursor.tab == SCORES else {}
        scored_trees = {names[letter]: rows.scored_tree(sides[letter]) for letter in scored}
    for title, letter, scored_tree in zip(titles, pair.letters, pair.scored_trees, strict=True):
        with title:
            say(names[letter], "title")
            say(size_note(scored_tree, rows.training))
    if cursor.tab != SCORES:
        _step_through(cursor, bar, sentence)
        return
    with sentence:
        say(verdict(pair.letters, pair.scored_trees, rows.training), "sentence")
    with st.container(key="score_table"):
        st.html(table_html(score_table(scored_trees, rows.training, rows.test)))
    show("folds", chart_slot("", folds_chart(scored_trees, rows.training)))


def _step_through(cursor: CompareCursor, bar: DeltaGenerator, sentence: DeltaGenerator) -> None:
    has_maps, columns = cursor.tab == MAPS, st.columns(2, gap="small")
    below, beside = st.columns([7, 3] if has_maps else [99, 1], gap="small")
    stepper = Stepper(cursor, maps_scene if has_maps else trees_scene)
    with bar:
        stepper.show_bar()
    with sentence:
        stepper.show("sentence")
    for side, column in enumerate(columns):
        with column:
            for name in (name for name in stepper.scene if name.endswith(f"_{side}")):
                is_tree = name.startswith("tree")
                stepper.show(name, partial(cursor.click_side, side) if is_tree else None)
    with beside if has_maps else below:
        if has_maps:
            choose_axes(cursor)
        stepper.show("compare_key")
    if has_maps:
        with below:
            stepper.show("disagreeing")
    stepper.look_ahead()
