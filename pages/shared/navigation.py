"""The frame around every page."""

import threading
from pathlib import Path

import streamlit as st

from core.warm_up import warm_up
from pages import grow

from .sidebar import sidebar

STYLE = f"<style>{Path(__file__).with_name('page.css').read_text(encoding='utf-8')}</style>"


def run_app() -> None:
    st.set_page_config("Treestep", "🌳", layout="wide", initial_sidebar_state=290)
    page = st.navigation(
        [st.Page(grow.render, title="Grow", url_path="grow", default=True)], position="top"
    )
    st.html(STYLE)
    sidebar()
    page.run()
    _warm_up_once()


@st.cache_resource(show_spinner=False)
def _warm_up_once() -> None:
    """The first tree needs only some of the compiled code. The rest follows in the background."""
    threading.Thread(target=warm_up, name="treestep-warm-up", daemon=False).start()
