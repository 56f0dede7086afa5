"""The frame around every page."""

import threading
from importlib import import_module

import streamlit as st

from core.warm_up import warm_up

from .address import whereabouts
from .arrival import arrive, read_link
from .components import page_styles
from .delivery import wait_until_sent
from .sidebar import sidebar
from .toolbar import toolbar
from .visitor import current_visitor

# Each is a module with `render()`. It may name an example in `OPENS_ON`, for a new visitor.
_NAMES = ("grow", "prune", "predict", "compare", "forest", "practice", "lessons", "data")
PAGES = {name: import_module(f"pages.{name}") for name in _NAMES}


def run_app() -> None:
    st.set_page_config("Treestep", "🌳", layout="wide", initial_sidebar_state=290)
    is_new, visitor = "visitor" not in st.session_state, current_visitor()
    # Streamlit's default page has no path. So that /grow opens too, a hidden one then stands in.
    is_at_home = not st.session_state.setdefault("came_by", st.context.url or "").endswith("/grow")
    visitor.pages = {
        name: st.Page(
            own.render, title=name.title(), url_path=name, default=is_at_home and name == "grow"
        )
        for name, own in PAGES.items()
    }
    home = st.Page(PAGES["grow"].render, title="Grow", default=True, visibility="hidden")
    page = st.navigation([*visitor.pages.values(), *[home] * (not is_at_home)], position="top")
    name = page.title.lower()
    if is_new:
        read_link(visitor, name)
    if (opening := getattr(PAGES[name], "OPENS_ON", None)) and not whereabouts().is_led:
        visitor.suggest(opening)
    st.html(f"<style>{page_styles()}</style>")
    with sidebar():
        arrive(visitor, name, PAGES)
    toolbar()
    page.run()
    wait_until_sent()
    _warm_up_once()


@st.cache_resource(show_spinner=False)
def _warm_up_once() -> None:
    """The first tree needs only some of the compiled code. The rest follows in the background."""
    threading.Thread(target=warm_up, name="treestep-warm-up", daemon=False).start()
