"""A multiway tree's two-way form, in a window over the page."""

import secrets

import streamlit as st

from core.analysis.two_way import is_multiway, two_way
from core.drawing.folding import LEGIBLE, UNFOLDED, needs_folding, window_on
from core.drawing.tree_graph import Card, cards, node_card, tree_graph
from core.drawing.tree_svg import tree_svg
from core.export.pictures import finished
from core.induction.tree import ROOT
from core.teaching.steps import Step
from core.teaching.wording import count

from .components import show, tree_slot
from .cursor import Cursor
from .text import say

TITLE = "Two-way form"
MEANING = "The same tree with only yes-or-no questions. Every row gets the same answer."


def offer_two_way(step: Step) -> None:
    """A button, for a step that has a split of three or more branches."""
    place = st.empty()  # held even when unused, so that what follows it is not rebuilt
    if is_multiway(step.view) and place.button(TITLE, help=MEANING, key="open_two_way"):
        binary, original = two_way(step.view)
        waiting = {
            n: node_card(step.tree, own, True)
            for n, own in enumerate(original)
            if step.is_open[own]
        }
        _window(step, Cursor(finished(binary), ROOT), waiting, secrets.token_hex(4))


@st.dialog(TITLE, width="large")
def _window(step: Step, cursor: Cursor, waiting: dict[int, Card], token: str) -> None:
    tree, node = cursor.step.tree, cursor.node
    say(
        f"{MEANING} It has {count(len(tree.inner), 'question')} in place of "
        f"{len(step.view.inner):,}, and {count(tree.max_depth, 'level')} in place of "
        f"{step.view.max_depth:,}.",
        "pick",
    )
    window = window_on(tree, tree, node, UNFOLDED if cursor.unfolded else LEGIBLE)
    shown = {n: waiting.get(n, card) for n, card in cards(cursor.step, window, node).items()}
    svg = tree_svg(tree_graph(tree, window))
    slot = tree_slot(token, svg, shown, node, cursor.unfolded, needs_folding(tree))
    show("two_way_tree", slot, cursor.click_tree)
