"""Choose the two features of a map. The choice holds on every page."""

import streamlit as st

from core import Tree
from core.analysis.regions import telling_features

from .study import Study
from .text import say

NO_AXIS = -1

Axes = tuple[int, int | None]


def usual_axes(tree: Tree) -> Axes | None:
    across, up, *_ = *telling_features(tree), None, None
    return None if across is None else (across, up)


def choose_axes(study: Study, tree: Tree) -> Axes | None:
    """(across, up), at first those that `tree` asks most. None, and why, if no feature fits."""
    data, telling = tree.data, telling_features(tree)
    if not telling:
        say("Every feature has too many categories to fit along an axis.")
        return None
    names = {feature: data.features[feature].name for feature in telling}
    alone = f"{data.target_name} (the target)" if data.is_regression else "nothing"
    key = f"{study.selection.source.token}-{hash((data.target_name, *sorted(names.items())))}"
    left, right = st.columns(2, gap="xsmall")
    x = left.selectbox(
        "Across", names, format_func=names.__getitem__, key=f"x-{key}", persist_state="session"
    )
    others = {feature: name for feature, name in names.items() if feature != x} | {NO_AXIS: alone}
    y = right.selectbox(
        "Up", others, format_func=others.__getitem__, key=f"y-{key}", persist_state="session"
    )
    return x, None if y == NO_AXIS else y
