"""The Practice page's marked exercises."""

import streamlit as st

from core import Tree
from core.drawing.folding import window_on
from core.drawing.markup import table_html, working_html
from core.drawing.tree_graph import numbered_cards, tree_graph
from core.drawing.tree_svg import tree_svg
from core.export.pictures import finished
from core.export.view import Between, View
from core.induction.criteria import CRITERIA as ALL_CRITERIA
from core.induction.tree import ROOT
from core.teaching.exercises import CRITERIA, KINDS, make_exercise

from .address import Widget, set_widgets, widgets_view
from .answering import ask
from .components import show, tree_slot
from .study import Study
from .text import say

SEEDS = Between(1, 10**6)
MEASURE = Widget("exercise-criterion", CRITERIA[0], CRITERIA)
WIDGETS = {
    "kind": Widget("exercise-kind", next(iter(KINDS)), KINDS),
    "measure": MEASURE,
    "variant": Widget("exercise-seed", 1, SEEDS),
}


def render(study: Study) -> None:
    with st.sidebar.container(key="contents"):
        kind = st.radio(
            "Exercise",
            KINDS,
            format_func=lambda name: KINDS[name].title,
            **WIDGETS["kind"].arguments,
        )
        criterion = choose_measure()
        seed = st.number_input("Variant", SEEDS.least, SEEDS.most, **WIDGETS["variant"].arguments)
        solved: set[str] = st.session_state.setdefault("solved", set())
        progress = st.empty()
    exercise, key = make_exercise(kind, criterion, int(seed)), f"{kind}-{criterion}-{seed}"
    left, right = st.container(key="exercise").columns(2, gap="medium")
    with left:
        say(f"{KINDS[kind].title}, variant {seed}", "heading")
        say(exercise.prompt, "prose")
        if exercise.table:
            st.html(table_html(exercise.table))
        _picture("given_tree", exercise.tree, key)
    with right:
        marks = [m for at, own in enumerate(exercise.questions) for m in ask(own, f"{key}-{at}")]
        if is_solved := all(mark and mark.is_right for mark in marks):
            solved.add(key)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Another", type="primary" if is_solved else "secondary", on_click=_another)
            is_wrong = any(mark and mark.is_right is False for mark in marks)
            label = "See where it goes wrong" if is_wrong else "Show the worked solution"
            if not st.session_state.get(f"open-{key}"):
                st.button(label, on_click=st.session_state.update, args=[{f"open-{key}": True}])
        if st.session_state.get(f"open-{key}"):
            st.html(working_html(exercise.solution))
            _picture("solved_tree", exercise.solved, key)
    with progress:
        say(f"Solved so far: {len(solved)}." * bool(solved))


def where(study: Study) -> View:
    return widgets_view(WIDGETS)


def go_to(study: Study, view: View) -> None:
    set_widgets(WIDGETS, view)


def choose_measure() -> str:
    chosen = st.segmented_control(
        "Impurity",
        CRITERIA,
        required=True,
        format_func=lambda name: ALL_CRITERIA[name].title,
        **MEASURE.arguments,
    )
    return str(chosen)


def _another() -> None:
    key = WIDGETS["variant"].key
    st.session_state[key] = st.session_state[key] % SEEDS.most + 1


def _picture(key: str, tree: Tree | None, token: str) -> None:
    if tree is not None:
        window = window_on(tree, tree, ROOT)
        shown = numbered_cards(finished(tree), window)
        show(key, tree_slot(token, tree_svg(tree_graph(tree, window)), shown, ROOT, False, False))
