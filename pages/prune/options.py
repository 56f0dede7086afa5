"""Choose a pruning method and its options, or a step by its alpha."""

import numpy as np
import streamlit as st

from core.explain.pruning.terms import alpha_text, step_for_typed
from core.explain.pruning.trial import METHODS
from core.export.link import Between
from core.pruning.cost_complexity import CostComplexityPath

from ..components.controls import Binding, bound, number, radio, select, slider, toggle
from .cursor import PruneCursor

COSTS = {"errors": "Errors (CART, rpart)", "impurity": "Impurity (scikit-learn)"}
MOST_STOPS = 100  # of the alpha slider


def choose_recipe(cursor: PruneCursor) -> None:
    titles = {name: METHODS[name].title for name in cursor.allowed("method")}
    if not cursor.study.training.is_regression:  # for a number, errors and impurity are the same
        titles["cost_complexity"] += f", on {cursor.cost}"
    with st.container(horizontal=True, gap="xsmall"):
        select("Pruning method", bound(cursor, "method"), titles, label_visibility="collapsed")
        with st.popover("Options"):
            _options(cursor, cursor.method)


def _options(cursor: PruneCursor, method: str) -> None:
    if method == "cost_complexity" and not cursor.study.training.is_regression:
        radio("A tree's cost", bound(cursor, "cost"), COSTS)
    if method in ("cost_complexity", "depth", "leaf_size") and cursor.can_hold_out:
        number("Folds", bound(cursor, "folds"))
    if method == "pessimistic":
        number("Confidence factor: smaller prunes more", bound(cursor, "cf"), step=0.05)
        toggle("Raise subtrees", bound(cursor, "raising"))
    if method == "leaf_pairs":
        number("Most cuts", bound(cursor, "times"), placeholder="no limit")
        label = "Cut while the penalty is under"
        number(label, bound(cursor, "limit"), step=0.005, placeholder="no limit")
    st.caption("The shares, the order and the seed of held-out rows are in the sidebar.")


def choose_alpha(cursor: PruneCursor, path: CostComplexityPath) -> None:
    # The last steps remove the most, so a long path keeps all of those and some of the first.
    from_the_end = np.geomspace(1, len(path), MOST_STOPS).round().astype(int)
    stops = range(len(path)) if len(path) <= MOST_STOPS else (len(path) - from_the_end).tolist()
    alphas = {step: alpha_text(path, step) for step in sorted({*stops, cursor.step})}
    left, right = st.container(key="alpha").columns([3, 2], vertical_alignment="center")
    with left:
        step = Binding("alpha-slider", cursor.step, cursor.go_to)
        slider("Alpha", step, alphas, label_visibility="collapsed")
    with right:
        typed = Binding("alpha-typed", None, lambda it: cursor.go_to(step_for_typed(path, it)))
        looks = {"format": "%.17g", "placeholder": "Type an α", "label_visibility": "collapsed"}
        number("Type an alpha", typed, Between(0.0, 1e300), **looks)
