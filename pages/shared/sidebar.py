"""The sidebar: the data, then what to predict, then how to grow."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Settings

from .choose_columns import choose_columns
from .choose_generated import choose_generated
from .choose_rows import choose_held_out
from .choose_settings import choose_method
from .choose_table import choose_table, show_file_problem
from .study import Selection
from .text import say
from .visitor import current_visitor

GROWING = "Growing the tree. On its very first run Treestep is also compiling, for a few seconds."


def sidebar() -> DeltaGenerator:
    """Returns the place for messages above the page."""
    visitor, messages = current_visitor(), st.container(key="messages")
    with st.sidebar.container(key="choices"):
        choose_table(visitor)
        source = visitor.source = choose_generated(visitor.source)
        target, task, features = choose_columns(source)
        method = choose_method(source, task)
        with st.expander("Held-out rows and seed"):
            test_share, rows = choose_held_out(source, target)
        if source.example:
            say(f"Data: {source.example.credit}", "credit")
    with messages:
        show_file_problem(visitor)
        selection = Selection(
            source, target, task, features, test_share, rows["seed"], rows["shuffle"]
        )
        try:
            settings = Settings(**method, **rows)
            if not visitor.is_up_to_date(selection, settings):
                with st.spinner(GROWING):
                    visitor.grow(selection, settings)
        except ValueError as error:
            kept = " The tree below is from your previous choices." if visitor.study else ""
            say(f"{error}{kept}", "problem")
    return messages
