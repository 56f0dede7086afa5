"""The Compare page: two trees under one step bar, and every method in one table."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis.contest import Entrant
from core.drawing.compare_charts import folds_chart
from core.drawing.markup import table_html
from core.export.view import Between, View, pick, pick_list
from core.teaching.compare_text import score_table, size_note, verdict
from pages.shared.address import Widget, set_widgets, show_address, widgets_view
from pages.shared.choose_axes import choose_axes
from pages.shared.choose_sides import (
    LETTERS,
    choose_pair,
    choose_question,
    current_sides,
    offer_changes,
    set_sides,
    sides_view,
)
from pages.shared.compare_cursor import Bench, Bout, CompareCursor
from pages.shared.compare_scene import maps_scene, trees_scene
from pages.shared.components import chart_slot, look_ahead, show, show_step_bar
from pages.shared.league_view import show_league, upset_widgets
from pages.shared.progress import progress_bar
from pages.shared.sides import Side
from pages.shared.study import Study
from pages.shared.text import say
from pages.shared.visitor import current_visitor

TREES, MAPS, SCORES, LEAGUE = VIEWS = ("Trees", "Disagreement", "Scores", "All methods")
VIEW = Widget("compare-view", TREES, VIEWS)


@st.fragment
def render() -> None:
    if (study := current_visitor().grown) is None:
        return
    with st.container(key="compare_menu", horizontal=True, vertical_alignment="center"):
        view = st.segmented_control(
            "View", VIEWS, required=True, label_visibility="collapsed", **VIEW.arguments
        )
        controls = st.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="center", gap="small"
        )
    notes = st.container(key="notes")
    try:
        bench = _bench(study)
        with notes:
            say(bench.note, "caution")
        if view == LEAGUE:
            show_league(bench, controls)
        else:
            with controls:
                choose_question()
            with st.container(key="compared"):
                _compare(bench, str(view), notes)
    except ValueError as error:
        with notes:
            say(str(error), "problem")
        return
    show_address(where())


def where() -> View:
    study, view = st.session_state.compare_bench.grown, widgets_view({"tab": VIEW})
    if view.get("tab") == LEAGUE:
        return view | widgets_view(upset_widgets(study))
    cursor: CompareCursor = st.session_state.compare_cursor
    place = {"step": cursor.level, "nodes": cursor.chosen and list(cursor.chosen)}
    usual = {"step": cursor.bout.opening_level}
    view |= sides_view(study) | {n: own for n, own in place.items() if own != usual.get(n)}
    return view | ({"unfold": True} if cursor.unfolded else {})


def go_to(view: View) -> None:
    study = current_visitor().grown
    assert study is not None
    set_widgets({"tab": VIEW} | upset_widgets(study), view)
    set_sides(study, view)
    if view.get("tab") == LEAGUE:
        return
    cursor = _cursor(_bench(study))
    cursor.level = min(pick(view, "step", cursor.bout.opening_level, Between(0)), cursor.bout.last)
    cursor.unfolded, cursor.chosen = pick(view, "unfold", False, (False, True)), None
    if nodes := pick_list(view, "nodes", Between(0)):
        present = [own.tree.is_present.nonzero()[0] for own in cursor.bout.studies]
        if len(nodes) != 2 or any(
            node not in own for node, own in zip(nodes, present, strict=True)
        ):
            raise ValueError("“nodes” must name one node of each tree.")
        cursor.chosen = tuple(nodes)


def _bench(study: Study) -> Bench:
    bench: Bench | None = st.session_state.get("compare_bench")
    if bench is None or bench.grown is not study:
        st.session_state.compare_bench = bench = Bench(study)
    return bench


def _entrants(bench: Bench, sides: list[Side]) -> list[Entrant]:
    with progress_bar("Growing the trees on every fold") as progress:
        return [bench.entrant(side, progress) for side in sides]


def _cursor(bench: Bench) -> CompareCursor:
    """A new pair opens on the level where it first parts."""
    cursor: CompareCursor | None = st.session_state.get("compare_cursor")
    sides, (a, b) = current_sides(bench.grown)
    letters, entrants = LETTERS[a] + LETTERS[b], _entrants(bench, [sides[a], sides[b]])
    if cursor is None or (cursor.bout.letters, cursor.bout.entrants) != (letters, entrants):
        bout = Bout(bench, letters, entrants)
        st.session_state.compare_cursor = cursor = CompareCursor(bout, bout.opening_level)
    return cursor


def _compare(bench: Bench, view: str, notes: DeltaGenerator) -> None:
    """The menus come before the trees grow, so that a choice that fails can be taken back."""
    sides, pair = current_sides(bench.grown)
    names = [f"{letter}: {side.title}" for letter, side in zip(LETTERS, sides, strict=False)]
    top = st.container(key="top", horizontal=True, vertical_alignment="center", gap="small")
    bar, sentence, titles = top.container(), st.container(), []
    with top:
        choose_pair(sides)
    for place, column in enumerate(st.columns(2, gap="small")):
        with column.container(key=f"side_{place}", horizontal=True, vertical_alignment="center"):
            titles.append(st.container())
            offer_changes(bench.grown, sides, pair, place)
    with notes:
        cursor = _cursor(bench)
        scored = _entrants(bench, sides if view == SCORES else [])
    for title, side, entrant in zip(titles, pair, cursor.bout.entrants, strict=True):
        with title:
            say(names[side], "title")
            say(size_note(entrant, bench.training))
    if view == SCORES:
        with sentence:
            say(verdict(cursor.bout.letters, cursor.bout.entrants, bench.training), "sentence")
        _scores(bench, dict(zip(names, scored, strict=True)))
    else:
        _step_through(cursor, view, bar, sentence)


def _step_through(
    cursor: CompareCursor, view: str, bar: DeltaGenerator, sentence: DeltaGenerator
) -> None:
    columns, (below, beside) = (
        st.columns(2, gap="small"),
        st.columns([7, 3] if view == MAPS else [99, 1], gap="small"),
    )
    scene_at = trees_scene
    if view == MAPS:
        with beside:
            axes = choose_axes(cursor.bout.bench.grown, cursor.bout.studies[0].tree)
        scene_at = partial(maps_scene, axes=axes)
    scene, stamp = scene_at(cursor), cursor.place
    with bar:
        show_step_bar("step_bar", scene["step_bar"], cursor.move)
    with sentence:
        show("sentence", scene["sentence"], stamp=stamp)
    for side, column in enumerate(columns):
        with column:
            for key in (key for key in scene if key.endswith(f"_{side}")):
                on_click = partial(cursor.click_tree, side) if key.startswith("tree") else None
                show(key, scene[key], on_click, stamp)
    with beside if view == MAPS else below:
        show("compare_key", scene["compare_key"], stamp=stamp)
    if view == MAPS:
        with below:
            show("disagreeing", scene["disagreeing"], stamp=stamp)
    look_ahead(scene_at(cursor.ahead()) if cursor.level < cursor.bout.last else {}, scene)


def _scores(bench: Bench, entrants: dict[str, Entrant]) -> None:
    with st.container(key="score_table"):
        st.html(table_html(score_table(entrants, bench.training, bench.test)))
    show("folds", chart_slot("", folds_chart(entrants, bench.training)))


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
