"""Choose a pruning method and its options."""

import streamlit as st

from core.data.holdout import LEAST_ROWS
from core.export.view import Between, View
from core.teaching.pruning.trial import METHODS, Recipe

from .address import Widget, values_in, widgets_view
from .study import Study

COSTS = {"errors": "Errors (CART, rpart)", "impurity": "Impurity (scikit-learn)"}
FOLDS, CONFIDENCE = Between(2, 20), Between(0.0001, 0.5)
RECIPE_WIDGETS = {
    "method": Widget("prune-method", Recipe.method, METHODS),
    "cost": Widget("prune-cost", Recipe.cost, COSTS),
    "folds": Widget("prune-folds", Recipe.n_folds, FOLDS),
    "cf": Widget("prune-confidence", Recipe.confidence, CONFIDENCE),
    "raising": Widget("prune-raising", Recipe.raising, (False, True)),
    "times": Widget("prune-times", None, Between(1)),
    "limit": Widget("prune-limit", None, Between(0.0)),
}


def can_hold_out(study: Study) -> bool:
    return study.training.n_rows + study.test.n_rows >= LEAST_ROWS


def current_recipe(study: Study) -> Recipe:
    return recipe_in(study, widgets_view(RECIPE_WIDGETS))


def recipe_in(study: Study, view: View) -> Recipe:
    """What the view names, as far as it suits this study."""
    chosen = values_in(view, RECIPE_WIDGETS)
    return Recipe(
        chosen["method"] if chosen["method"] in _methods_for(study) else Recipe.method,
        chosen["cost"],
        min(chosen["folds"], study.training.n_rows) if can_hold_out(study) else None,
        *(chosen[name] for name in ("cf", "raising", "times", "limit")),
    )


def choose_recipe(study: Study) -> None:
    titles, recipe = (
        {name: METHODS[name].title for name in _methods_for(study)},
        current_recipe(study),
    )
    if not study.training.is_regression:  # for a number, errors and impurity are the same
        titles["cost_complexity"] += f", on {recipe.cost}"
    st.session_state[RECIPE_WIDGETS["method"].key] = recipe.method
    with st.container(horizontal=True, gap="xsmall"):
        st.selectbox(
            "Pruning method",
            titles,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            **RECIPE_WIDGETS["method"].arguments,
        )
        with st.popover("Options"):
            _options(study, recipe.method)


def _methods_for(study: Study) -> list[str]:
    names = [name for name, own in METHODS.items() if can_hold_out(study) or not own.holds_out]
    if study.training.is_regression or (study.tree.data.weights != 1).any():
        names.remove("pessimistic")  # its charges need counts of wrong rows
    return names


def _options(study: Study, method: str) -> None:
    own = {name: widget.arguments for name, widget in RECIPE_WIDGETS.items()}
    if method == "cost_complexity" and not study.training.is_regression:
        st.radio("A tree's cost", COSTS, format_func=COSTS.__getitem__, **own["cost"])
    if method in ("cost_complexity", "depth", "leaf_size") and can_hold_out(study):
        st.number_input("Folds", FOLDS.least, FOLDS.most, **own["folds"])
    if method == "pessimistic":
        label, (least, most) = "Confidence factor: smaller prunes more", CONFIDENCE
        st.number_input(label, least, most, step=0.05, format="%g", **own["cf"])
        st.toggle("Raise subtrees", **own["raising"])
    if method == "leaf_pairs":
        st.number_input("Most cuts", 1, value=None, placeholder="no limit", **own["times"])
        label, unset = "Cut while the penalty is under", "no limit"
        st.number_input(label, 0.0, None, None, 0.005, "%g", placeholder=unset, **own["limit"])
    st.caption("The shares, the order and the seed of held-out rows are in the sidebar.")
