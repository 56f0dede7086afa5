"""The frame around every page."""

import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import streamlit as st

from core.warm_up import warm_up

from .sidebar import sidebar
from .visitor import current_visitor

# Each is a module with `render()`. It may name an example in `OPENS_ON`, for a new visitor.
_NAMES = ("grow", "prune", "predict", "compare", "forest", "practice", "lessons", "data")
PAGES = {name: import_module(f"pages.{name}") for name in _NAMES if find_spec(f"pages.{name}")}
_SHEETS = sorted(Path(__file__).with_name("styles").glob("*.css"))
STYLE = f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in _SHEETS)}</style>"


def run_app() -> None:
    st.set_page_config("Treestep", "🌳", layout="wide", initial_sidebar_state=290)
    visitor = current_visitor()
    visitor.pages = {
        name: st.Page(module.render, title=name.title(), url_path=name, default=name == "grow")
        for name, module in PAGES.items()
    }
    page = st.navigation(list(visitor.pages.values()), position="top")
    name = page.title.lower()
    if opening := getattr(PAGES[name], "OPENS_ON", None):
        visitor.suggest(opening)
    st.html(STYLE)
    sidebar(name)
    page.run()
    _warm_up_once()


@st.cache_resource(show_spinner=False)
def _warm_up_once() -> None:
    """The first tree needs only some of the compiled code. The rest follows in the background."""
    threading.Thread(target=warm_up, name="treestep-warm-up", daemon=False).start()
