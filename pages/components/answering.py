"""Ask a question, and mark the answer as soon as it is given."""

import streamlit as st

from core.course.marking import Mark, Question
from core.drawing.markup import menu_html

from ..state.store import token_of
from . import controls
from .session import current_work
from .slots import show, text_slot
from .text import say


def ask(question: Question, name: str, why: str = "") -> list[Mark | None]:
    """The marks of this question and of those that it leads to. None where there is no answer."""
    store, token = current_work().store, token_of(name)
    answer = store.values.get(path := f"answers/{token}", "")

    def keep(text: str) -> None:
        store.values[path] = text

    with st.container(gap="xxsmall"):
        say(question.text, "pick")
        if options := question.options:
            menu = menu_html(
                options, options.index(answer) if answer in options else None, "options"
            )
            show(f"options-{token}", text_slot(menu), lambda place: keep(options[place]))
        else:
            with st.container(horizontal=True, gap="xsmall"):
                typed = controls.Binding(f"typed-{token}", answer, keep)
                controls.text("Your answer", typed, label_visibility="collapsed", width=170)
                st.button("Check", key=f"check-{token}")  # leaving the box sends the answer
        mark = question.mark(answer := answer.strip()) if answer.strip() else None
        if mark and mark.is_right:
            say(f"{mark.text} {why}".strip(), "right")
        elif mark:
            say(mark.text, "wrong")
    marks = [mark]
    for place, following in enumerate(question.then.get(answer, ())):
        marks += ask(following, f"{name}-{answer}-{place}")
    return marks
