"""The Grow page: step through the induction."""

import streamlit as st

from core.teaching.why_stopped import alpha_that_splits
from pages.shared.address import show_address
from pages.shared.choose_settings import LEAST_ALPHA, setting_key
from pages.shared.cursor import Cursor
from pages.shared.downloads import downloads
from pages.shared.grow_place import WIDGETS, go_to, where
from pages.shared.growth_view import show_growth
from pages.shared.study import Study
from pages.shared.two_way_view import offer_two_way
from pages.shared.visitor import current_visitor

__all__ = ["go_to", "render", "where"]


@st.fragment
def render() -> None:
    visitor = current_visitor()
    study, cursor = visitor.study, visitor.cursor
    if study is None or cursor is None:
        return
    cursor.is_guessing = st.session_state.get(WIDGETS["guess"].key, False)
    nooks = show_growth(study, cursor, WIDGETS["tab"].key)
    with nooks.by_the_bar:
        _choose_pace(cursor)
        downloads(cursor.step)
    with nooks.on_the_tree:
        st.toggle("Guess first", **WIDGETS["guess"].arguments)
        offer_two_way(study, cursor.step)
    with nooks.by_the_node:
        _offer_alpha(study, cursor)
    show_address(where())


def _choose_pace(cursor: Cursor) -> None:
    st.segmented_control(
        "Step",
        ["level", "node"],
        required=True,
        format_func="by {}".format,
        on_change=lambda: cursor.set_pace(st.session_state.pace),
        label_visibility="collapsed",
        **WIDGETS["pace"].arguments,
    )


def _offer_alpha(study: Study, cursor: Cursor) -> None:
    alpha = alpha_that_splits(study.candidates(cursor.node))
    key = setting_key(study.selection.source, "alpha_split")
    if alpha and st.button(f"Set alpha to {alpha:g}", on_click=_set_alpha, args=[key, alpha]):
        st.rerun()


def _set_alpha(key: str, alpha: float) -> None:
    st.session_state[key] = max(alpha, LEAST_ALPHA)


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
