"""The stepper: a step bar over a cursor, and the slots of the scene that the cursor gives."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..state.cursor import Cursor
from .slots import Scene, Slot, show


def step_slot(cursor: Cursor, sequence: str, label: str, plays: bool = True) -> Slot:
    """`sequence` names the steps. A press counts whichever of the page's sequences it reaches."""
    steps = {"step": cursor.step - cursor.first_step, "last": cursor.last - cursor.first_step}
    data = {"token": cursor.section, "sequence": sequence, "label": label, "plays": plays}
    return Slot("step_bar", data | steps)


def address_slots(cursor: Cursor) -> Scene:
    data = {"page": cursor.page, "query": cursor.link.query}
    return {"address": Slot("address", data), "share_link": Slot("share_link", data)}


def top_row(gap: Any = "small") -> DeltaGenerator:
    return st.container(key="top", horizontal=True, vertical_alignment="center", gap=gap)


class Stepper:
    def __init__(self, cursor: Cursor, scene_at: Callable[[Any], Scene]) -> None:
        self.cursor, self.scene_at, self.scene = cursor, scene_at, scene_at(cursor)

    def show_bar(self) -> None:
        kind, source = type(self.cursor), self.cursor.source
        # A new cursor, because a press may arrive together with new settings.
        self.show("step_bar", lambda move: kind(source).move(move))

    def show(self, name: str, on_click: Callable[[Any], object] | None = None) -> None:
        show(name, self.scene[name], on_click, "content" if name == "scores" else "stretch")

    def look_ahead(self) -> None:
        """Send the next step's slots along, so that Next paints before the server has answered."""
        slots: Scene = {}
        if self.cursor.step < self.cursor.last:
            ahead = self.cursor.ahead()
            slots = self.scene_at(ahead) | address_slots(ahead)
        data = {name: dict(slot.data) for name, slot in slots.items()}
        for name, slot in self.scene.items():  # a picture on show is not sent twice
            if "picture" in slot.data and slot.data["needs"] == data.get(name, {}).get("needs"):
                del data[name]["picture"]
        show("look_ahead", Slot("look_ahead", {"slots": data}))
