"""Upload rows, and download them with the tree's answers."""

from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st

from core.export.predictions import predict_rows
from core.export.spreadsheet import to_csv
from core.teaching.wording import count, series

from .downloads import download
from .inbox import read_rows
from .text import say
from .walk import Walk

MOST_SHOWN = 1_000
MOST_COLUMNS = 60


def new_rows_tab(walk: Walk) -> None:
    tree = walk.study.tree
    needed = [tree.data.features[feature] for feature in walk.used]
    st.file_uploader(
        "Rows to predict", key="new_file", on_change=_keep, label_visibility="collapsed"
    )
    if (file := st.session_state.get("new_rows")) is None:
        names = [feature.name for feature in needed]
        columns = f" It needs these columns, in any order: {series(names, 30)}." * bool(names)
        say(f"Upload a table to get a prediction for each row.{columns}", "pick")
        empty = pd.DataFrame(columns=[feature.name for feature in tree.data.features])
        download("An empty file to fill in", "new_rows.csv", "text/csv", partial(to_csv, empty))
        return
    name, raw = file
    if (reading := read_rows(name, raw, needed or tree.data.features, key="predict")) is None:
        return
    try:
        key = ("new rows", id(reading))  # the reading is kept, so that its id stays its own
        _, (table, n_added, notes) = walk.study.remember(
            key, lambda: (reading, predict_rows(tree, *reading))
        )
    except ValueError as error:
        say(f"Cannot use {name}. {error}", "problem")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        saved_as = f"{PurePath(name).stem}_predictions.csv"
        download("Download predictions", saved_as, "text/csv", partial(to_csv, table))
        first = f" The first {MOST_SHOWN:,} are shown." * (len(table) > MOST_SHOWN)
        say(f"{count(len(table), 'row')} from {name}.{first}", "pick")
    for note in notes:
        say(note, "caution")
    answers_first = [*table.columns[-n_added:], *table.columns[:-n_added][:MOST_COLUMNS]]
    st.dataframe(table.head(MOST_SHOWN)[answers_first], height=330, row_height=26, placeholder="")


def _keep() -> None:
    """The uploader forgets its file when it leaves the screen."""
    file = st.session_state.new_file
    st.session_state.new_rows = file and (file.name, file.getvalue())
