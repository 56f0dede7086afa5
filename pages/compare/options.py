"""Choose the trees of the Compare page."""

from functools import partial

import streamlit as st

from core.export.link import Between

from ..components.controls import Binding, bound, number, segments, select
from .cursor import CompareCursor
from .sides import LETTERS, STOPPING, menus

TELLING = "Left empty, it is the row that changes the tree most, of up to 60 that are tried."


def choose_pair(cursor: CompareCursor) -> None:
    """Two trees are shown at a time."""
    if len(sides := cursor.sides) > 2:
        titles = {letter: side.title for letter, side in zip(LETTERS, sides, strict=True)}
        pairs = {pair: " : ".join(map(titles.__getitem__, pair)) for pair in cursor.allowed("pair")}
        segments("Pair", bound(cursor, "pair"), pairs)


def offer_changes(cursor: CompareCursor, place: int) -> None:
    side, letter = cursor.shown_sides[place], cursor.letters[place]

    def field(name: str) -> Binding:
        change = partial(cursor.change_side, place, name)
        return Binding(f"side-{place}-{name}", getattr(side, name), change)

    with st.popover(f"Change {letter}", key=f"compare-menu-{place}", on_change="rerun") as menu:
        if not menu.open:
            return
        columns = st.columns(2)
        for at, (name, titles) in enumerate(menus(cursor.study.selection.task).items()):
            with columns[at // 3]:
                select(f"{name.title()} of {letter}", field(name), {"": "unchanged"} | titles)
        if side.needs_limit:
            label = f"{STOPPING[side.stopping].capitalize()} of {letter}"
            number(label, field("limit"), Between(1))
        if side.rows == "one changed":
            number("Row to change", field("row"), Between(1), help=TELLING, placeholder="")
