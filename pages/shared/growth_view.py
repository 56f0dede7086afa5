"""A tree's growth under the step bar, with the selected node beside it."""

from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from .components import look_ahead, show, show_step_bar
from .cursor import Cursor
from .grow_scene import grow_scene
from .node_panel import node_panel
from .study import Study


class Nooks(NamedTuple):
    """Where a page can add controls of its own."""

    by_the_bar: DeltaGenerator
    on_the_tree: DeltaGenerator
    by_the_node: DeltaGenerator


def show_growth(study: Study, cursor: Cursor, tab_key: str) -> Nooks:
    scene, stamp = grow_scene(study, cursor), (study.token, *cursor.place)
    with st.container(key="top", horizontal=True, vertical_alignment="center", gap="small"):
        show_step_bar("step_bar", scene["step_bar"], cursor.move)
        by_the_bar = st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        )
        show("scores", scene["scores"], stamp=stamp, width="content")
    show("sentence", scene["sentence"], stamp=stamp)
    left, right = st.columns([57, 43], gap="small")
    with left, st.container(key="framed"):
        show("tree_view", scene["tree_view"], cursor.click_tree, stamp)
        show("key", scene["key"], stamp=stamp)
        on_the_tree = st.container(key="corner", width="content")
    with right, st.container(key="panel"):
        show("about", scene["about"], stamp=stamp)
        by_the_node = st.empty()  # held even when unused, so that the tabs are not rebuilt
        node_panel(study, cursor, tab_key)
    has_next = cursor.step.number < cursor.step.last
    look_ahead(grow_scene(study, cursor.ahead()) if has_next else {}, scene)
    return Nooks(by_the_bar, on_the_tree, by_the_node)
