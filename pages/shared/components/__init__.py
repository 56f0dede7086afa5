"""Small components that paint what Python sends and report clicks. None of them knows trees.

A component reports by setting its `event` state. Each event carries the token of the data that
it was made on, so that a click on an old tree cannot land on a new one.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import streamlit as st
from streamlit.components.v1 import declare_component

from core.drawing.figures import Figure
from core.drawing.tree_graph import Card

_FOLDER = Path(__file__).parent


class Slot(NamedTuple):
    """What one component shows."""

    component: str
    data: dict[str, Any]


def text_slot(html: str, token: str = "") -> Slot:
    """Reports the `data-value` of a clicked part."""
    return Slot("text", {"html": html, "token": token})


def step_slot(tree: str, step: int, last: int, label: str, plays: bool = True) -> Slot:
    """`tree` names the sequence of steps. A press counts whichever tree it reaches."""
    data = {"token": "", "tree": tree, "step": step, "last": last, "label": label}
    return Slot("step_bar", data | {"plays": plays})


def tree_slot(
    token: str, svg: str, cards: dict[int, Card], selected: int, unfolded: bool, is_large: bool
) -> Slot:
    """Reports a node that is clicked or, for a large tree, "Fold" or "Unfold"."""
    shown = {str(node): card._asdict() for node, card in cards.items()}
    fold = ("Fold" if unfolded else "Unfold") if is_large else ""
    data = {"token": token, "svg": svg, "cards": shown, "selected": selected}
    return Slot(
        "tree_view", data | {"picture": crc32(svg.encode()), "unfolded": unfolded, "fold": fold}
    )


def chart_slot(token: str, figure: Figure | None, above: str = "", below: str = "") -> Slot:
    """A figure between two pieces of HTML. It updates in place; `st.plotly_chart` would flicker."""
    texts = {"above": above, "below": below}
    return Slot("chart", {"token": token, "figure": figure, "script": _plotly_script()} | texts)


def show(
    key: str,
    slot: Slot,
    on_event: Callable[[Any], None] | None = None,
    stamp: object = None,
    width: str = "stretch",
) -> None:
    """Paint a slot. A new `stamp` repaints it even if its data is the same."""

    def deliver() -> None:
        event = st.session_state[key].get("event")
        if on_event and event and event["token"] == slot.data["token"]:
            on_event(event["value"])

    data = slot.data | {"slot": key, "stamp": stamp}
    _component(slot.component)(key=key, data=data, on_event_change=deliver, width=width)


def show_step_bar(key: str, slot: Slot, on_move: Callable[[str], None]) -> None:
    """`on_move` gets "start", "back", "next" or "end", once for each press."""
    counted = st.session_state.setdefault("presses_counted", {})

    def count(presses: list[tuple[int, str]]) -> None:
        for serial, move in presses:
            if serial > counted.get(key, 0):
                counted[key] = serial
                on_move(move)

    show(key, slot._replace(data=slot.data | {"counted": counted.get(key, 0)}), count)


def step_after(move: str, step: int, last: int) -> int:
    return max(0, min({"start": 0, "back": step - 1, "next": step + 1, "end": last}[move], last))


def look_ahead(slots: dict[str, Slot], shown: dict[str, Slot] | None = None) -> None:
    """Send the next step's slots along, so that Next paints before the server has answered.

    A picture that is among the slots now `shown` is not sent twice.
    """
    data = {key: dict(slot.data) for key, slot in slots.items()}
    for key, slot in (shown or {}).items():
        if "svg" in slot.data and slot.data["svg"] == data.get(key, {}).get("svg"):
            del data[key]["svg"]
            data[key]["needs"] = data[key].pop("picture")
    _component("look_ahead")(key="look_ahead", data=data)


def component_parts(name: str) -> dict[str, str]:
    """A component's "js", "html" and, if it has any, "css"."""
    parts = {path.suffix[1:]: _read(path.name) for path in _FOLDER.glob(f"{name}.*")}
    return parts | {"js": parts["js"] + _read("mount.js")}


@cache
def page_styles() -> str:
    return "".join(sheet.read_text("utf-8") for sheet in sorted(_FOLDER.glob("../styles/*.css")))


@cache
def _component(name: str) -> Callable[..., Any]:
    parts: dict[str, Any] = component_parts(name)
    # Without styles of its own, a component takes the page's. Plotly's are there too.
    return st.components.v2.component(f"treestep_{name}", **parts, isolate_styles="css" in parts)


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


@st.cache_resource(show_spinner=False)
def _plotly_script() -> str:
    """Serve the copy of plotly.js that the plotly package ships, so that no CDN is needed."""
    folder = declare_component("plotly", path=str(files("plotly") / "package_data"))
    return f"component/{folder.name}/plotly.min.js"
