"""Beside the page names: undo, download, share, save and present."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..components.controls import Binding, button, checkbox, kept_place, popover, uploader
from ..components.downloads import download, download_menu
from ..state.cursor import PAGES, Cursor
from ..state.links import open_setup, save_setup
from ..state.work import Work
from .lecture import lecture_file
from .opening import is_untouched
from .share_link import share_link


def toolbar(work: Work, cursor: Cursor) -> DeltaGenerator | None:
    """Returns the download menu if it is open, to be filled when the page has been drawn."""
    with st.container(key="presenting_tools" if cursor.present else "tools", horizontal=True):
        _offer_undo(work, cursor)
        # The very first screen has as few controls as it can. Any step or choice brings the menu.
        is_first_sight = cursor.page == PAGES[0] and is_untouched(work)
        with kept_place("downloads"):
            downloads = None if is_first_sight else download_menu()
        switch = partial(cursor.choose, "present", not cursor.present)
        if cursor.present:
            button("Leave", switch, type="tertiary", shortcut="Escape")
            return downloads
        if menu := popover("Share", "share", type="tertiary"):
            with menu, st.container(key="share_menu"):
                _share(work, cursor)
        hint = "Large type and no sidebar. A clicker steps."
        button("Present", switch, type="tertiary", help=hint)
    return downloads


def _offer_undo(work: Work, cursor: Cursor) -> None:
    """Both or neither, so that Undo stays under the pointer. They act on the open table."""
    store = work.source.store
    with st.container(key="history", horizontal=True, width="content"):
        for label, act, changes in (
            ("Undo", work.undo, store.done),
            ("Redo", work.redo, store.undone),
        ):
            if cursor.needs_table and (store.done or store.undone):
                hint = f"You {changes[-1].action}." if changes else f"Nothing to {label.lower()}."
                button(
                    label, act, f"repeat-{label}", type="tertiary", disabled=not changes, help=hint
                )


def _share(work: Work, cursor: Cursor) -> None:
    source = work.source
    share_link(cursor)
    download(
        "Save this setup",
        f"{work.file_stem}.treestep.json",
        "application/json",
        partial(save_setup, source, cursor.page),
        "The data, column types, settings and hand edits, as one file.",
    )
    with_rows = bool(source.store.values.get("lecture has rows"))
    with st.container(horizontal=True, vertical_alignment="center"):
        download(
            "Download a lecture",
            f"{work.file_stem}.html",
            "text/html",
            partial(lecture_file, source, with_rows),
            "The growth and the pruning as one web page that needs no server or network.",
        )

        def include(is_on: bool) -> None:
            source.store.values["lecture has rows"] = is_on

        checkbox("Include the rows", Binding("lecture-rows", with_rows, include))
    uploader("Open a saved setup", "setup", partial(open_setup, work), type="json")
