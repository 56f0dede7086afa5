"""The Compare page: two trees under one step bar, and every method in one table."""

from functools import partial

import streamlit as st

from core.analysis.contest import Entrant
from core.drawing.compare_charts import folds_chart
from core.drawing.markup import table_html
from core.teaching.compare_text import change_note, score_table, verdict
from core.teaching.wording import count
from pages.shared.choose_axes import choose_axes
from pages.shared.choose_sides import LETTERS, choose_pair, choose_question, offer_changes
from pages.shared.compare_cursor import Bench, Bout, CompareCursor
from pages.shared.compare_scene import maps_scene, trees_scene
from pages.shared.components import chart_slot, look_ahead, show, show_step_bar
from pages.shared.league_view import show_league
from pages.shared.progress import progress_bar
from pages.shared.sides import Side
from pages.shared.study import Study
from pages.shared.text import say
from pages.shared.visitor import current_visitor

TREES, MAPS, SCORES, LEAGUE = VIEWS = ("Trees", "Disagreement", "Scores", "All methods")
Container = st.delta_generator.DeltaGenerator


@st.fragment
def render() -> None:
    if (study := current_visitor().grown) is None:
        return
    with st.container(key="compare_menu", horizontal=True, vertical_alignment="center"):
        view = st.segmented_control(
            "View",
            VIEWS,
            default=TREES,
            required=True,
            key="compare-view",
            label_visibility="collapsed",
            persist_state="session",
        )
        controls = st.container(horizontal=True, horizontal_alignment="right", gap="small")
    notes = st.container(key="notes")
    try:
        bench = _bench(study)
        with notes:
            say(bench.note, "caution")
        if view == LEAGUE:
            show_league(bench, controls)
        else:
            with controls:
                sides = choose_question(study)
            with st.container(key="compared"):
                _compare(bench, sides, str(view), notes)
    except ValueError as error:
        with notes:
            say(str(error), "problem")


def _bench(study: Study) -> Bench:
    bench: Bench | None = st.session_state.get("compare_bench")
    if bench is None or bench.grown is not study:
        st.session_state.compare_bench = bench = Bench(study)
    return bench


def _compare(bench: Bench, sides: list[Side], view: str, notes: Container) -> None:
    top = st.container(key="top", horizontal=True, vertical_alignment="center", gap="small")
    bar, sentence = top.container(), st.container()
    with top:
        pair = choose_pair(sides)
    titles = []
    for place, column in enumerate(st.columns(2, gap="small")):
        with (
            column,
            st.container(key=f"side_{place}", horizontal=True, vertical_alignment="center"),
        ):
            titles.append(st.container())
            offer_changes(bench.grown, sides, pair, place)
    with notes, progress_bar("Growing the trees on every fold") as progress:
        needed = range(len(sides)) if view == SCORES else pair
        entrants = {own: bench.entrant(sides[own], progress) for own in needed}
    names = {own: f"{LETTERS[own]}: {sides[own].title}" for own in needed}
    for title, own in zip(titles, pair, strict=True):
        with title:
            _title(bench, names[own], entrants[own])
    letters, both = "".join(LETTERS[own] for own in pair), [entrants[own] for own in pair]
    if view == SCORES:
        with sentence:
            say(verdict(letters, both, bench.training), "sentence")
        _scores(bench, {names[own]: entrants[own] for own in needed})
    else:
        _step_through(_cursor(bench, letters, both), view, bar, sentence)


def _title(bench: Bench, name: str, entrant: Entrant) -> None:
    size = f"{count(entrant.tree.n_leaves, 'leaf', 'leaves')}, depth {entrant.tree.max_depth}"
    say(name, "title")
    say("; ".join(filter(None, [size, change_note(entrant.variant, bench.training)])))


def _cursor(bench: Bench, letters: str, entrants: list[Entrant]) -> CompareCursor:
    """A new pair opens on the level where it first parts."""
    cursor: CompareCursor | None = st.session_state.get("compare_cursor")
    if cursor is None or (cursor.bout.letters, cursor.bout.entrants) != (letters, entrants):
        bout = Bout(bench, letters, entrants)
        level = bout.level_of(bout.first_parting) if bout.first_parting else bout.last
        st.session_state.compare_cursor = cursor = CompareCursor(bout, level)
    return cursor


def _step_through(cursor: CompareCursor, view: str, bar: Container, sentence: Container) -> None:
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
