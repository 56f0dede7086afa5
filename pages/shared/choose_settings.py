"""Choose the method, its criterion and its rules. A widget is named after its `Settings` field."""

from dataclasses import fields
from typing import Any

import streamlit as st

from core import Settings
from core.data.dataset import Task
from core.induction.criteria import CRITERIA
from core.induction.settings import BINNINGS, CUT_RULES, LIMITS
from core.teaching.methods import CUT_NAMES, METHODS, identify, methods_for

from .help_text import HELP
from .source import Source
from .text import say

CUSTOM = "custom"
CATEGORIES = {"two_groups": "Best two groups", "each_value": "One branch per value"}
TIES = {"first": "First column", "random": "Seeded random"}
DRAWS = {"": "All", "sqrt": "Square root of their number", "log2": "log₂ of their number"}
FOLDED_RULES = {
    "alpha_split": "alpha {:g}",
    "min_samples_split": "{:,} rows to split",
    "min_samples_leaf": "{:,} rows in a leaf",
    "max_leaf_nodes": "at most {:,} leaves",
    "min_impurity_decrease": "least gain {:g}",
    "allow_zero_gain": "no gain needed",
    "early_stop": "early stop",
    "pruning": "{} pruning",
}
LEAST_ALPHA = 1e-12
# A toggle stands for None or one of these, and a drop-down has "" for None.
_SWITCHED_ON = {"pruning": "pessimistic", "class_weight": "balanced"}
_DROP_DOWNS = ("cuts", "max_features")
_OF_ROWS = ("seed", "task", "validation_share", "shuffle")  # no part of a method

Fields = dict[str, Any]


def setting_key(source: Source, name: str) -> str:
    return _key(source.token, name)


def choose_method(source: Source, task: Task) -> Fields:
    """The fields of `Settings`, apart from those about held-out rows."""
    heading = st.container()  # filled last, because the method follows from all the rest
    chosen: Fields = {"criterion": _choose_criterion(source, task)}
    chosen |= _choose_limits(source, task, chosen["criterion"] == "chaid")
    with st.expander("More about splits"):
        chosen |= _choose_details(source, task, chosen)
    with heading:
        _choose_preset(source, task, Settings(**chosen))
    return chosen


def lift_limits(source: Source) -> None:
    """A callback that clears every stopping rule."""
    for name in LIMITS:
        st.session_state[setting_key(source, name)] = _for_widget(name, getattr(Settings, name))


def _choose_preset(source: Source, task: Task, settings: Settings) -> None:
    name, line = identify(settings, task)
    key = setting_key(source, "method")
    st.session_state[key] = name or CUSTOM
    titles = {own: METHODS[own].title for own in methods_for(task)} | {CUSTOM: "Custom"}
    st.selectbox(
        "Method",
        titles,
        format_func=titles.__getitem__,
        key=key,
        help=HELP["method"],
        on_change=_apply_preset,
        args=[source.token, task],  # Streamlit keeps these, so they must not hold the table
    )
    say(line)


def _apply_preset(token: str, task: Task) -> None:
    if preset := methods_for(task).get(st.session_state[_key(token, "method")]):
        st.session_state[_key(token, f"criterion-{task}")] = preset.criterion
        for name in {own.name for own in fields(preset)} - {"criterion", *_OF_ROWS}:
            st.session_state[_key(token, name)] = _for_widget(name, getattr(preset, name))


def _choose_criterion(source: Source, task: Task) -> str:
    names = [name for name, criterion in CRITERIA.items() if task in criterion.tasks]
    names.sort(key=lambda name: name != "mse")
    key, opening = setting_key(source, f"criterion-{task}"), source.settings.criterion
    st.session_state.setdefault(key, opening if opening in names else names[0])
    chosen = st.pills(
        "Criterion",
        names,
        required=True,
        format_func=lambda name: CRITERIA[name].title,
        width="stretch",
        key=key,
        help=HELP["criterion"],
        persist_state="session",
    )
    return str(chosen)


