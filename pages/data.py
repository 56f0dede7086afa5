"""The Data page: see how a table was read, mend it, or make one."""

import numpy as np
import pandas as pd
import streamlit as st

from core.analysis.scores import score
from core.drawing.column_markup import balance_html
from core.drawing.markup import scores_html
from core.export.view import View
from core.teaching.column_summary import row_classes
from core.teaching.wording import count
from pages.shared.address import Widget, set_widgets, show_address, widgets_view
from pages.shared.cell_editor import edit_cells
from pages.shared.choose_columns import chosen_target
from pages.shared.column_list import list_columns
from pages.shared.inbox import Upload
from pages.shared.point_canvas import place_points
from pages.shared.reading_options import choose_options
from pages.shared.source import PASTED
from pages.shared.text import say
from pages.shared.visitor import Visitor, current_visitor

TABLE, DRAW, PASTE = "Table", "Draw points", "Paste cells"
TAB = Widget("data-tab", TABLE, (TABLE, DRAW, PASTE))
PANE_HEIGHT, OPTIONS_HEIGHT = 550, 66


def render() -> None:
    visitor = current_visitor()
    _heading(visitor)
    with st.container(key="data-tabs"):
        tabs = st.tabs(list(TAB.allowed), key=TAB.key, on_change="rerun")
    for tab, fill in zip(tabs, (_table, place_points, _paste), strict=True):
        if tab.open:
            with tab:
                fill(visitor)
    show_address(where())


def where() -> View:
    return widgets_view({"tab": TAB})


def go_to(view: View) -> None:
    set_widgets({"tab": TAB}, view)


def _heading(visitor: Visitor) -> None:
    source, study = visitor.source, visitor.current
    n_rows, n_columns = source.table.shape
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        with st.container(gap=None):
            say(f"{source.title}: {count(n_rows, 'row')}, {count(n_columns, 'column')}", "title")
            last = f"You {source.before[-1].edit}. " if source.before else ""
            tree = f"The tree has {count(study.tree.n_leaves, 'leaf', 'leaves')}." if study else ""
            say(f"{last}{tree}")
        st.button("Undo", disabled=not source.before, on_click=visitor.undo)
        st.button("Redo", disabled=not source.undone, on_click=visitor.redo)
        if study:
            rows = [data for data in (study.tree.data, study.test) if data.n_rows]
            scored = [(data.n_rows, score(study.tree, data)) for data in rows]
            st.html(scores_html(study.training.is_regression, scored), width="content")
    with st.container():  # held even when empty, so that the tabs under it are not rebuilt
        say(visitor.remark, "problem")


def _table(visitor: Visitor) -> None:
    source, study, height = visitor.source, visitor.current, PANE_HEIGHT
    with st.container():
        if visitor.upload and choose_options(visitor.upload, visitor.read):
            height -= OPTIONS_HEIGHT
            if source.before and not visitor.problem:
                say("Changing one of these reads the file again, without your edits.")
    if visitor.problem and (rows := visitor.problem.upload.dialogue.first_rows):
        say(f"The first rows of {visitor.problem.upload.name}, as they are written:", "pick")
        st.dataframe(
            pd.DataFrame.from_dict(rows, "index").rename(columns=lambda n: str(n + 1)),
            height=height - 110,
            row_height=28,
        )
        return
    target = chosen_target(source)
    data = study.training if study and study.selection.target == target else None
    names, classes = data.class_names if data else [], row_classes(source.table[target], data)
    with st.container():
        if names:
            counts = np.bincount(classes + 1, minlength=len(names) + 1)[1:]
            st.html(balance_html(target, names, counts.tolist()))
    left, right = st.columns([43, 57], gap="small")
    with left, st.container(height=height, border=False):
        list_columns(visitor, classes, len(names))
    with right:
        edit_cells(visitor, height - 24)
        say("Double-click to edit. The last line adds a row. Tick rows at the left to delete them.")


def _paste(visitor: Visitor) -> None:
    def read() -> None:
        visitor.read(Upload(PASTED, st.session_state.pasted.encode("utf-8-sig", "replace")))
        if not visitor.problem:
            st.session_state[TAB.key] = TABLE

    with st.form("paste", border=False):
        st.text_area(
            "Copy cells in a spreadsheet, with their column names, and paste them here.",
            height=380,
            key="pasted",
        )
        st.form_submit_button("Use these cells", type="primary", on_click=read)


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
