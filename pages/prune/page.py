"""The Prune page's layout."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.explain.pruning.notice import notices
from core.explain.wording import count, leaves
from core.export.figures.slide_shows import pruning_slides
from core.export.link import Link
from core.pruning.cost_complexity import CostComplexityPath

from ..components.boundary import choose_axes
from ..components.controls import bound, button, kept_place, menu, tabs
from ..components.downloads import same_in_code_offer
from ..components.hand_over import hand_over
from ..components.offers import slides_offer
from ..components.progress import progress_bar
from ..components.session import current_work
from ..components.slots import offer
from ..components.stepper import Stepper, top_row
from ..components.text import heading, say
from ..state.links import open_link
from .cursor import ALPHA_TAB, BOUNDARY_TAB, PruneCursor
from .options import choose_alpha, choose_recipe
from .scene import BOUNDARY, prune_scene

SET_ASIDE = "You pruned the tree that other settings gave. That work returns with those settings."
TAKERS = {"Step through it on Grow": "grow", "Predict with it": "predict"}
TITLES = {"Working": "Calculation", ALPHA_TAB: "α and cp", "Before and after": "Summary"}


def render(cursor: PruneCursor) -> None:
    with heading("How pruning keeps a tree from overfitting"):
        options = choose_recipe(cursor)
    with kept_place("offer"):
        with progress_bar("Working out every step"):
            cursor.work_out()
        _offer_more(cursor)
        say(SET_ASIDE * (cursor.method == "by_hand" and cursor.is_set_aside("cut")), "caution")
    if options:
        with options:
            choose_axes(cursor)
    tab = cursor.tabs.get(cursor.open_tab, BOUNDARY)
    stepper = Stepper(cursor, partial(prune_scene, tab=tab))
    with top_row():
        stepper.show_bar()
        stepper.show("scores")
        hint = "Take the tree on show to another page."
        menu("Use this tree", TAKERS, partial(hand_over, cursor), help=hint)
    stepper.show("sentence")
    left, right = st.container(key="pruning").columns([55, 45], gap="small")
    with left:
        stepper.show("tree_view", cursor.click_tree)
        stepper.show("key")
        _offer_downloads(cursor)
    with right.container(key="panel"):
        stepper.show("errors", cursor.go_to)
        stepper.show("picks", cursor.go_to)
        _tabs(cursor, stepper, tab)
    stepper.look_ahead()


def _offer_downloads(cursor: PruneCursor) -> None:
    trial = cursor.trial
    slides, kept = partial(pruning_slides, trial), "the first and the last {}"
    offer(same_in_code_offer(trial.result(cursor.step), cursor))
    offer(slides_offer("Pruning", trial.last + 1, kept, slides))


def _tabs(cursor: PruneCursor, stepper: Stepper, tab: str) -> None:
    path, axes = cursor.trial.path, cursor.axes
    is_curve = cursor.trial.is_regression and axes is not None and axes[1] is None
    titles = {BOUNDARY_TAB: "Fitted curve" if is_curve else "Decision boundary"}
    titles |= {key: TITLES.get(key, key) for key in cursor.tabs}
    with tabs(bound(cursor, "tab")._replace(value=cursor.open_tab), titles):
        if tab == "steps" and isinstance(path, CostComplexityPath) and len(path) > 1:
            choose_alpha(cursor, path)
        on_click = partial(cursor.choose, "node") if tab == "nodes" else cursor.go_to
        stepper.show(f"prune_{tab}", None if tab == BOUNDARY else on_click)


def _offer_more(cursor: PruneCursor) -> None:
    """Pruning needs an overgrown tree, and rows to judge it by."""
    study = cursor.study
    if not (cursor.can_hold_out or study.selection.validation):
        rows = count(study.training.n_rows + study.test.n_rows, "row")
        with _offer(f"With only {rows}, none can be held out to show whether pruning helps."):
            example = Link.read(f"{cursor.page}?{cursor.opening}")
            open_example = partial(open_link, current_work(), example)
            button("Open data that overfits", open_example, type="primary")
            _offer_to_lift(cursor, "secondary")
    elif cursor.is_stunted:
        size = leaves(cursor.trial.path.whole.n_leaves)
        with _offer(
            f"The stopping rules hold this tree to {size}. Pruning starts from a full tree."
        ):
            _offer_to_lift(cursor, "primary")
    for place, notice in enumerate(notices(cursor.trial, study.tree)):
        with st.container(key=f"notice_{place}"):
            say(notice, "caution")


def _offer(reason: str) -> DeltaGenerator:
    with (row := st.container(key="better_start", horizontal=True, vertical_alignment="center")):
        say(reason, "pick")
    return row


def _offer_to_lift(cursor: PruneCursor, style: str) -> None:
    if cursor.is_stunted:
        button("Lift the stopping rules", cursor.source.choices.lift_limits, type=style)
