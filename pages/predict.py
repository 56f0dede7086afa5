"""The Predict page: follow a row down the finished tree, and put the tree to use."""

import streamlit as st

from core.analysis.two_way import is_multiway
from core.drawing.markup import key_html
from pages.shared.address import show_address
from pages.shared.components import look_ahead, show, show_step_bar, text_slot
from pages.shared.downloads import downloads
from pages.shared.new_rows import new_rows_tab
from pages.shared.predict_panel import array_tab, importance_tab, rules_tab, scores_tab
from pages.shared.predict_place import TAB_NAMES, WIDGETS, go_to, where
from pages.shared.predict_scene import predict_scene
from pages.shared.row_form import row_tab
from pages.shared.two_way_view import MEANING, TITLE
from pages.shared.visitor import current_visitor
from pages.shared.walk import current_walk

__all__ = ["go_to", "render", "where"]

_FILLS = (row_tab, new_rows_tab, scores_tab, importance_tab, rules_tab, array_tab)
TABS = dict(zip(TAB_NAMES, _FILLS, strict=True))


@st.fragment
def render() -> None:
    if current_visitor().study is None:
        return
    walk = current_walk()
    walk.show_two_way(st.session_state.get(WIDGETS["two_way"].key, False))
    scene, stamp = predict_scene(walk, walk.number), (walk.shown.token, walk.serial, walk.number)
    with st.container(key="walk_top", horizontal=True, vertical_alignment="center", gap="small"):
        show_step_bar("walk_bar", scene["walk_bar"], walk.move)
        if is_multiway(walk.study.tree):
            st.toggle(TITLE, help=MEANING, **WIDGETS["two_way"].arguments)
        downloads(walk.shown.tree)
    show("walk_sentence", scene["walk_sentence"], stamp=stamp)
    left, right = st.columns(2, gap="small")
    with left:
        show("walk_tree", scene["walk_tree"], walk.click_tree, stamp)
        show("walk_key", text_slot(key_html(walk.shown.tree)))
    with right, st.container(key="panel"):
        tabs = st.tabs(list(TABS), key=WIDGETS["tab"].key, on_change="rerun")
        for tab, fill in zip(tabs, TABS.values(), strict=True):
            if tab.open:
                with tab:
                    fill(walk)
    has_next = walk.number < len(walk.turns)
    look_ahead(predict_scene(walk, walk.number + 1) if has_next else {}, scene)
    show_address(where())


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
