"""The Prune page's layout."""

from functools import partial

import streamlit as st

from core.explain.wording import leaves
from core.pruning.cost_complexity import CostComplexityPath

from ..components.boundary import choose_axes
from ..components.controls import bound, button, kept_place, menu, segments, tabs
from ..components.downloads import downloads
from ..components.hand_over import hand_over
from ..components.progress import progress_bar
from ..components.session import current_work
from ..components.slots import show
from ..components.stepper import Stepper, top_row
from ..components.text import heading, say
from .cursor import PruneCursor
from .options import choose_alpha, choose_recipe
from .scene import prune_map, prune_scene

OVERFITS = "moons"
FEW_LEAVES = 20
SET_ASIDE = "Your cuts belong to the tree that other settings gave, and return with it."
TAKERS = {"Step through it on Grow": "grow", "Predict with it": "predict"}


def render(cursor: PruneCursor) -> None:
    heading("How pruning keeps a tree from overfitting")
    with kept_place("offer"):
        _offer_more(cursor)
        say(SET_ASIDE * (cursor.method == "by_hand" and cursor.is_set_aside("cut")), "caution")
    top, sentence = top_row(), st.container()
    left, right = st.columns([57, 43], gap="small")
    with (panel := right.container(key="panel")):
        choose_recipe(cursor)
        with progress_bar("Working out every step"):
            path = cursor.work_out().path
    tab = cursor.tabs[cursor.open_tab]
    stepper = Stepper(cursor, partial(prune_scene, tab=tab))
    with top:
        stepper.show_bar()
        segments("Picture", bound(cursor, "picture"))
        hint = "Take this tree to another page."
        menu("Use it", TAKERS, partial(hand_over, cursor), help=hint)
        downloads(cursor.trial.result(cursor.step))
        stepper.show("scores")
    with sentence:
        stepper.show("sentence")
    with left:
        if cursor.picture == "Tree":
            stepper.show("tree_view", cursor.click_tree)
        elif axes := choose_axes(cursor):
            show("prune_map", prune_map(cursor, axes))
        stepper.show("key")
    with panel:
        stepper.show("errors", cursor.go_to)
        stepper.show("picks", cursor.go_to)
        with tabs(bound(cursor, "tab")._replace(value=cursor.open_tab), list(cursor.tabs)):
            if tab == "steps" and isinstance(path, CostComplexityPath) and len(path) > 1:
                choose_alpha(cursor, path)
            choose_node = partial(cursor.choose, "node")
            stepper.show(f"prune_{tab}", choose_node if tab == "nodes" else cursor.go_to)
    stepper.look_ahead()


def _offer_more(cursor: PruneCursor) -> None:
    """Pruning needs an overgrown tree, and rows to judge it by."""
    study, choices = cursor.study, cursor.source.choices
    is_stunted = choices.has_limits and study.tree.n_leaves < FEW_LEAVES
    if cursor.can_hold_out and not is_stunted:
        return
    with st.container(key="offer", horizontal=True, vertical_alignment="center"):
        if cursor.can_hold_out:
            say(f"The stopping rules hold this tree to {leaves(study.tree.n_leaves)}.")
        else:
            n_rows = study.training.n_rows + study.test.n_rows
            say(f"{n_rows} rows are too few to hold any out, so some methods are not offered.")
            open_better = partial(current_work().open_overgrown, OVERFITS)
            button("Open data that overfits", open_better, type="primary")
        if is_stunted:
            button("Lift the stopping rules", choices.lift_limits, type="primary")
