"""Show text that may hold users' words. Streamlit's own text elements read it as Markdown."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.drawing.markup import paragraph
from core.drawing.text import for_html, shorten

_PLAIN = re.compile(r"[^\W_]+([ _][^\W_]+)*|[0-9.]+[0-9]")


def say(text: str, style: str = "note") -> None:
    if text:
        st.html(paragraph(text, style))


def heading(text: str) -> DeltaGenerator:
    """A page's one heading. What is put in the row that it returns stands to its right."""
    row = st.container(key="heading", horizontal=True, vertical_alignment="center", gap="small")
    row.html(f"<h1>{for_html(text)}</h1>")
    return row


def as_label(name: str, most: int = 40) -> str:
    """A label is read as Markdown, except inside a code span."""
    name = shorten(" ".join(name.split()), most)
    fence = "`" * (1 + max(map(len, re.findall("`+", name)), default=0))
    return name if _PLAIN.fullmatch(name) else f"{fence} {name} {fence}"
