"""The frame around every page."""

import threading
from importlib import import_module

import streamlit as st

from core.warm_up import warm_up

from .address import whereabouts
from .arrival import arrive, read_link
from .components import page_styles
from .sidebar import sidebar
from .toolbar import toolbar
from .visitor import current_visitor

# Each is a module with `render()`. It may name an example in `OPENS_ON`, for a new visitor.
_NAMES = ("grow", "prune", "predict", "compare", "forest", "practice", "lessons", "data")
PAGES = {name: import_module(f"pages.{name}") for name in _NAMES}


def run_app() -> None:
    st.set_page_config("Treestep", "🌳", layout="wide", initial_sidebar_state=290)
    is_new, visitor = "visitor" not in st.session_state, current_visitor()
    visitor.pages = {
        name: st.Page(module.render, title=name.title(), url_path=name, default=name == "grow")
        for name, module in PAGES.items()
    }
    page = st.navigation(list(visitor.pages.values()), position="top")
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
    _warm_up_once()


@st.cache_resource(show_spinner=False)
def _warm_up_once() -> None:
    """The first tree needs only some of the compiled code. The rest follows in the background."""
    threading.Thread(target=warm_up, name="treestep-warm-up", daemon=False).start()
