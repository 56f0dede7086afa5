"""A progress bar that appears only if the work turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.pruning.path import Progress

PATIENCE = 0.3  # seconds before the bar appears, and between its moves


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """`doing` is Markdown, so it must hold none of the user's words."""
    place, shown_at = st.empty(), time.monotonic()

    def show(share: float) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > PATIENCE:
            place.progress(float(share), doing)
            shown_at = time.monotonic()

    try:
        yield show
    finally:
        place.empty()
