"""One step of a lesson: its text, its slider and question, and its live pictures."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.course.facts import Subject
from core.course.lessons import LessonStep, Slider, fill
from core.drawing.markup import with_terms
from core.drawing.text import for_html
from core.export.link import Link, Values, as_text, from_text

from ..components.answering import ask
from ..components.controls import Binding, segments, slider
from ..components.session import current_work
from ..components.slots import show, text_slot
from ..components.text import as_label
from ..state.store import Memo
from .cursor import LessonsCursor
from .stages import Stage, set_stage


def show_step(cursor: LessonsCursor, step: LessonStep, title_row: DeltaGenerator) -> Link:
    """Returns the link of what is on show."""
    words, aside = st.container(key="lesson_text").columns([58, 42], gap="medium")
    with aside:
        slid = _slide(cursor, step.slider) if step.slider else {}
    memo, (page, values) = current_work().memo, Link.read(step.link)
    subject_of = partial(subject_in, memo, step, slid)
    title_row.html(f'<h2 class="ts-step-title">{for_html(fill(step.title, subject_of))}</h2>')
    with words:
        show("prose", text_slot(f'<p class="ts-prose">{with_terms(step.pieces(subject_of))}</p>'))
    if question := step.ask(subject_of):
        with aside:
            name = f"{cursor.lesson}-{cursor.step}-{question.key}"
            ask(question, name, fill(step.why, subject_of))
    stage = set_stage(memo, Link(page, values | slid), cursor.clicked)
    sides = [names for names in (step.left, step.right) if names]
    for column, names in zip(st.columns(len(sides) or 1, gap="small"), sides, strict=False):
        with column:
            for name in names:
                _show_panel(cursor, stage, name)
    return stage.link


def subject_in(memo: Memo, step: LessonStep, slid: Values, other: str | None) -> Subject:
    """What the step's figures describe. It stays at the link's place, whatever is clicked."""
    if other is not None and other not in step.others:
        raise ValueError(f"“{other}” is not among this step's others.")
    page, values = Link.read(step.link if other is None else step.others[other])
    link = Link(page, values | slid if other is None else slid | values)
    return memo("subject", repr(link), lambda: set_stage(memo, link).subject(), most=8)


def _slide(cursor: LessonsCursor, given: Slider) -> Values:
    texts = [value if isinstance(value, str) else as_text(value) for value in given.values]
    titles = {place: as_label(str(name)) for place, name in enumerate(given.names or texts)}
    place = cursor.slid if cursor.slid in titles else given.start
    binding = Binding(f"slider-{cursor.lesson}-{cursor.step}", place, cursor.slide)
    choose = slider if len(texts) > 2 else segments
    choose(as_label(given.label), binding, titles, label_visibility="visible")
    return {given.key: from_text(texts[place or 0])}


def _show_panel(cursor: LessonsCursor, stage: Stage, name: str) -> None:
    def keep_place(click: Callable[[Any], object], value: object) -> None:
        click(value)
        cursor.clicked = stage.cursor.values()

    if name not in stage.panels:
        raise ValueError(f"There is no view “{name}” here. There are: {', '.join(stage.panels)}.")
    slot, click = stage.panels[name]
    show(f"lesson_{name}", slot(), click and partial(keep_place, click))
