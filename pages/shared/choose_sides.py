"""Choose the trees of the Compare page."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from core.export.view import Between, View, pick
from core.induction.criteria import CRITERIA
from core.induction.settings import presets_for

from .address import Widget, set_widgets, widgets_view
from .sides import CUTS, PRUNING, QUESTIONS, ROWS, STOPPING, TITLES, Side, usual_questions
from .study import Study

LETTERS = "ABC"
QUESTION = Widget("compare-question", QUESTIONS[0], (*QUESTIONS, None))
PAIR = Widget("compare-pair", "AB", ("AB", "AC", "BC"))
TELLING = "Left empty, it is the row that changes the tree most, of up to 60 that are tried."


def current_sides(study: Study) -> tuple[list[Side], tuple[int, int]]:
    """Those of a usual question, or those that the visitor has made; and the two on show."""
    asked, key = st.session_state.get(QUESTION.key, QUESTION.default), _sides_key(study)
    if asked or key not in st.session_state:
        st.session_state[key] = usual_questions(study.selection.task)[asked or QUESTION.default]
    sides = list(st.session_state[key])
    a, b = map(LETTERS.index, st.session_state.get(PAIR.key, "AB") if len(sides) > 2 else "AB")
    return sides, (a, b)


def sides_view(study: Study) -> View:
    """The usual question, or else how each side on show differs from the sidebar."""
    sides, pair = current_sides(study)
    if st.session_state[QUESTION.key]:
        return widgets_view({"question": QUESTION} | ({"pair": PAIR} if len(sides) > 2 else {}))
    return {
        name: {
            field: own for field, own in asdict(sides[at]).items() if own != getattr(Side, field)
        }
        for name, at in zip("ab", pair, strict=True)
    }


def set_sides(study: Study, view: View) -> None:
    set_widgets({"question": QUESTION, "pair": PAIR}, view)
    if "a" not in view and "b" not in view:
        return
    allowed: dict[str, Any] = _menus(study) | {"limit": Between(1), "row": Between(1)}
    sides = []
    for name in "ab":
        if not isinstance(own := view.get(name, {}), dict):
            raise ValueError(f'“{name}” must list changes, such as {{"cuts":"deciles"}}.')
        sides.append(Side(**{f: pick(own, f, getattr(Side, f), allowed[f]) for f in allowed}))
    st.session_state[_sides_key(study)], st.session_state[QUESTION.key] = sides, None


def choose_question() -> None:
    st.pills("Question", QUESTIONS, label_visibility="collapsed", **QUESTION.arguments)


def choose_pair(sides: list[Side]) -> None:
    """Two trees are shown at a time."""
    if len(sides) > 2:
        titles = {letter: side.title for letter, side in zip(LETTERS, sides, strict=True)}
        st.segmented_control(
            "Pair",
            PAIR.allowed,
            required=True,
            format_func=lambda pair: " : ".join(titles[letter] for letter in pair),
            label_visibility="collapsed",
            **PAIR.arguments,
        )


def offer_changes(study: Study, sides: list[Side], pair: tuple[int, int], place: int) -> None:
    """A change leaves the usual question, and keeps the two trees on show."""
    side, letter = sides[pair[place]], LETTERS[pair[place]]

    def widget(field: str, value: object) -> dict[str, Any]:
        key = f"compare-{place}-{field}"
        st.session_state[key] = value
        return {"key": key, "on_change": change, "args": (field, key)}

    def change(field: str, key: str) -> None:
        kept, value = [sides[own] for own in pair], st.session_state[key]
        kept[place] = side.with_choice(field, value)
        st.session_state[_sides_key(study)], st.session_state[QUESTION.key] = kept, None

    with st.popover(f"Change {letter}", key=f"compare-menu-{place}", on_change="rerun") as menu:
        if not menu.open:
            return
        columns = st.columns(2)
        for at, (field, titles) in enumerate(_menus(study).items()):
            titles = {"": "unchanged"} | titles
            shared = widget(field, getattr(side, field))
            columns[at // 3].selectbox(
                f"{field.title()} of {letter}", titles, format_func=titles.__getitem__, **shared
            )
        if side.needs_limit:
            label = f"{STOPPING[side.stopping].capitalize()} of {letter}"
            st.number_input(label, 1, **widget("limit", side.limit))
        if side.rows == "one changed":
            shared = widget("row", side.row)
            st.number_input("Row to change", 1, value=None, help=TELLING, **shared)


def _sides_key(study: Study) -> str:
    selection = study.selection
    return f"compare-sides-{selection.source.token}-{selection.task}-{selection.target}"


def _menus(study: Study) -> dict[str, dict[str, str]]:
    """For each field of a `Side` that has choices, their titles."""
    task = study.selection.task
    return {
        "method": {name: TITLES[name] for name in presets_for(task)},
        "criterion": {name: own.title for name, own in CRITERIA.items() if task in own.tasks},
        "cuts": CUTS,
        "stopping": STOPPING,
        "pruning": {k: v for k, v in PRUNING.items() if (k, task) != ("pessimistic", "regression")},
        "rows": ROWS,
    }
