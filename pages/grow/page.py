"""The Grow page's layout: a tree's growth under the step bar, with the selected node beside it."""

from functools import partial

import streamlit as st

from core.explain.growth.advice import Advice, advice_for
from core.export.figures.slide_shows import growth_slides

from ..components.controls import bound, button, kept_place, popover, radio, toggle
from ..components.downloads import same_in_code_offer
from ..components.hand_over import show_origin
from ..components.offers import slides_offer
from ..components.slots import offer, show
from ..components.stepper import Stepper, top_row
from ..components.text import heading
from .cursor import GrowCursor
from .give_away import name_give_aways
from .panel import node_panel
from .scene import page_scene, topic
from .suggestions import follow_suggestion

PACES = {"level": "Level by level", "node": "Node by node", "line": "Line by line"}
PACE = "Line by line steps through the method's pseudocode at each node."
GUESS = "A node's scores stay hidden until you have picked the feature that you think will win."


def render(cursor: GrowCursor) -> None:
    beside_heading = heading("How a decision tree is built")
    show_origin(cursor)
    name_give_aways(cursor)
    stepper = Stepper(cursor, page_scene)
    with beside_heading:
        show("suggestions", stepper.scene["suggestions"], follow_suggestion, "content")
    with top_row():
        stepper.show_bar()
        _choose_pace(cursor)
        stepper.show("scores")
    stepper.show("sentence", lambda _: cursor.choose("split", None))
    left, right = st.columns([57, 43], gap="small")
    with left:
        stepper.show("tree_view", cursor.click_tree)
        _offer_downloads(cursor)
        with kept_place("trial"):
            if "trial_boundary" in stepper.scene:
                stepper.show("trial_boundary")
        stepper.show("key")
    with right, st.container(key="panel"):
        stepper.show("about")
        with kept_place("advice"):
            _offer_advice(cursor)
        node_panel(cursor, stepper.scene)
    stepper.look_ahead()


def _offer_downloads(cursor: GrowCursor) -> None:
    growth, study = cursor.growth, cursor.study
    if growth.number > 0 or growth.last == 0:  # an unsplit root is no tree to grow again
        offer(same_in_code_offer(growth.subtree, cursor))
    slides = partial(growth_slides, growth, study.candidates, topic(cursor))
    title = f"Growth, {PACES[growth.pace].lower()}"
    offer(slides_offer(title, growth.last + 1, "the first {} and the last", slides))


def _choose_pace(cursor: GrowCursor) -> None:
    if not (menu := popover(PACES[cursor.pace], "pace")):
        return
    with menu:
        radio("Pace", bound(cursor, "pace")._replace(on_change=cursor.set_pace), PACES, help=PACE)
        toggle("Guess first", bound(cursor, "guess"), help=GUESS)


def _offer_advice(cursor: GrowCursor) -> None:
    study, node = cursor.study, cursor.node
    if study.origin or cursor.growth.is_open[node]:
        return
    advice: Advice | None = study.memo("advice", node, lambda: advice_for(cursor.found), most=8)
    if advice:
        button(advice.label, partial(cursor.follow, advice), "advice", help=advice.sentence)
