"""Long work that a click can stop, with a bar that appears only if it turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.progress import Listener, listening

from .streamlit_internals import stop_if_outdated

PATIENCE = 0.3  # seconds before the bar appears, and between its moves


@contextmanager
def stoppable(show: Listener = lambda share: None) -> Iterator[None]:
    """The work inside ends when the visitor clicks something or leaves."""
    looked_at = time.monotonic()

    def look(share: float) -> None:
        nonlocal looked_at
        if time.monotonic() - looked_at > PATIENCE:
            stop_if_outdated()
            show(share)
            looked_at = time.monotonic()

    with listening(look):
        yield


@contextmanager
def progress_bar(doing: str) -> Iterator[None]:
    """`doing` is Markdown, so it must hold none of the user's words."""
    place = st.empty()
    try:
        with stoppable(lambda share: place.progress(min(float(share), 1.0), doing)):
            yield
    finally:
        place.empty()
