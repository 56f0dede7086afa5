"""The Practice page's worksheets for printing."""

from functools import partial

import streamlit as st

from core.export.view import Between, View, pick_list
from core.export.worksheet import MOST_VARIANTS, worksheet
from core.teaching.exercises import KINDS
from core.teaching.wording import count

from .address import Widget, set_widgets, widgets_view
from .downloads import download
from .exercise_view import MEASURE, SEEDS, choose_measure
from .study import Study
from .text import say

TITLE = Widget("sheet-title", "Decision trees", ())
VARIANTS = Between(1, MOST_VARIANTS)
WIDGETS = {
    "measure": MEASURE,
    "variants": Widget("sheet-variants", 2, VARIANTS),
    "first": Widget("sheet-first", 1, Between(1, SEEDS.most - MOST_VARIANTS)),
}
TICKS = {kind: Widget(f"sheet-{kind}", True, (False, True)) for kind in KINDS}


def render(study: Study) -> None:
    with st.sidebar.container(key="contents"):
        say("Exercises on the sheet", "pick")
        kinds = [
            kind for kind, own in TICKS.items() if st.checkbox(KINDS[kind].title, **own.arguments)
        ]
        criterion = choose_measure()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = st.text_input("Title", **TITLE.arguments) or ""
        n_variants, first = (
            int(
                st.number_input(label, *WIDGETS[name].allowed, width=140, **WIDGETS[name].arguments)
            )
            for name, label in (("variants", "Variants"), ("first", "First number"))
        )
        make = partial(worksheet, title, kinds, criterion, range(first, first + n_variants))
        if kinds:
            download("Worksheet", "worksheet.html", "text/html", make)
            download("Answer key", "answer_key.html", "text/html", partial(make, is_key=True))
    if not kinds:
        say("Tick an exercise in the sidebar to put it on the sheet.", "caution")
        return
    say(
        f"{count(n_variants, 'variant')}, each with its own numbers. Open a file and print it: "
        "each variant starts a new page. Under Exercises, the same variant number gets the same "
        "questions, marked. The first looks like this:"
    )
    with st.container(key="preview"):
        st.iframe(worksheet(title, kinds, criterion, range(first, first + 1)), height=560)


def where(study: Study) -> View:
    left_out = list(widgets_view(TICKS))
    return widgets_view(WIDGETS | {"title": TITLE}) | ({"without": left_out} if left_out else {})


def go_to(study: Study, view: View) -> None:
    set_widgets(WIDGETS, view)
    st.session_state[TITLE.key] = str(view.get("title", TITLE.default))
    set_widgets(TICKS, dict.fromkeys(pick_list(view, "without", KINDS), False))
