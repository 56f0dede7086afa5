"""Three small components. Each paints what Python sends and reports clicks; none knows trees.

A component reports by setting its `event` state. Each event carries the token of the data that
it was made on, so that a click on an old tree cannot land on a new one.
"""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from core.drawing.figures import Figure
from core.drawing.tree_graph import Card

_FOLDER = Path(__file__).parent


def _component(name: str, isolate_styles: bool = True) -> Callable[..., Any]:
    parts = {
        path.suffix[1:]: path.read_text(encoding="utf-8") for path in _FOLDER.glob(f"{name}.*")
    }
    return st.components.v2.component(f"treestep_{name}", **parts, isolate_styles=isolate_styles)


_step_bar = _component("step_bar")
_tree_view = _component("tree_view")
_chart = _component("chart", isolate_styles=False)  # Plotly puts its styles in the document


def step_bar(token: str, step: int, last: int, label: str, on_step: Callable[[int], None]) -> None:
    """Reports the step that is wanted, not the press, so presses that overlap lose nothing."""
    seen = (st.session_state.get("step_bar") or {}).get("event") or {}
    data = {"step": step, "last": last, "label": label, "seen": seen.get("serial")}
    _mount(_step_bar, "step_bar", token, data, on_step)


def tree_view(
    token: str, svg: str, cards: dict[int, Card], selected: int, on_click: Callable[[int], None]
) -> None:
    shown = {str(node): card._asdict() for node, card in cards.items()}
    _mount(
        _tree_view, "tree_view", token, {"svg": svg, "cards": shown, "selected": selected}, on_click
    )


def chart(
    key: str, token: str, figure: Figure, on_click: Callable[[Any], None] | None = None
) -> None:
    """Updates in place with `Plotly.react`, where `st.plotly_chart` would flicker."""
    _mount(_chart, key, token, {"figure": figure, "script": _plotly_script()}, on_click)


def _mount(
    component: Callable[..., Any],
    key: str,
    token: str,
    data: dict[str, Any],
    on_event: Callable[[Any], None] | None,
) -> None:
    def deliver() -> None:
        event = st.session_state[key].get("event")
        if on_event and event and event["token"] == token:
            on_event(event["value"])

    component(key=key, data=data | {"token": token}, on_event_change=deliver)


@st.cache_resource(show_spinner=False)
def _plotly_script() -> str:
    """Serve the copy of plotly.js that the plotly package ships, so that no CDN is needed."""
    folder = declare_component("plotly", path=str(files("plotly") / "package_data"))
    return f"component/{folder.name}/plotly.min.js"
