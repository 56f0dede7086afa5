"""The Grow page: step through the induction."""

import streamlit as st

from core.analysis.scores import score
from core.drawing.folding import window_on
from core.drawing.markup import key_html, scores_html
from core.drawing.tree_graph import cards
from core.teaching.node_text import node_title
from core.teaching.why_split import node_sentence, step_sentence
from core.teaching.why_stopped import alpha_that_splits
from pages.shared.choose_settings import LEAST_ALPHA, setting_key
from pages.shared.components import step_bar, tree_view
from pages.shared.node_panel import TABS
from pages.shared.study import Study
from pages.shared.text import say
from pages.shared.visitor import Cursor, current_visitor


@st.fragment
def render() -> None:
    visitor = current_visitor()
    study, cursor = visitor.study, visitor.cursor
    if study is None or cursor is None:
        return
    _steps(study, cursor)
    say(step_sentence(cursor.step, study.candidates), "sentence")
    left, right = st.columns([57, 43], gap="small")
    with left:
        _tree(study, cursor)
    with right, st.container(key="panel"):
        _panel(study, cursor)


def _steps(study: Study, cursor: Cursor) -> None:
    step = cursor.step
    with st.container(key="top", horizontal=True, vertical_alignment="center", gap="small"):
        label = f"{'Level' if step.pace == 'level' else 'Split'} {step.number:,} of {step.last:,}"
        step_bar(f"{study.token}-{step.pace}", step.number, step.last, label, cursor.go_to)
        st.segmented_control(
            "Step",
            ["level", "node"],
            default="level",
            required=True,
            format_func="by {}".format,
            key="pace",
            on_change=lambda: cursor.set_pace(st.session_state.pace),
            label_visibility="collapsed",
            persist_state="session",
        )
        scored = [
            (data.n_rows, score(step.view, data))
            for data in (study.tree.data, study.test)
            if data.n_rows
        ]
        st.html(scores_html(study.tree.data.is_regression, scored), width="content")


def _tree(study: Study, cursor: Cursor) -> None:
    step = cursor.step
    window = window_on(step.view, step.tree, cursor.node)
    shown = cards(step, window, cursor.node)
    tree_view(study.token, study.picture(window), shown, cursor.node, cursor.choose_node)
    st.html(key_html(step.view))


def _panel(study: Study, cursor: Cursor) -> None:
    found = study.candidates(cursor.node)
    say(node_title(study.tree, cursor.node), "title")
    with st.container():
        say(node_sentence(cursor.step, found), "why")
        alpha = alpha_that_splits(found)
        if alpha and st.button(f"Set alpha to {alpha:g}", on_click=_set_alpha, args=[study, alpha]):
            st.rerun()
    tabs = st.tabs(list(TABS), key="tab", on_change="rerun")
    for tab, show in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(study, cursor)


def _set_alpha(study: Study, alpha: float) -> None:
    st.session_state[setting_key(study.selection.source, "alpha_split")] = max(alpha, LEAST_ALPHA)


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
