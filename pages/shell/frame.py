"""The frame around every page.

A full run draws the sidebar and then the page. A click on the page runs the page alone, unless
it has changed something that the sidebar shows.
"""

import threading
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

import streamlit as st

from core.drawing.markup import menu_html
from core.induction.search import tuned
from core.warm_up import warm_up, without_waiting

from ..components.controls import kept_place
from ..components.downloads import deliver_downloads, fill_menu
from ..components.long_names import Abbreviations, abbreviations
from ..components.progress import stoppable
from ..components.session import current_session
from ..components.slots import Slot, show, text_slot
from ..components.stepper import address_slots
from ..components.testing import show_file_problem
from ..components.text import say
from ..sidebar import sidebar, sidebar_state
from ..state.confirmation import Confirmation, ValidationChoice
from ..state.cursor import PAGES, Cursor, cursor_on
from ..state.work import Work
from .arrival import files_on_server, greet, keep_in_tab
from .confirmation import confirm_table
from .messages import show_messages
from .opening import show_opening_example
from .toolbar import toolbar

GROWING = "Growing the tree. On its very first run Treestep is also compiling, for a few seconds."
MENU = ("lessons", "data", "grow", "prune", "predict", "compare", "forest", "practice")
RENDERERS = {name: import_module(f"..{name}.page", __package__).render for name in PAGES}


def run_app() -> None:
    st.set_page_config("Treestep", "🌳", layout="wide", initial_sidebar_state=290)
    pages, name = _navigate()
    session = greet(name)
    work, waiting = session.work, kept_place("waiting")
    st.set_page_config(f"{name.title()} · Treestep, decision trees step by step")
    work.rest_if_no_room()
    show_opening_example(work, cursor_on(name, work.source))
    session.drawn = set()
    if work.pending and not work.problem:
        with waiting, st.spinner("Reading the file.", show_time=True), stoppable():
            work.take_in()
    _phone_menu(work, name)
    show("input_guard", Slot("input_guard", {}))
    sidebar(work, files_on_server(session))
    session.sidebar_for, session.in_sidebar = sidebar_state(work), session.drawn
    with waiting, st.spinner(GROWING), stoppable(), without_waiting(work.source.table.size):
        work.source.study_if_any  # noqa: B018 (if there is none, the page gives the cause)
    _page(name, pages)
    if not tuned.is_compiling.is_set():
        _warm_up_once()


def _navigate() -> tuple[dict[str, Any], str]:
    """The pages by name, and the one that is open.

    No page is run through Streamlit, which would drop a click on it when the visitor moves on.
    """
    # Streamlit's default page has no path. So that /grow opens too, a hidden one then stands in.
    is_at_home = not st.session_state.setdefault("came_by", st.context.url or "").endswith("/grow")
    pages = {
        name: st.Page(
            run_app, title=name.title(), url_path=name, default=is_at_home and name == "grow"
        )
        for name in MENU
    }
    home = st.Page(run_app, title="Grow", default=True, visibility="hidden")
    page = st.navigation([*pages.values(), *[home] * (not is_at_home)], position="top")
    return pages, page.title.lower()


def _phone_menu(work: Work, name: str) -> None:
    """On a phone Streamlit would hide the pages in the sidebar. Elsewhere this is not shown."""

    def go_to(place: int) -> None:
        work.next_page = MENU[place]

    menu = menu_html([page.title() for page in MENU], MENU.index(name), "pages")
    show("phone_menu", text_slot(f'<nav aria-label="Pages">{menu}</nav>'), go_to)


@st.fragment
def _page(name: str, pages: dict[str, Any]) -> None:
    session = current_session()
    work, wanted = session.work, session.work.next_page or name
    if wanted != name:
        st.switch_page(pages[wanted])
    work.next_page = ""
    work.rest_if_no_room()  # a click runs this alone, and may have made the table be read again
    if session.sidebar_for != sidebar_state(work):
        st.rerun()
    cursor, session.drawn = cursor_on(name, work.source), set()
    session.abbreviations = _abbreviations(cursor)
    with kept_place("messages"):
        show_messages(session)
    with kept_place("confirming"):
        _confirm(cursor)
    downloads, session.offers = toolbar(work, cursor), []
    with st.container(key=f"page_{name}"), stoppable(), _at_once(cursor):
        try:
            RENDERERS[name](cursor)
        except ValueError as error:
            say(str(error), "problem")
    if downloads is not None:
        fill_menu(downloads, session.offers)
    with st.container(key="unseen"):
        show("address", address_slots(cursor)["address"])
        keep_in_tab(session)
    with kept_place("delivering"):
        deliver_downloads()
    session.drop_unused_listeners()


def _abbreviations(cursor: Cursor) -> Abbreviations:
    selection = cursor.source.selection_if_any if cursor.source.is_own else None
    if selection is None:
        return {}
    return selection.memo("abbreviations", None, lambda: abbreviations(selection.training))


def _confirm(cursor: Cursor) -> None:
    if cursor.needs_table:
        confirmation = Confirmation(cursor.source)
        if confirmation.is_due and not cursor.present:
            confirm_table(confirmation)
        show_file_problem(confirmation)
        show_file_problem(ValidationChoice(cursor.source))


def _at_once(cursor: Cursor) -> AbstractContextManager[None]:
    """The page that every start opens on does not wait for the compiler."""
    return without_waiting(cursor.source.table.size) if cursor.page == PAGES[0] else nullcontext()


@st.cache_resource(show_spinner=False)
def _warm_up_once() -> None:
    """The first tree needs only some of the compiled code. The rest is loaded in the background."""
    threading.Thread(target=warm_up, name="treestep-warm-up", daemon=False).start()
