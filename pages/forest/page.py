"""The Forest page's layout."""

from functools import partial

import streamlit as st

from core.drawing.ensemble_charts import bias_variance_chart
from core.drawing.markup import paragraph
from core.ensembles.bias_variance import bias_and_variance
from core.explain.ensembles.features_drawn_text import DRAWN_TERMS
from core.explain.ensembles.forest_text import BIAS_TERMS, bias_variance_sentence
from core.explain.ensembles.importance_text import importance_terms
from core.export.figures.chart_tables import bias_variance_table
from core.export.link import Link

from ..components.boundary import choose_axes
from ..components.controls import bound, button, number, popover, segments, slider, tabs, toggle
from ..components.hand_over import hand_over
from ..components.offers import Chart
from ..components.progress import progress_bar
from ..components.session import current_work
from ..components.slots import chart_slot, show
from ..components.stepper import Stepper, top_row
from ..components.text import heading, say
from ..state.links import open_link
from .cursor import BIAS, DRAWN, ERRORS, IMPORTANCE, ROOTS, VOTES, ForestCursor
from .ensembles import BOOSTING, FOREST, INSTABILITY
from .features import show_features_drawn, show_importance
from .scene import forest_scene

KNOWN_CURVE = "sine"
TITLES = {ROOTS: "Root splits"}
HELP = {
    "trees": "scikit-learn: `n_estimators`.",
    "drawn": "Each node chooses among this many features, drawn at random. The usual number is the "
    "square root of all for classes, and a third for regression. scikit-learn: `max_features`.",
    "limits": "A forest's trees usually grow in full, because their vote evens out their errors.",
    "depth": "Boosting uses this in place of the sidebar's stopping rules. "
    "scikit-learn: `max_depth`.",
    "rate": "Each tree's vote weight is multiplied by this. scikit-learn: `learning_rate`.",
    "open": "Step through the growth of the tree on show.",
}


def render(cursor: ForestCursor) -> None:
    with heading("How trees work together"):
        segments("Ensemble", bound(cursor, "ensemble"))
        if options := popover("Options", "forest-options"):
            with options:
                _options(cursor)
    with st.container(key="notes"):
        with progress_bar("Growing the trees"):
            grown = cursor.work_out()
        say(grown.note, "caution")
        _offer_better_data(cursor)
    with st.container(key="boosted" if cursor.ensemble == BOOSTING else "bagged"):
        _step_through(cursor)


def _options(cursor: ForestCursor) -> None:
    slider("Trees", bound(cursor, "trees"), help=HELP["trees"])
    if cursor.ensemble == FOREST:
        number("Maximum features per node", bound(cursor, "drawn"), help=HELP["drawn"])
    if cursor.ensemble == BOOSTING:
        slider("Maximum depth of each tree", bound(cursor, "depth"), help=HELP["depth"])
        slider("Learning rate", bound(cursor, "rate"), help=HELP["rate"])
    elif cursor.ensemble != INSTABILITY and cursor.source.choices.has_limits:
        toggle("Obey the sidebar's stopping rules", bound(cursor, "limits"), help=HELP["limits"])
    choose_axes(cursor)


def _offer_better_data(cursor: ForestCursor) -> None:
    if cursor.study.test.n_rows == 0:
        with st.container(key="better_start", horizontal=True, vertical_alignment="center"):
            say("With no test rows, this table cannot show what many trees gain.", "pick")
            example = Link.read(f"{cursor.page}?{cursor.opening}")
            shown = example.values | {"ensemble": cursor.ensemble, "trees": cursor.trees}
            open_example = partial(open_link, current_work(), Link(cursor.page, shown))
            button("Open data that overfits", open_example, type="primary")


def _step_through(cursor: ForestCursor) -> None:
    stepper = Stepper(cursor, partial(forest_scene, tab=cursor.tab))
    with top_row():
        stepper.show_bar()
        stepper.show("scores")
        if cursor.ensemble != BOOSTING or not cursor.study.training.is_regression:
            open_it = partial(hand_over, cursor, "grow")
            button("Open on Grow", open_it, disabled=not cursor.can_hand_over, help=HELP["open"])
    stepper.show("sentence")
    left, right = st.columns([52, 48], gap="small")
    with left:
        if cursor.tab == BIAS and _has_known_curve(cursor):
            _bias_and_variance(cursor)
        elif cursor.tab == IMPORTANCE:
            show_importance(cursor)
        elif cursor.tab == DRAWN:
            show_features_drawn(cursor)
        else:
            stepper.show("forest_input")
            stepper.show("tree_view", cursor.click_tree)
            stepper.show("about")
    with right:
        stepper.show("forest_map", cursor.choose_point)
        titles = {key: TITLES.get(key, key) for key in cursor.allowed("tab")}
        with st.container(key="forest_tabs"), tabs(bound(cursor, "tab"), titles):
            _fill_tab(cursor, stepper)
    stepper.look_ahead()


def _fill_tab(cursor: ForestCursor, stepper: Stepper) -> None:
    if cursor.tab == BIAS and _has_known_curve(cursor):
        say(BIAS_TERMS, "why")
    elif cursor.tab == BIAS:
        say("Bias and variance can be told apart only on data whose true curve is known.")
        button("Open the noisy sine", partial(current_work().open_overgrown, KNOWN_CURVE))
    elif cursor.tab == IMPORTANCE:
        say(importance_terms(cursor.grown.trial), "why")
    elif cursor.tab == DRAWN:
        say(DRAWN_TERMS, "why")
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
    chart = Chart("Bias and variance", partial(bias_variance_table, parts))
    show("forest_bias", chart_slot(study.token, bias_variance_chart(parts), note, chart=chart))
