"""The Practice page's choice of view."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ..components.controls import bound, segments
from ..components.text import heading
from .build import show_building
from .cursor import VIEWS, PracticeCursor
from .exercises import show_exercise
from .worksheet import show_worksheet

_SHOW: tuple[Callable[[Any], object], ...] = (show_building, show_exercise, show_worksheet)


def render(cursor: PracticeCursor) -> None:
    with heading("Try it yourself"):
        segments("Practice", bound(cursor, "view"))
    with st.container(key="practice"):
        _SHOW[list(VIEWS).index(cursor.view)](cursor.inner)
