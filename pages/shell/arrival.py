"""Begin a session with the work that the browser tab has kept, and keep that copy up to date."""

import os
import secrets
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import streamlit as st

from core.export.link import Link
from core.reading.files import load

from ..components.controls import kept_place
from ..components.progress import progress_bar
from ..components.scripts import component_parts, loader, stand_in
from ..components.session import Session, current_session, start_session
from ..components.slots import Slot, show
from ..components.streamlit_internals import release_after_leaving, session_value
from ..components.streamlit_runs import wait_for_next_run
from ..state.files import File, hold
from ..state.links import open_link, open_setup
from ..state.tab_copy import files_in_tab, files_of, read_pieces, write_pieces
from ..state.work import Work
from .opening import mark_untouched

OPENING_FILE = "TREESTEP_FILE"  # the environment variable that `treestep FILE` sets
PATIENCE = 10  # seconds for which the old page stays on screen while the tab answers


def greet(page: str) -> Session:
    """The first run of a session only asks the tab what it has. The answer starts the second."""
    is_new = "session" not in st.session_state
    # To ask again would bring a second answer, and with it a run that cuts this one short.
    has_answer = bool((session_value("greeting") or {}).get("answer"))
    data = {"asking": is_new and not has_answer and secrets.token_hex(4)}
    listeners = dict.fromkeys(("on_answer_change", "on_back_change"), lambda: None)
    answer = _greeting()(key="greeting", data=data, **listeners).answer
    if is_new and answer is None and st.context.url:  # without an address there is no browser
        wait_for_next_run(PATIENCE)
        st.stop()
    with kept_place("opening"):
        if is_new:
            with progress_bar("Opening this view"):
                _begin(page, **answer or {"pieces": {}, "link": ""})
    return current_session()


@cache
def _greeting() -> Callable[..., Any]:
    parts = {"js": loader() + stand_in("greeting"), "html": component_parts("greeting").html}
    return st.components.v2.component("treestep_greeting", **parts, isolate_styles=False)


def _begin(page: str, pieces: dict[str, str], link: str) -> None:
    work, counted = read_pieces(pieces)
    if not (pieces or link):
        mark_untouched(work)
    if path := os.environ.get(OPENING_FILE):
        _open_once(work, Path(path))
    if link:
        open_link(work, Link.read(f"{page}{link}"))
    session = start_session(work, counted)
    session.in_tab = set(pieces)
    release_after_leaving(lambda: hold(files_on_server(session)))


def _open_once(work: Work, path: Path) -> None:
    try:
        file = _packed(path, path.stat().st_mtime)
    except (OSError, ValueError) as error:
        work.remark = f"Cannot open {path.name}. {error}"
        return
    if file.digest in work.lost or work.store.values.get("opening file") != file.digest:
        work.store.values["opening file"] = file.digest
        if path.suffix.lower() != ".json" or file.digest in work.lost:
            work.offer(file)
            work.take_in()
            return
        try:
            open_setup(work, path.name, file.unpack())
        except ValueError as error:
            work.remark = str(error)


@lru_cache(maxsize=1)
def _packed(path: Path, changed_at: float) -> File:
    return File.pack(path.name, load(path))


def files_on_server(session: Session) -> list[File]:
    """Those that the tab cannot keep."""
    in_tab = [] if session.is_tab_full else files_in_tab(session.work)
    return [file for file in files_of(session.work) if file not in in_tab]


def keep_in_tab(session: Session) -> None:
    def on_report(report: dict[str, Any]) -> None:
        session.in_tab = set(report.get("holds", session.in_tab))
        session.is_tab_full |= "is_full" in report

    pieces = write_pieces(session.work, session.counted)
    new = {name: text() for name, text in pieces.items() if name not in session.in_tab}
    data = {"names": list(pieces), "pieces": new, "is_full": session.is_tab_full}
    show("tab_copy", Slot("tab_copy", data | {"session": session.token}), on_report)
    session.in_tab = set(pieces)
