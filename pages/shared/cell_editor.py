"""The Data page's grid of cells.

The grid reports all its changes since it was first drawn. Drawing it afresh would lose the place
that it is scrolled to, so it keeps its first table for as long as only it edits the source.
"""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core.data.editing import Edits, Typed, apply_edits, as_typed, kind_of

from .text import say
from .visitor import Visitor

MOST_ROWS, MOST_CELLS = 2_000, 40_000  # in the grid at once


@dataclass
class Sitting:
    first: pd.DataFrame  # the table when the grid was drawn
    height: int  # part of the grid's identity: under another, it forgets its changes
    start: int  # the first of its rows in the grid
    cells: pd.DataFrame
    latest: pd.DataFrame | None  # the table that the grid now stands for
    n_rows: int
    key: str = field(default_factory=lambda: f"cells-{secrets.token_hex(4)}")


def edit_cells(visitor: Visitor, height: int) -> None:
    table = visitor.source.table
    n_shown = min(MOST_ROWS, MOST_CELLS // table.shape[1])
    grid, start = st.container(), 0
    if len(table) > n_shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"The grid shows {n_shown:,} of {len(table):,} rows. Start at row:")
            key = f"start-{visitor.source.token}"
            row = st.number_input(
                "Start at row", 1, step=n_shown, key=key, label_visibility="collapsed", width=160
            )
            start, height = min(row, len(table)) - 1, height - 46
    sitting = st.session_state.get("sitting")
    if not (
        sitting
        and sitting.latest is table
        and (sitting.start, sitting.height) == (start, height)
        and sitting.key in st.session_state
    ):
        cells = _as_cells(table.iloc[start : start + n_shown], start)
        sitting = st.session_state.sitting = Sitting(table, height, start, cells, table, len(table))
    shapes = {
        str(place): st.column_config.TextColumn(
            str(name), alignment="right" if kind_of(column) == "number" else "left"
        )
        for place, (name, column) in enumerate(sitting.first.items())
    }
    grid.data_editor(
        sitting.cells,
        column_config=shapes,
        num_rows="dynamic",
        hide_index=False,
        height=height,
        row_height=28,
        placeholder="",
        key=sitting.key,
        on_change=_on_change,
        args=[visitor, sitting.key],
    )


def _on_change(visitor: Visitor, key: str) -> None:
    # Streamlit keeps every callback for the whole visit, so none is given a table to hold.
    if st.session_state.sitting.key == key:
        take_edits(visitor, st.session_state.sitting, st.session_state[key])


def take_edits(visitor: Visitor, sitting: Sitting, state: dict[str, Any]) -> None:
    names, start = sitting.first.columns, sitting.start

    def by_name(row: Typed) -> Typed:
        return {names[int(place)]: text for place, text in row.items() if place.isdecimal()}

    edits = Edits(
        {start + int(row): by_name(own) for row, own in state["edited_rows"].items()},
        [by_name(row) for row in state["added_rows"]],
        [start + row for row in state["deleted_rows"]],
    )
    n_rows = len(sitting.first) + len(edits.added) - len(edits.deleted)
    more, sitting.n_rows = n_rows - sitting.n_rows, n_rows
    edit = "added a row" if more > 0 else "deleted rows" if more < 0 else "changed cells"
    is_done = visitor.edit(partial(apply_edits, sitting.first, edits), edit)
    # After a refusal or a deletion the grid is drawn again, with the old cell or the new numbers.
    sitting.latest = visitor.source.table if is_done and more >= 0 else None


def _as_cells(rows: pd.DataFrame, start: int) -> pd.DataFrame:
    """Text under numbered keys, so that any name and any value can be shown and typed."""
    cells = {str(place): as_typed(column).array for place, (_, column) in enumerate(rows.items())}
    return pd.DataFrame(cells, pd.RangeIndex(start + 1, start + 1 + len(rows)))
