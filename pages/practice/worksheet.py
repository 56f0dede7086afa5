"""The Practice page's worksheets for printing."""

from functools import partial

import streamlit as st

from core.course.exercises import KINDS
from core.explain.wording import count
from core.export.worksheet import worksheet

from ..components.controls import Binding, bound, checkbox, number, text
from ..components.downloads import download
from ..components.text import say
from .cursor import WorksheetCursor
from .exercises import choose_measure


def show_worksheet(cursor: WorksheetCursor) -> None:
    def tick(kind: str, is_on: bool) -> None:
        cursor.without = [it for it in KINDS if (not is_on if it == kind else it in cursor.without)]

    kinds = [kind for kind in KINDS if kind not in cursor.without]
    with st.sidebar.container(key="contents"):
        say("Exercises on the sheet", "pick")
        for kind in KINDS:
            checkbox(
                KINDS[kind].title, Binding(f"sheet-{kind}", kind in kinds, partial(tick, kind))
            )
        choose_measure(cursor)
    title, first, n_variants = str(cursor.title), cursor.first, cursor.variants
    sheet = partial(worksheet, title, kinds, cursor.measure)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text("Title", bound(cursor, "title")._replace(value=title))
        number("Variants", bound(cursor, "variants"), width=140)
        number("First variant", bound(cursor, "first"), width=140)
        make = partial(sheet, range(first, first + n_variants))
        if kinds:
            download("Worksheet", "worksheet.html", "text/html", make)
            download("Answer key", "answer_key.html", "text/html", partial(make, is_key=True))
    if not kinds:
        say("Tick an exercise in the sidebar to put it on the sheet.", "caution")
        return
    say(
        f"The file has {count(n_variants, 'variant')}, each with its own numbers and on a new "
        "page. Open it and print it. Under Exercises, the same variant number gives the same "
        "questions and marks them. This is the first variant."
    )
    with st.container(key="preview"):
        st.iframe(sheet(range(first, first + 1)), height=560)
