"""The Practice page's game: pick the winning feature at each node, then see the scores."""

import streamlit as st

from core.export.view import View
from core.teaching.steps import Step

from .address import Widget, set_widgets, widgets_view
from .cursor import Cursor
from .grow_place import cursor_view, move_cursor
from .growth_view import show_growth
from .node_panel import TABS
from .study import Study

TAB = Widget("guess-tab", next(iter(TABS)), TABS)


def render(study: Study) -> None:
    show_growth(study, _cursor(study), TAB.key)


def where(study: Study) -> View:
    return widgets_view({"tab": TAB}) | cursor_view(_cursor(study))


def go_to(study: Study, view: View) -> None:
    set_widgets({"tab": TAB}, view)
    move_cursor(_cursor(study), study, view | {"pace": "node", "guess": True})


def _cursor(study: Study) -> Cursor:
    cursor: Cursor | None = st.session_state.get("guess_cursor")
    if cursor is None or cursor.step.tree is not study.tree:
        step = Step(study.tree, "node", 0)
        cursor = st.session_state.guess_cursor = Cursor(step, step.focus, is_guessing=True)
    return cursor
