"""A tree that one page hands to another."""

import streamlit as st

from ..state.cursor import AnyTreeCursor, Cursor, cursor_on
from .controls import button, kept_place
from .session import current_work
from .text import say


def hand_over(giver: Cursor, page: str) -> None:
    """Go to `page` with the tree on show."""
    cursor_on(page, giver.source).take_from(giver)
    if page == "grow":  # where it is shown finished
        cursor_on(page, giver.source).move("end")
    current_work().next_page = page


def show_origin(cursor: AnyTreeCursor) -> None:
    with kept_place("origin"):
        if cursor.study.origin:
            with st.container(horizontal=True, vertical_alignment="center", key="origin"):
                say(f"This is {cursor.study.origin}.", "pick")
                button("Back to the tree as grown", cursor.put_back)
