"""Downloads, and the menu that offers whatever a page has shown.

A file is made by the run that follows the press, and so after every change that came before it.
Streamlit's own button would make it beside that run, from the page as it was.
"""

import json
import secrets
from collections import Counter
from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Tree
from core.drawing.markup import paragraph
from core.export.same_in_code.files import OnScreen, to_zip

from ..state.cursor import AnyTreeCursor, Cursor
from ..state.memory import need_to_grow, room
from .controls import button, popover
from .offers import Content, File, Offer, Plot, file_stem
from .progress import stoppable
from .scripts import PLOTLY_ADDRESS
from .session import current_session
from .slots import Slot, show
from .streamlit_internals import serve
from .text import as_label, say

NOTHING = "This page shows no tree, chart or calculation to download."
PLOT = "application/vnd.plotly.v1+json"  # the browser makes a picture of it


def download_menu() -> DeltaGenerator | None:
    return popover(":material/download:", "downloads", help="Download", type="tertiary")


def fill_menu(menu: DeltaGenerator, offers: list[Offer]) -> None:
    """Call when the page has been drawn. Offers with the same title are numbered."""
    seen: Counter[str] = Counter()
    with menu, st.container(key="download_menu"):
        say("" if offers else NOTHING)
        for title, files, note in offers:
            seen[title] += 1
            _offer_line(title if seen[title] == 1 else f"{title} {seen[title]}", note, files())


def _offer_line(title: str, note: str, files: list[File]) -> None:
    stem = file_stem(title)
    with st.container(key=f"offer_{stem}", horizontal=True, vertical_alignment="center"):
        st.html(paragraph(title, "pick") + paragraph(note, "note"))
        for label, name, mime, make in files:
            download(label, name.format(stem), mime, make, key=f"{stem}-{label}")


def same_in_code_offer(tree: Tree, cursor: Cursor) -> Offer:
    def make() -> bytes:
        return to_zip(on_screen(tree, cursor))

    file = File("The same in code", "same_in_code.zip", "application/zip", make)
    return Offer("Training rows", lambda: [file], "With Python and R that grow the tree again.")


def on_screen(tree: Tree, cursor: Cursor) -> OnScreen:
    """A tree on show, with where it comes from. Only the Prune page's cursor has a recipe."""
    if not isinstance(cursor, AnyTreeCursor):
        return OnScreen(tree, tree, getattr(cursor, "recipe", None))
    giver = None if cursor.tree is None else cursor.giver(cursor.tree)
    return OnScreen(tree, cursor.study.tree, getattr(giver, "recipe", None), cursor.study.origin)


def download(
    label: str,
    name: str,
    mime: str,
    make: Callable[[], Content],
    hint: str | None = None,
    key: str = "",
) -> None:
    """`key` tells apart buttons that have the same label."""
    makers = current_session().makers
    if name in makers:
        makers[name] = mime, make
    button(
        label, lambda: makers.update({name: (mime, make)}), f"download-{key or label}", help=hint
    )


def deliver_downloads() -> None:
    """Call when the page has been drawn. A file stays on offer until the browser has saved it."""
    session = current_session()
    for name, (mime, make) in list(session.makers.items()):
        try:
            need = need_to_grow(session.work.source.table)  # the file may hold the whole table
            with room(need), st.spinner("Making the file."), stoppable():
                content = make()
            session.outbox[secrets.token_hex(4)] = *_as_sent(content, mime), name
        except ValueError as error:
            st.toast(as_label(str(error), most=300))
        del session.makers[name]
    if session.outbox:
        files = {
            token: [serve(*file), file[2], file[1] == PLOT]
            for token, file in session.outbox.items()
        }
        data = {"files": files, "script": PLOTLY_ADDRESS}
        show("saver", Slot("saver", data), lambda token: session.outbox.pop(token, 0))


def _as_sent(content: Content, mime: str) -> tuple[bytes, str]:
    if isinstance(content, Plot):
        return json.dumps(content._asdict()).encode(), PLOT
    return content.encode() if isinstance(content, str) else content, mime
