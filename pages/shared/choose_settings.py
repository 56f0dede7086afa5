"""Choose the criterion and the stopping rules. A widget is named after its `Settings` field."""

from typing import Any

import streamlit as st

from core import Settings
from core.data.dataset import Task
from core.induction.criteria import CRITERIA
from core.induction.settings import LIMITS

from .help_text import HELP
from .source import Source
from .text import say

CATEGORIES = {"two_groups": "Best two groups", "each_value": "One branch per value"}
TIES = {"first": "First column", "random": "Seeded random"}
FOLDED_RULES = {
    "alpha_split": "alpha {:g}",
    "min_samples_split": "{:,} rows to split",
    "min_samples_leaf": "{:,} rows in a leaf",
    "max_leaf_nodes": "at most {:,} leaves",
    "min_impurity_decrease": "least gain {:g}",
    "allow_zero_gain": "no gain needed",
    "early_stop": "early stop",
}
LEAST_ALPHA = 1e-12


def setting_key(source: Source, name: str) -> str:
    return f"{name}-{source.token}"


def choose_method(source: Source, task: Task) -> dict[str, Any]:
    """The fields of `Settings`, apart from those about held-out rows."""
    criterion = _choose_criterion(source, task)
    limits = _choose_limits(source, criterion)
    with st.expander("More about splits"):
        details = _choose_details(source, criterion)
    return {"criterion": criterion} | limits | details


def lift_limits(source: Source) -> None:
    """A callback that clears every stopping rule."""
    for name in LIMITS:
        st.session_state[setting_key(source, name)] = getattr(Settings, name)


def _choose_criterion(source: Source, task: Task) -> str:
    names = ["mse"] if task == "regression" else ["gini", "entropy", "chaid"]
    chosen = st.segmented_control(
        "Criterion",
        names,
        default=source.settings.criterion if source.settings.criterion in names else names[0],
        required=True,
        format_func=lambda name: CRITERIA[name].title,
        width="stretch",
        key=setting_key(source, f"criterion-{task}"),
        help=HELP["criterion"],
        persist_state="session",
    )
    return str(chosen)


def _choose_limits(source: Source, criterion: str) -> dict[str, Any]:
    limits = _limit(source, "max_depth", "Depth limit", 0)
    with st.expander("More stopping rules"):
        if criterion == "chaid":
            limits |= _number(source, "alpha_split", "Alpha to split", LEAST_ALPHA, 1.0, 0.01)
        limits |= _number(source, "min_samples_split", "Least rows to split", 2, None, 1)
        limits |= _number(source, "min_samples_leaf", "Least rows in a leaf", 1, None, 1)
        limits |= _limit(source, "max_leaf_nodes", "Most leaves", 1)
        if criterion != "chaid":
            limits |= _number(source, "min_impurity_decrease", "Least gain", 0.0, None, 0.005)
            allow = st.toggle("Allow splits with no gain", **_widget(source, "allow_zero_gain"))
            limits["allow_zero_gain"] = allow
        limits["early_stop"] = st.toggle("Stop early", **_widget(source, "early_stop"))
    in_force = [
        text.format(limits[name])
        for name, text in FOLDED_RULES.items()
        if name in limits and (limits[name] != getattr(Settings, name) or name == "alpha_split")
    ]
    say(f"In force: {', '.join(in_force)}." if in_force else "")
    return limits


def _choose_details(source: Source, criterion: str) -> dict[str, Any]:
    if criterion == "chaid":
        details = _number(source, "alpha_merge", "Alpha to merge", LEAST_ALPHA, 1.0, 0.01)
    else:
        details = _choice(source, "categories", "Split a category into", CATEGORIES)
    return details | _choice(source, "ties", "Ties go to", TIES)


def _widget(source: Source, name: str) -> dict[str, Any]:
    return {"key": setting_key(source, name), "help": HELP[name], "persist_state": "session"}


def _limit(source: Source, name: str, label: str, least: int) -> dict[str, Any]:
    """A whole number that can be cleared, to lift the limit."""
    st.session_state.setdefault(setting_key(source, name), getattr(source.settings, name))
    value = st.number_input(label, least, value=None, placeholder="none", **_widget(source, name))
    return {name: value}


def _number(
    source: Source, name: str, label: str, least: float, most: float | None, step: float
) -> dict[str, Any]:
    st.session_state.setdefault(setting_key(source, name), getattr(source.settings, name))
    shape = "%d" if isinstance(step, int) else "%g"
    return {
        name: st.number_input(label, least, most, step=step, format=shape, **_widget(source, name))
    }


def _choice(source: Source, name: str, label: str, titles: dict[str, str]) -> dict[str, Any]:
    index = list(titles).index(getattr(source.settings, name))
    return {name: st.radio(label, titles, index, titles.__getitem__, **_widget(source, name))}
