"""The sidebar: the data, then what to predict, then how to grow."""

from functools import partial

import streamlit as st

from ..components.controls import folded
from ..components.text import say
from ..state.choices import Choices
from ..state.confirmation import Confirmation, ValidationChoice
from ..state.files import File
from ..state.work import Work
from .columns import choose_counts, choose_features, choose_target
from .method import choose_algorithm, choose_criterion_and_rules
from .rows import choose_held_out
from .table import choose_generated, choose_table


def sidebar(work: Work, on_server: list[File]) -> None:
    """`on_server` has the files that are too large for the browser tab."""
    choices, example = work.source.choices, work.source.example
    with st.sidebar.container(key="choices"):
        choose_table(work, work.source.file in on_server)
        choose_generated(choices)
        choose_target(choices)
        with st.container(key="growing"):
            choose_criterion_and_rules(choices)
        folded("Advanced", partial(_choose_advanced, choices, on_server))
        if example:
            say(f"Data: {example.credit}", "credit")


def _choose_advanced(choices: Choices, on_server: list[File]) -> None:
    choose_features(choices)
    choose_counts(choices)
    choose_algorithm(choices)
    choose_held_out(choices, on_server)


def sidebar_state(work: Work) -> object:
    """All that the sidebar shows follows from this."""
    source = work.source
    answers = source.sheet, source.answers_for(source.sheet), work.pending
    choices = source.choices.values(), source.choices.test_file, Confirmation(source).testing
    validation = source.choices.validation_file, ValidationChoice(source).is_by_file
    return list(work.sources), source.version.token, choices, validation, answers
