"""Choose a pruning method and its options, or a step by its alpha."""

from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.explain.pruning.terms import alpha_text, step_for_typed
from core.explain.pruning.trial import METHODS
from core.export.link import Between
from core.pruning.cost_complexity import CostComplexityPath

from ..components.controls import Binding, bound, number, popover, radio, select, slider, toggle
from .cursor import PruneCursor

COSTS = {"errors": "Errors (CART, rpart)", "impurity": "Impurity (scikit-learn)"}
MOST_STOPS = 100  # of the alpha slider
HELP = {
    "cost": "What α is measured on. With errors, rpart's `cp` is α divided by the root's error. "
    "With impurity, α is scikit-learn's `ccp_alpha`.",
    "folds": "The training rows are dealt into this many parts, and each part is predicted by a "
    "tree grown on the others. scikit-learn: `cv`. rpart: `xval`.",
    "cf": "A smaller factor expects more errors on new rows, so it prunes more. Weka's J48: `-C`.",
    "raising": "A node's largest branch may take the node's place.",
    "significance": "A split stays if a deviation as large as its own would arise by chance no "
    "more often than this. A smaller level prunes more.",
    "times": "Pruning stops after this many nodes.",
    "limit": "Pruning stops when the smallest penalty is no longer under this. A penalty is in the "
    "units of scikit-learn's `min_impurity_decrease`.",
}


def choose_recipe(cursor: PruneCursor) -> DeltaGenerator | None:
    """Returns the menu of options if it is open, for those that need the tree."""
    titles = {name: METHODS[name].title for name in cursor.allowed("method")}
    looks = {"label_visibility": "collapsed", "width": 240}
    select("Pruning method", bound(cursor, "method"), titles, **looks)
    if options := popover("Options", "prune-options"):
        with options:
            _options(cursor, cursor.method)
    return options


def _options(cursor: PruneCursor, method: str) -> None:
    def field(label: str, name: str, **looks: Any) -> None:
        number(label, bound(cursor, name), help=HELP[name], **looks)

    if method == "cost_complexity" and not cursor.study.training.is_regression:
        radio("Measure a tree's cost by", bound(cursor, "cost"), COSTS, help=HELP["cost"])
    if method in ("cost_complexity", "depth", "leaf_size") and cursor.can_hold_out:
        field("Cross-validation folds", "folds")
    if method == "pessimistic":
        field("Confidence factor", "cf", step=0.05)
        toggle("Raise subtrees", bound(cursor, "raising"), help=HELP["raising"])
    if method == "chi_square":
        field("Significance level", "significance", step=0.01)
    if method == "leaf_pairs":
        field("Maximum steps", "times", placeholder="no limit")
        field("Prune while the penalty is under", "limit", step=0.005, placeholder="no limit")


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
