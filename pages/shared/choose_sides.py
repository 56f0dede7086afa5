"""Choose the trees of the Compare page."""

from itertools import combinations
from typing import Any

import streamlit as st

from core.analysis.methods import presets_for
from core.induction.criteria import CRITERIA

from .sides import CUTS, PRUNING, ROWS, STOPPING, TITLES, Side, usual_questions
from .study import Study

LETTERS = "ABC"
QUESTION = "compare-question"
TELLING = "Left empty, it is the row that changes the tree most, of up to 60 that are tried."


def choose_question(study: Study) -> list[Side]:
    """The sides of a usual question, or those that the visitor has made from one."""
    questions, key = usual_questions(study.selection.task), _sides_key(study)
    first = next(iter(questions))
    st.session_state.setdefault(QUESTION, first)
    asked = st.pills(
        "Question", questions, key=QUESTION, label_visibility="collapsed", persist_state="session"
    )
    if asked or key not in st.session_state:
        st.session_state[key] = questions[asked or first]
    return list(st.session_state[key])


def choose_pair(sides: list[Side]) -> tuple[int, int]:
    """Two trees are shown at a time."""
    if len(sides) == 2:
        return 0, 1
    pairs = {
        f"{sides[a].title} : {sides[b].title}": (a, b)
        for a, b in combinations(range(len(sides)), 2)
    }
    chosen = st.segmented_control(
        "Pair",
        pairs,
        default=next(iter(pairs)),
        required=True,
        key=f"compare-pair-{'-'.join(pairs)}",
        label_visibility="collapsed",
        persist_state="session",
    )
    return pairs[str(chosen)]


def offer_changes(study: Study, sides: list[Side], pair: tuple[int, int], place: int) -> None:
    """A change leaves the usual question, and keeps the two trees on show."""
    side, letter, task = sides[pair[place]], LETTERS[pair[place]], study.selection.task

    def widget(field: str, value: object) -> dict[str, Any]:
        key = f"compare-{place}-{field}"
        st.session_state[key] = value
        return {"key": key, "on_change": change, "args": (field, key)}

    def change(field: str, key: str) -> None:
        kept, value = [sides[own] for own in pair], st.session_state[key]
        kept[place] = side.with_choice(field, value - 1 if field == "row" and value else value)
        st.session_state[_sides_key(study)], st.session_state[QUESTION] = kept, None

    criteria = {name: own.title for name, own in CRITERIA.items() if task in own.tasks}
    pruning = {k: v for k, v in PRUNING.items() if task == "classification" or k != "pessimistic"}
    menus = {
        "method": {name: TITLES[name] for name in presets_for(task)},
        **{"criterion": criteria, "cuts": CUTS, "stopping": STOPPING},
        **{"pruning": pruning, "rows": ROWS},
    }
    with st.popover(f"Change {letter}", key=f"compare-menu-{place}", on_change="rerun") as menu:
        if not menu.open:
            return
        columns = st.columns(2)
        for at, (field, titles) in enumerate(menus.items()):
            titles = {"": "unchanged"} | titles
            shared = widget(field, getattr(side, field))
            columns[at // 3].selectbox(
                f"{field.title()} of {letter}", titles, format_func=titles.__getitem__, **shared
            )
        if side.needs_limit:
            label = f"{STOPPING[side.stopping].capitalize()} of {letter}"
            st.number_input(label, 1, **widget("limit", side.limit))
        if side.rows == "one changed":
            shared = widget("row", None if side.row is None else side.row + 1)
            st.number_input("Row to change", 1, value=None, help=TELLING, **shared)


def _sides_key(study: Study) -> str:
    selection = study.selection
    return f"compare-sides-{selection.source.token}-{selection.task}-{selection.target}"
