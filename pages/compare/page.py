"""The Compare page's layout."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.drawing.compare_charts import folds_chart, scrolling_table_html
from core.explain.comparison.compare_text import score_table, size_note, verdict
from core.explain.growth.calculation import Section
from core.export.figures.chart_tables import folds_table

from ..components.boundary import choose_axes
from ..components.controls import bound, kept_place, segments
from ..components.offers import Chart, calculation_offer
from ..components.progress import progress_bar
from ..components.slots import chart_slot, offer, show
from ..components.stepper import Stepper, top_row
from ..components.text import heading, say
from .all_methods import choose_change, show_all_methods
from .cursor import ALL_METHODS, BOUNDARIES, SCORES, CompareCursor
from .options import choose_question, offer_changes
from .scene import boundaries_scene, trees_scene
from .sides import LETTERS


def render(cursor: CompareCursor) -> None:
    with heading("How two trees differ"):
        segments("View", bound(cursor, "tab"))
    with (notes := st.container(key="notes")):
        say(cursor.rows.note, "caution")
    with kept_place("all_methods"):  # so that the trees do not push its progress out of sight
        if cursor.tab == ALL_METHODS:
            with st.container(key="compare_menu", horizontal=True, vertical_alignment="center"):
                choose_change(cursor)
            show_all_methods(cursor)
    if cursor.tab != ALL_METHODS:
        with st.container(key="compared"):
            _compare(cursor, notes)


def _compare(cursor: CompareCursor, notes: DeltaGenerator) -> None:
    """The menus come before the trees grow, so that a choice that fails can be taken back."""
    rows, sides = cursor.rows, dict(zip(LETTERS, cursor.sides, strict=False))
    names = {letter: f"{letter}: {side.title}" for letter, side in sides.items()}
    with top_row():
        bar = st.container()
        choose_question(cursor)
    sentence, titles = st.container(), []
    columns = st.columns(2, gap="small")
    for place, column in enumerate(columns):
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
        _step_through(cursor, bar, sentence, columns)
        return
    with sentence:
        say(verdict(pair.letters, pair.scored_trees, rows.training), "sentence")
    with st.container(key="score_table"):
        table = score_table(scored_trees, rows.training, rows.test)
        st.html(scrolling_table_html(table, "The scores of each tree"))
        offer(calculation_offer([Section("The scores of each tree", table=table)], "Scores"))
    chart = Chart("Error on each fold", partial(folds_table, scored_trees, rows.training))
    show("folds", chart_slot("", folds_chart(scored_trees, rows.training), chart=chart))


def _step_through(
    cursor: CompareCursor,
    bar: DeltaGenerator,
    sentence: DeltaGenerator,
    columns: Sequence[DeltaGenerator],
) -> None:
    has_boundaries = cursor.tab == BOUNDARIES
    below, beside = st.columns([7, 3] if has_boundaries else [99, 1], gap="small")
    stepper = Stepper(cursor, boundaries_scene if has_boundaries else trees_scene)
    with bar:
        stepper.show_bar()
    with sentence:
        stepper.show("sentence")
    for side, column in enumerate(columns):
        with column:
            for name in (name for name in stepper.scene if name.endswith(f"_{side}")):
                is_tree = name.startswith("tree")
                stepper.show(name, partial(cursor.click_side, side) if is_tree else None)
    with beside if has_boundaries else below:
        if has_boundaries:
            choose_axes(cursor)
        stepper.show("compare_key")
    if has_boundaries:
        with below:
            stepper.show("disagreeing")
    stepper.look_ahead()