def _choose_limits(source: Source, task: Task, is_chaid: bool) -> Fields:
    limits = _limit(source, "max_depth", "Depth limit", 0)
    with st.expander("More stopping rules"):
        if is_chaid:
            limits |= _number(source, "alpha_split", "Alpha to split", LEAST_ALPHA, 1.0, 0.01)
        limits |= _number(source, "min_samples_split", "Least rows to split", 2, None, 1)
        limits |= _number(source, "min_samples_leaf", "Least rows in a leaf", 1, None, 1)
        limits |= _limit(source, "max_leaf_nodes", "Most leaves", 1)
        if not is_chaid:
            limits |= _number(source, "min_impurity_decrease", "Least gain", 0.0, None, 0.005)
            limits |= _toggle(source, "allow_zero_gain", "Allow splits with no gain")
        if task == "classification":
            limits |= _toggle(source, "pruning", "Prune as C4.5 does")
        if limits.get("pruning"):
            limits |= _number(source, "confidence", "Pruning confidence", 1e-6, 0.5, 0.05)
            limits |= _toggle(source, "subtree_raising", "Raise subtrees")
        else:
            limits |= _toggle(source, "early_stop", "Stop early")
    in_force = [
        text.format(limits[name])
        for name, text in FOLDED_RULES.items()
        if name in limits and (limits[name] != getattr(Settings, name) or name == "alpha_split")
    ]
    say(f"In force: {', '.join(in_force)}." if in_force else "")
    return limits


def _choose_details(source: Source, task: Task, chosen: Fields) -> Fields:
    """Only what goes with the choices so far is offered."""
    own: Fields = {}
    if chosen["criterion"] == "chaid":
        own |= _toggle(source, "merging", "Merge values that look alike")
        if own["merging"]:
            own |= _number(source, "alpha_merge", "Alpha to merge", LEAST_ALPHA, 1.0, 0.01)
    else:
        own |= _choice(source, "categories", "Split a category into", CATEGORIES)
        if own["categories"] == "each_value":
            own |= _toggle(source, "empty_leaves", "Keep empty leaves")
    if chosen["criterion"] == "gain_ratio":
        own |= _toggle(source, "c45_rules", "C4.5's filter and penalty")
    so_far = Settings(**chosen, **own)
    rules = {
        rule: CUT_NAMES[rule].capitalize() for rule in (BINNINGS if so_far.merges else CUT_RULES)
    }
    own |= _drop_down(source, "cuts", "Cut a number at", {"": "The usual places"} | rules)
    if so_far.can_slant:
        own |= _toggle(source, "slanted", "Allow slanted splits")
    if task == "classification" and not (so_far.is_chaid or so_far.pruning):
        own |= _toggle(source, "class_weight", "Balance the classes")
    sizes = dict.fromkeys([1, 2, 3, 5, 10, source.settings.max_features or ""])
    draws = DRAWS | {size: str(size) for size in sizes if size not in DRAWS}
    own |= _drop_down(source, "max_features", "Features drawn at a node", draws)
    return own | _choice(source, "ties", "Ties go to", TIES)


def _key(token: str, name: str) -> str:
    return f"{name}-{token}"


def _for_widget(name: str, value: Any) -> Any:
    return bool(value) if name in _SWITCHED_ON else value or "" if name in _DROP_DOWNS else value


def _widget(source: Source, name: str) -> Fields:
    key = setting_key(source, name)
    st.session_state.setdefault(key, _for_widget(name, getattr(source.settings, name)))
    return {"key": key, "help": HELP[name], "persist_state": "session"}


def _limit(source: Source, name: str, label: str, least: int) -> Fields:
    """A whole number that can be cleared, to lift the limit."""
    value = st.number_input(label, least, value=None, placeholder="none", **_widget(source, name))
    return {name: value}


def _number(
    source: Source, name: str, label: str, least: float, most: float | None, step: float
) -> Fields:
    shape = "%d" if isinstance(step, int) else "%g"
    return {
        name: st.number_input(label, least, most, step=step, format=shape, **_widget(source, name))
    }


def _toggle(source: Source, name: str, label: str) -> Fields:
    is_on = st.toggle(label, **_widget(source, name))
    return {name: (_SWITCHED_ON[name] if is_on else None) if name in _SWITCHED_ON else is_on}


def _choice(source: Source, name: str, label: str, titles: dict[str, str]) -> Fields:
    return {name: st.radio(label, titles, format_func=titles.__getitem__, **_widget(source, name))}


def _drop_down(source: Source, name: str, label: str, titles: dict[Any, str]) -> Fields:
    widget = _widget(source, name)
    if st.session_state[widget["key"]] not in titles:
        st.session_state[widget["key"]] = ""
    return {name: st.selectbox(label, titles, format_func=titles.__getitem__, **widget) or None}
