"""The Grow page: step through the induction."""

import streamlit as st

from core.teaching.why_stopped import alpha_that_splits
from pages.shared.address import show_address
from pages.shared.choose_settings import LEAST_ALPHA, setting_key
from pages.shared.components import look_ahead, show, show_step_bar
from pages.shared.cursor import Cursor
from pages.shared.grow_place import WIDGETS, go_to, where
from pages.shared.grow_scene import grow_scene
from pages.shared.node_panel import TABS
from pages.shared.study import Study
from pages.shared.visitor import current_visitor

__all__ = ["go_to", "render", "where"]


@st.fragment
def render() -> None:
    visitor = current_visitor()
    study, cursor = visitor.study, visitor.cursor
    if study is None or cursor is None:
        return
    scene, stamp = grow_scene(study, cursor), (study.token, *cursor.place)
    with st.container(key="top", horizontal=True, vertical_alignment="center", gap="small"):
        show_step_bar("step_bar", scene["step_bar"], cursor.move)
        _choose_pace(cursor)
        show("scores", scene["scores"], stamp=stamp, width="content")
    show("sentence", scene["sentence"], stamp=stamp)
    left, right = st.columns([57, 43], gap="small")
    with left:
        show("tree_view", scene["tree_view"], cursor.click_tree, stamp)
        show("key", scene["key"], stamp=stamp)
    with right, st.container(key="panel"):
        show("about", scene["about"], stamp=stamp)
        _offer_alpha(study, cursor)
        for tab, fill in zip(
            st.tabs(list(TABS), key="tab", on_change="rerun"), TABS.values(), strict=True
        ):
            if tab.open:
                with tab:
                    fill(study, cursor)
    has_next = cursor.step.number < cursor.step.last
    look_ahead(grow_scene(study, cursor.ahead()) if has_next else {}, scene)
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
    place = st.empty()  # held even when unused, so that the tabs under it are not rebuilt
    alpha = alpha_that_splits(study.candidates(cursor.node))
    key = setting_key(study.selection.source, "alpha_split")
    if alpha and place.button(f"Set alpha to {alpha:g}", on_click=_set_alpha, args=[key, alpha]):
        st.rerun()


def _set_alpha(key: str, alpha: float) -> None:
    st.session_state[key] = max(alpha, LEAST_ALPHA)


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
