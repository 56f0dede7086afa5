"""A multiway tree's two-way form, in a window over the page."""

from typing import Any

import numpy as np
import streamlit as st

from core.analysis.two_way import is_multiway, two_way
from core.drawing.tree_graph import node_card
from core.export.pictures import finished
from core.induction.tree import ROOT, Tree
from core.teaching.steps import Step
from core.teaching.wording import count

from .components import show
from .cursor import Cursor
from .study import Study
from .text import say
from .tree_picture import tree_picture

TITLE = "Two-way form"
MEANING = "The same tree with only yes-or-no questions. Every row gets the same answer."


def offer_two_way(study: Study, step: Step) -> None:
    """A button, for a step that has a split of three or more branches."""
    if is_multiway(step.view) and st.button(TITLE, help=MEANING, key="open_two_way"):
        binary, original = two_way(step.view)
        still_open = {
            str(node): node_card(step.tree, original[node], is_open=True)._asdict()
            for node in np.flatnonzero(step.is_open[original])
        }
        _window(study.with_tree(binary, ""), Cursor(finished(binary), ROOT), step.view, still_open)


@st.dialog(TITLE, width="large")
def _window(study: Study, cursor: Cursor, multiway: Tree, still_open: dict[str, Any]) -> None:
    say(
        f"{MEANING} It has {count(len(study.tree.inner), 'question')} in place of "
        f"{len(multiway.inner):,}, and {count(study.tree.max_depth, 'level')} in place of "
        f"{multiway.max_depth:,}.",
        "pick",
    )
    slot = tree_picture(study, cursor.step, cursor.node, cursor.unfolded)
    slot.data["cards"] = {n: still_open.get(n, card) for n, card in slot.data["cards"].items()}
    show("two_way_tree", slot, cursor.click_tree)
