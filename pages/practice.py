"""The Practice page: build a tree by hand, guess its splits, do exercises, or print them."""

import streamlit as st

from core.export.view import View
from pages.shared import build_view, exercise_view, guess_view, worksheet_view
from pages.shared.address import Widget, set_widgets, show_address, widgets_view
from pages.shared.visitor import current_visitor

# Each has `render`, `where` and `go_to`, as a page does, and is given the sidebar's study.
VIEWS = {
    "Build it yourself": build_view,
    "Guess the split": guess_view,
    "Exercises": exercise_view,
    "Worksheet": worksheet_view,
}
VIEW = Widget("practice-view", next(iter(VIEWS)), VIEWS)


def render() -> None:
    st.segmented_control(
        "Practice", VIEWS, required=True, label_visibility="collapsed", **VIEW.arguments
    )
    _practise()


@st.fragment
def _practise() -> None:
    if (study := current_visitor().grown) is not None:
        with st.container(key="practice"):
            VIEWS[st.session_state[VIEW.key]].render(study)
        show_address(where())


def where() -> View:
    """A tree built by hand is kept whichever view is open, so that a saved setup has it."""
    study = current_visitor().grown
    assert study is not None
    own = VIEWS[st.session_state[VIEW.key]].where(study)
    return widgets_view({"view": VIEW}) | build_view.splits_made(study) | dict(own)


def go_to(view: View) -> None:
    study = current_visitor().grown
    assert study is not None
    set_widgets({"view": VIEW}, view)
    build_view.make_splits(study, view)
    VIEWS[st.session_state[VIEW.key]].go_to(study, view)


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
