"""Beside the page names: share, save and present."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from core.export.setup_file import Setup, read_setup, write_setup

from .address import current_query, head_for, whereabouts
from .choose_pruning import current_recipe
from .lecture import lecture_file
from .study import Study
from .text import say
from .views import source_for, view_of
from .visitor import Visitor, current_visitor


def toolbar() -> None:
    is_presenting = st.session_state.get("presenting", False)
    with st.container(key="presenting_tools" if is_presenting else "tools", horizontal=True):
        if not is_presenting:
            _share_menu()
        st.button(
            "Leave" if is_presenting else "Present",
            type="tertiary",
            help=None if is_presenting else "Large type and no sidebar. A clicker steps.",
            shortcut="Escape" if is_presenting else None,
            on_click=lambda: st.session_state.update(presenting=not is_presenting),
        )


@st.fragment
def _share_menu() -> None:
    menu = st.popover("Share", type="tertiary", key="share", on_change="rerun")
    visitor = current_visitor()
    if menu.open:
        with menu:
            if visitor.grown:
                _link()
                _downloads(visitor, visitor.grown)
            _open_setup(visitor)


def _link() -> None:
    if query := current_query():
        say("A link to this very view:")
        st.code(f"{st.context.url}?{query}", language=None, wrap_lines=True)
    else:
        say("A link cannot carry your own table. A saved setup can.")


def _downloads(visitor: Visitor, study: Study) -> None:
    source, own = study.selection.source, whereabouts()
    table, name = source.table if source.is_own else None, PurePath(source.title).stem
    setup = Setup(source.title, table, view_of(study, True), own.page, own.awaited | own.places)
    st.download_button(
        "Save this setup",
        partial(write_setup, setup),
        f"{name}.treestep.json",
        "application/json",
        help="The data, column types, settings and hand edits, as one file.",
        on_click="ignore",
    )
    pace = visitor.cursor.step.pace if visitor.cursor else "level"
    with st.container(horizontal=True, vertical_alignment="center"):
        button, with_rows = st.empty(), st.checkbox("Include the rows")
        button.download_button(
            "Download a lecture",
            partial(lecture_file, study, pace, current_recipe(study), with_rows),
            f"{name}.html",
            "text/html",
            help="The growth and the pruning as one web page that needs no server or network.",
            on_click="ignore",
        )


def _open_setup(visitor: Visitor) -> None:
    number = st.session_state.setdefault("setups_opened", 0)  # a new key empties the box
    if (file := st.file_uploader("Open a saved setup", "json", key=f"setup-{number}")) is None:
        return
    try:
        setup = read_setup(file.getvalue())
        source = source_for(setup.view, setup.table, setup.title)
    except ValueError as error:
        say(f"Cannot open {file.name}. {error}", "problem")
        return
    page = setup.page if setup.page in visitor.pages else "grow"
    st.session_state.setups_opened += 1
    head_for(visitor, source, setup.places)
    st.switch_page(visitor.pages[page])
