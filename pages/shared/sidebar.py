"""The sidebar: the data, then what to predict, then how to grow."""

import streamlit as st

from core import Settings

from .choose_columns import choose_columns, choose_test_rows
from .choose_settings import choose_criterion, choose_details, choose_limits
from .choose_table import choose_table, show_file_problem
from .study import Selection
from .text import say
from .visitor import current_visitor

GROWING = "Growing the tree. On its very first run Treestep is also compiling, for a few seconds."


def sidebar() -> None:
    visitor, messages = current_visitor(), st.container(key="messages")
    with st.sidebar:
        choose_table(visitor)
        source = visitor.source
        target, task, features = choose_columns(source)
        criterion = choose_criterion(source, task)
        limits = choose_limits(source, criterion)
        with st.expander("More"):
            details = choose_details(source, criterion)
            test_share, seed = choose_test_rows(source, target)
        if source.example:
            say(f"Data: {source.example.credit}", "credit")
    with messages:
        show_file_problem(visitor)
        selection = Selection(source, target, task, features, test_share, seed)
        settings = Settings(criterion, seed=seed, **limits, **details)
        if not visitor.is_up_to_date(selection, settings):
            try:
                with st.spinner(GROWING):
                    visitor.grow(selection, settings)
            except ValueError as error:
                kept = " The tree below is from your previous choices." if visitor.study else ""
                say(f"{error}{kept}", "problem")
