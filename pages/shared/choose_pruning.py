"""Choose a pruning method and its options."""

from typing import Any

import streamlit as st

from core.data.holdout import LEAST_ROWS
from core.teaching.pruning.trial import METHODS, Recipe

from .study import Study

COSTS = {"errors": "Errors (CART, rpart)", "impurity": "Impurity (scikit-learn)"}
MOST_FOLDS = 20


def can_hold_out(study: Study) -> bool:
    return study.training.n_rows + study.test.n_rows >= LEAST_ROWS


def choose_recipe(study: Study) -> Recipe:
    names = [name for name, own in METHODS.items() if can_hold_out(study) or not own.holds_out]
    if study.training.is_regression or (study.tree.data.weights != 1).any():
        names.remove("pessimistic")  # its charges need counts of wrong rows
    titles = {name: METHODS[name].title for name in names}
    if not study.training.is_regression:  # for a number, errors and impurity are the same
        titles["cost_complexity"] += f", on {st.session_state.get('prune-cost', 'errors')}"
    with st.container(horizontal=True, gap="xsmall"):
        method = st.selectbox(
            "Pruning method",
            names,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            **_widget("method"),
        )
        with st.popover("Options"):
            return Recipe(method, **_options(study, method))


def _options(study: Study, method: str) -> dict[str, Any]:
    options: dict[str, Any] = {"n_folds": None}
    if method == "cost_complexity" and not study.training.is_regression:
        options["cost"] = st.radio("A tree's cost", COSTS, 0, COSTS.__getitem__, **_widget("cost"))
    if method in ("cost_complexity", "depth", "leaf_size") and can_hold_out(study):
        n_folds = st.number_input("Folds", 2, MOST_FOLDS, Recipe.n_folds, **_widget("folds"))
        options["n_folds"] = min(n_folds or 2, study.training.n_rows)
    if method == "pessimistic":
        options["confidence"] = st.number_input(
            "Confidence factor: smaller prunes more",
            *(0.0001, 0.5, Recipe.confidence, 0.05, "%g"),
            **_widget("confidence"),
        )
        options["raising"] = st.toggle("Raise subtrees", Recipe.raising, **_widget("raising"))
    if method == "leaf_pairs":
        unset: dict[str, Any] = {"value": None, "placeholder": "no limit"}
        options["times"] = st.number_input("Most cuts", 1, **unset, **_widget("times"))
        options["limit"] = st.number_input(
            "Cut while the penalty is under",
            0.0,
            step=0.005,
            format="%g",
            **unset,
            **_widget("limit"),
        )
    st.caption("The shares, the order and the seed of held-out rows are in the sidebar.")
    return options


def _widget(name: str) -> dict[str, Any]:
    return {"key": f"prune-{name}", "persist_state": "session"}
