"""Show text that may hold users' words. Streamlit's own text elements read it as Markdown."""

import streamlit as st

from core.drawing.markup import paragraph


def say(text: str, style: str = "note") -> None:
    if text:
        st.html(paragraph(text, style))
