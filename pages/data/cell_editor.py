"""The Data page's grid of cells.

The grid reports all its changes since it was first drawn. Drawing it afresh would lose the place
that it is scrolled to, and any edit on its way to the server. So it keeps its first table, row
numbers included, for as long as only it edits the source.
"""

import secrets
from dataclasses import dataclass, field
from functools import partial

import pandas as pd
import streamlit as st

from core.reading.editing import Typed, as_typed, kind_of

from ..components.controls import bound, number
from ..components.session import listen, tell
from ..components.streamlit_internals import session_value
from ..components.text import say
from ..state.source import Source
from ..state.work import Work
from .cursor import DataCursor

MOST_ROWS, MOST_CELLS = 2_000, 40_000  # in the grid at once


@dataclass
class EditorState:
    source: Source
    token: str  # of the version that the grid stands for. With none, it is drawn afresh
    first: pd.DataFrame  # the rows in the grid when it was drawn
    start: int  # the first of them in the table
    height: int  # part of the grid's identity: under another, it forgets its changes
    n_added: int = 0  # less those deleted
    has_edited: bool = False
    key: str = field(default_factory=lambda: f"cells-{secrets.token_hex(4)}")


def edit_cells(work: Work, cursor: DataCursor, height: int) -> None:
    (table, token, _), grid, start = work.source.version, st.container(), 0
    n_shown = min(MOST_ROWS, MOST_CELLS // table.shape[1])
    if len(table) > n_shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"The grid shows {n_shown:,} of {len(table):,} rows. Start at row:")
            first = bound(cursor, "first_row")
            number("Start at row", first, step=n_shown, label_visibility="collapsed", width=160)
            start, height = min(cursor.first_row, len(table)) - 1, height - 46
    editor = st.session_state.get("editor")
    if not (
        editor
        and editor.key in st.session_state
        and editor.source is work.source
        and (editor.token, editor.start, editor.height) == (token, start, height)
    ):
        rows = table.iloc[start : start + n_shown].copy()
        editor = st.session_state.editor = EditorState(work.source, token, rows, start, height)
    shapes = {
        str(place): st.column_config.TextColumn(
            str(name), alignment="right" if kind_of(column) == "number" else "left"
        )
        for place, (name, column) in enumerate(editor.first.items())
    }
    listen(editor.key, partial(_take_edits, work, editor))
    grid.data_editor(
        work.memo("cells", editor.key, lambda: _as_cells(editor.first, start), most=1),
        column_config=shapes,
        num_rows="dynamic",
        hide_index=False,
        height=height,
        row_height=28,
        placeholder="",
        key=editor.key,
        on_change=tell,
        args=(editor.key,),
    )


def _take_edits(work: Work, editor: EditorState) -> None:
    state, names, start = session_value(editor.key), editor.first.columns, editor.start
    if editor.token != editor.source.version.token or not (
        editor.has_edited or any(state.values())
    ):
        return

    def by_name(row: Typed) -> Typed:
        return {names[int(place)]: text for place, text in row.items() if place.isdecimal()}

    changed = state["edited_rows"]
    edit = {
        "changed": {str(start + int(row)): by_name(changed[row]) for row in changed},
        "added": [by_name(row) for row in state["added_rows"]],
        "deleted": [start + row for row in state["deleted_rows"]],
    }
    n_added = len(edit["added"]) - len(edit["deleted"])
    more, editor.n_added, editor.token = n_added - editor.n_added, n_added, ""
    action = "added a row" if more > 0 else "deleted rows" if more < 0 else "changed cells"
    editor.source = work.edit(editor.source, edit, action, amends=editor.has_edited)
    editor.has_edited = True
    editor.token = editor.source.version.token  # a refused edit does not get this far


def _as_cells(rows: pd.DataFrame, start: int) -> pd.DataFrame:
    """Text under numbered keys, so that any name and any value can be shown and typed."""
    cells = {str(place): as_typed(column).array for place, (_, column) in enumerate(rows.items())}
    return pd.DataFrame(cells, pd.RangeIndex(start + 1, start + 1 + len(rows)))
