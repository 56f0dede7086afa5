"""The Forest page's layout."""

from functools import partial

import streamlit as st

from core.drawing.ensemble_charts import bias_variance_chart
from core.drawing.markup import paragraph
from core.ensembles.bias_variance import bias_and_variance
from core.explain.ensembles.forest_text import BIAS_TERMS, bias_variance_sentence

from ..components.boundary import choose_axes
from ..components.controls import bound, button, number, segments, slider, tabs
from ..components.hand_over import hand_over
from ..components.progress import progress_bar
from ..components.session import current_work
from ..components.slots import chart_slot, show
from ..components.stepper import Stepper, top_row
from ..components.text import heading, say
from .cursor import BIAS, ERRORS, VOTES, ForestCursor
from .ensembles import BOOSTING, FOREST
from .scene import forest_scene

OVERFITS, KNOWN_CURVE = "moons", "sine"
DRAWN = "Usual: the square root of their number for classes, a third for a numeric target."
DEPTH = "Boosting uses this in place of the sidebar's stopping rules."
RATE = "Each tree's say is multiplied by this."
LIFT = "The trees obey the sidebar's stopping rules. A forest's trees usually have none."
OPEN = "Step through the growth of the tree on show. Not for a tree that predicts residuals."


def render(cursor: ForestCursor) -> None:
    heading("How many trees do better than one")
    with st.container(key="forest_menu", horizontal=True, vertical_alignment="center", gap="small"):
        _choose_ensemble(cursor)
        buttons = st.container(horizontal=True, horizontal_alignment="right", gap="small")
    with st.container(key="notes"):
        with progress_bar("Growing the trees"):
            grown = cursor.work_out()
        say(grown.note, "caution")
        _offer_better_data(cursor)
    with buttons:
        if cursor.source.choices.has_limits and cursor.ensemble != BOOSTING:
            button("Lift the limits", cursor.source.choices.lift_limits, help=LIFT)
        open_it = partial(hand_over, cursor, "grow")
        button("Open on Grow", open_it, disabled=not cursor.can_hand_over, help=OPEN)
    with st.container(key="boosted" if cursor.ensemble == BOOSTING else "bagged"):
        _step_through(cursor)


def _choose_ensemble(cursor: ForestCursor) -> None:
    segments("Ensemble", bound(cursor, "ensemble"))
    with st.popover("Options"):
        slider("Trees", bound(cursor, "trees"))
        if cursor.ensemble == FOREST:
            number("Features drawn at each node", bound(cursor, "drawn"), help=DRAWN)
        if cursor.ensemble == BOOSTING:
            slider("Depth of each tree", bound(cursor, "depth"), help=DEPTH)
            slider("Learning rate", bound(cursor, "rate"), help=RATE)
        choose_axes(cursor)


def _offer_better_data(cursor: ForestCursor) -> None:
    if cursor.study.test.n_rows == 0:
        with st.container(key="offer", horizontal=True, vertical_alignment="center"):
            say("With no test rows, this table cannot show what many trees gain.", "caution")
            open_better = partial(current_work().open_overgrown, OVERFITS)
            button("Open data that overfits", open_better, type="primary")


def _step_through(cursor: ForestCursor) -> None:
    stepper = Stepper(cursor, partial(forest_scene, tab=cursor.tab))
    with top_row():
        stepper.show_bar()
        stepper.show("scores")
    stepper.show("sentence")
    left, right = st.columns([52, 48], gap="small")
    with left:
        if cursor.tab == BIAS and _has_known_curve(cursor):
            _bias_and_variance(cursor)
        else:
            stepper.show("forest_input")
            stepper.show("tree_view", cursor.click_tree)
            stepper.show("about")
    with right:
        stepper.show("forest_map", cursor.choose_point)
        with st.container(key="forest_tabs"), tabs(bound(cursor, "tab")):
            _fill_tab(cursor, stepper)
    stepper.look_ahead()


def _fill_tab(cursor: ForestCursor, stepper: Stepper) -> None:
    if cursor.tab == BIAS and _has_known_curve(cursor):
        say(BIAS_TERMS, "why")
    elif cursor.tab == BIAS:
        say("To tell bias from variance one must know the true curve, so it takes generated data.")
        button("Open the noisy sine", partial(current_work().open_overgrown, KNOWN_CURVE))
    elif cursor.tab == VOTES:
        with st.container(key="forest_row"):
            number("Row", bound(cursor, "row")._replace(on_change=cursor.choose_row))
        stepper.show("forest_votes", cursor.go_to)
    elif cursor.tab == ERRORS:
        stepper.show("forest_errors", cursor.go_to)
    else:
        stepper.show("forest_roots")


def _has_known_curve(cursor: ForestCursor) -> bool:
    source = cursor.source
    return source.name == KNOWN_CURVE and cursor.study.selection.target == source.stated_target


def _bias_and_variance(cursor: ForestCursor) -> None:
    study, noise = cursor.study, cursor.source.choices["noise"]
    table = KNOWN_CURVE, study.selection.target, study.training.n_rows, noise, study.settings.seed
    with progress_bar("Growing trees on fresh tables"):
        parts = study.memo("bias and variance", None, lambda: bias_and_variance(*table))
    note = paragraph(bias_variance_sentence(parts), "pick")
    show("forest_bias", chart_slot(study.token, bias_variance_chart(parts), note))
