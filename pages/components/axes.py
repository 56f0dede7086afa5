"""Choose the two features of a map."""

import streamlit as st

from ..state.cursor import NO_AXIS, Axes, MapCursor
from .controls import bound, select
from .text import say

NO_MAP = "Every feature has too many categories to fit along an axis."


def choose_axes(cursor: MapCursor) -> Axes | None:
    """None, and why, if no feature fits."""
    if (axes := cursor.axes) is None:
        say(NO_MAP)
        return None
    data, names = cursor.mapped_tree.data, list(cursor.axis_features(cursor.mapped_tree))
    across, up = (NO_AXIS if place is None else data.features[place].name for place in axes)
    alone = f"{data.target_name} (the target)" if data.is_regression else "nothing"
    left, right = st.columns(2, gap="xsmall")
    with left:
        select("Across", bound(cursor, "x")._replace(value=across), names)
    with right:
        others = {name: name for name in names if name != across} | {NO_AXIS: alone}
        select("Up", bound(cursor, "y")._replace(value=up), others)
    return axes
