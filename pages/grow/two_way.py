"""A multiway tree's binary form, in a window over the page."""

from typing import Any

import numpy as np
import streamlit as st

from core.analysis.two_way import is_multiway, two_way
from core.drawing.cards import node_card
from core.explain.growth.steps import Step
from core.explain.wording import count
from core.export.pictures import finished
from core.induction.tree import ROOT, Tree

from ..components.slots import show
from ..components.text import say
from ..components.tree_picture import tree_picture
from ..state.study import Study

TITLE = "Binary form"
MEANING = "This is the same tree with only yes-or-no questions. Every row gets the same answer."


def offer_two_way(study: Study, step: Step) -> None:
    """A button, for a step that has a split of three or more branches."""
    if is_multiway(step.subtree) and st.button(TITLE, help=MEANING, key="open_two_way"):
        binary, original = two_way(step.subtree)
        still_open = {
            str(node): node_card(step.tree, original[node], is_open=True)._asdict()
            for node in np.flatnonzero(step.is_open[original])
        }
        looking = {"node": ROOT, "unfolded": False}  # it lasts as long as the window
        _window(study.with_tree(binary, step.number), step.subtree, still_open, looking)


@st.dialog(TITLE, width="large")
def _window(
    study: Study, multiway: Tree, still_open: dict[str, Any], looking: dict[str, Any]
) -> None:
    say(
        f"{MEANING} It has {count(len(study.tree.inner), 'question')} in place of "
        f"{len(multiway.inner):,}, and {count(study.tree.max_depth, 'level')} in place of "
        f"{multiway.max_depth:,}.",
        "pick",
    )
    slot = tree_picture(study, finished(study.tree), **looking)
    slot.data["cards"] = {n: still_open.get(n, card) for n, card in slot.data["cards"].items()}

    def click(it: int | str) -> None:
        looking.update({"unfolded": it == "Unfold"} if isinstance(it, str) else {"node": it})

    show("two_way_tree", slot, click)
