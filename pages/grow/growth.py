"""A tree's growth under the step bar, with the selected node beside it."""

from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..components.stepper import Stepper, top_row
from .cursor import GrowCursor
from .panel import node_panel
from .scene import grow_scene


class Containers(NamedTuple):
    """Where a page can add controls of its own."""

    by_the_bar: DeltaGenerator
    on_the_tree: DeltaGenerator
    by_the_node: DeltaGenerator


def show_growth(cursor: GrowCursor) -> Containers:
    stepper = Stepper(cursor, grow_scene)
    with top_row():
        stepper.show_bar()
        by_the_bar = st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        )
        stepper.show("scores")
    stepper.show("sentence")
    left, right = st.columns([57, 43], gap="small")
    with left, st.container(key="framed"):
        stepper.show("tree_view", cursor.click_tree)
        stepper.show("key")
        on_the_tree = st.container(key="corner", width="content")
    with right, st.container(key="panel"):
        stepper.show("about")
        by_the_node = st.empty()  # held even when unused, so that the tabs are not rebuilt
        node_panel(cursor)
    stepper.look_ahead()
    return Containers(by_the_bar, on_the_tree, by_the_node)
