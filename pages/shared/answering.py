"""Ask a question, and mark the answer as soon as it is given."""

import streamlit as st

from core.drawing.markup import menu_html
from core.teaching.marking import Mark, Question

from .components import show, text_slot
from .text import say


def ask(question: Question, key: str, why: str = "") -> list[Mark | None]:
    """The marks of this question and of those that it leads to. None where there is no answer."""
    with st.container(gap="xxsmall"):
        say(question.text, "pick")
        typed = _pick_option(question, key) if question.options else _type_number(key)
        mark = question.mark(typed) if typed else None
        if mark and mark.is_right:
            say(f"{mark.text} {why}".strip(), "right")
        elif mark:
            say(mark.text, "wrong")
    following = question.then.get(typed, ())
    return [mark] + [m for at, own in enumerate(following) for m in ask(own, f"{key}-{typed}-{at}")]


def _pick_option(question: Question, key: str) -> str:
    picked: dict[str, int] = st.session_state.setdefault("options_picked", {})
    slot = text_slot(menu_html(question.options, picked.get(key), "options"), key)
    show(f"options-{hash(key)}", slot, lambda place: picked.update({key: place}))
    return question.options[picked[key]] if key in picked else ""


def _type_number(key: str) -> str:
    with st.container(horizontal=True, gap="xsmall"):
        typed = st.text_input(
            "Your answer",
            key=f"typed-{key}",
            label_visibility="collapsed",
            width=170,
            persist_state="session",
        )
        st.button("Check", key=f"check-{key}")  # leaving the box sends the answer
    return typed.strip()
