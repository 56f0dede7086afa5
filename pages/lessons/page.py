"""The Lessons page's contents, and a lesson under the step bar."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.course.glossary import index, look_up
from core.course.lessons import Lesson
from core.drawing.glossary_markup import glossary_html
from core.drawing.markup import menu_html

from ..components.controls import bound, button, select
from ..components.session import current_work
from ..components.slots import show, text_slot
from ..components.stepper import Stepper, step_slot, top_row
from ..components.text import heading, say
from ..state.links import open_link
from .cursor import GLOSSARY, LessonsCursor
from .step import show_step


def render(cursor: LessonsCursor) -> None:
    lessons = {name: cursor.read(name) for name in cursor.files}
    titles = [
        f"{number}. {lesson.title if isinstance(lesson, Lesson) else cursor.files[name].name}"
        for number, (name, lesson) in enumerate(lessons.items(), 1)
    ]
    places = {name: place for place, name in enumerate(lessons)}
    place = places.get(cursor.lesson, len(places))
    with st.sidebar.container(key="contents"):
        menu = text_slot(menu_html([*titles, "Glossary"], place, "contents"))
        show("lesson_list", menu, cursor.turn_to)
    title_row = heading(titles[place] if place < len(titles) else "Glossary")
    if cursor.lesson == GLOSSARY:
        _show_glossary(cursor, places, title_row)
    elif isinstance(lesson := lessons[cursor.lesson], Lesson):
        _step_through(cursor, lesson, place, title_row)
    else:
        say(f"Cannot read {cursor.files[cursor.lesson].name}. {lesson}", "problem")


def _show_glossary(cursor: LessonsCursor, places: dict[str, int], row: DeltaGenerator) -> None:
    with row:
        looks = {"placeholder": "Find a term", "label_visibility": "collapsed", "width": 300}
        select("Find a term", bound(cursor, "term"), list(index()), **looks)
    entries = glossary_html(places, look_up(cursor.term) if cursor.term else None)
    show("glossary", text_slot(entries), cursor.turn_to)


def _step_through(cursor: LessonsCursor, lesson: Lesson, place: int, row: DeltaGenerator) -> None:
    number, is_last = cursor.step, cursor.step == cursor.last
    bar = step_slot(cursor, cursor.lesson, f"Step {number} of {cursor.last}", plays=False)
    with row, top_row():
        Stepper(cursor, lambda cursor: {"step_bar": bar}).show_bar()
    step_row = st.container(
        key="lesson_step", horizontal=True, vertical_alignment="center", gap="xsmall"
    )
    try:
        with st.container(key="lesson"):
            link = show_step(cursor, lesson.steps[number - 1], step_row)
    except ValueError as error:
        raise ValueError(f"Step {number} of this lesson cannot be shown. {error}") from None
    with step_row:
        button(f"Open this in {link.page.title()}", partial(open_link, current_work(), link))
        if is_last:
            label = "Glossary" if place + 1 == len(cursor.files) else "Next lesson"
            button(label, partial(cursor.turn_to, place + 1), type="primary")
