"""Choose the target and the features."""

from functools import partial

import streamlit as st

from core.data.columns import could_be_classes
from core.explain.wording import count, series

from ..components.controls import bound, button, multiselect, radio, select
from ..components.text import say
from ..state.choices import Choices
from .help_text import HELP

TASK_NAMES = {"classification": "Classes", "regression": "A number"}
MOST_REASONS = 20


def choose_columns(choices: Choices) -> None:
    select("Target", bound(choices, "target"), help=HELP["target"])
    column = choices.source.table[choices.target]
    if len(choices.allowed("task")) > 1:
        looks = {"horizontal": True, "label_visibility": "collapsed"}
        radio("Predict", bound(choices, "task"), TASK_NAMES, **looks)
    if choices.task == "regression" and could_be_classes(column):
        say(f"Are its {count(column.nunique(), 'whole number')} labels? Then choose Classes.")
    if n_blank := int(column.isna().sum()):
        say(f"Left out: {count(n_blank, 'row')} with no {choices.target}.")
    _choose_features(choices)


def _choose_features(choices: Choices) -> None:
    chosen = choices.features
    left_out = {name: why for name, why in choices.left_out.items() if name not in chosen}
    ids = [name for name in left_out if name in choices.ids]
    with st.expander("Features"):
        binding = bound(choices, "features")
        multiselect("Features", binding, choices.other_columns, label_visibility="collapsed")
        for name, why in list(left_out.items())[:MOST_REASONS]:
            say(f"{name} {why}.")
        if ids:
            button("Bring the IDs in", partial(choices.choose, "features", [*chosen, *ids]))
    if left_out:
        of_ids = "look like IDs" if len(ids) > 1 else "looks like an ID"
        reason = of_ids if ids else next(iter(left_out.values()))
        say(f"Left out: {series(list(left_out))} ({reason}).")
