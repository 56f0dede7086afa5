"""The Lessons page: short guided lessons over the other pages' views, and the glossary."""

import os
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from core.drawing.glossary_markup import glossary_html
from core.drawing.markup import menu_html
from core.export.view import Between, View, pick
from core.teaching.glossary import glossary
from core.teaching.lessons import Lesson, lesson_files, read_lesson
from pages.shared.address import open_view, show_address
from pages.shared.components import show, show_step_bar, step_after, step_slot, text_slot
from pages.shared.lesson_view import show_step
from pages.shared.text import say
from pages.shared.visitor import current_visitor

OWN_LESSONS = "TREESTEP_LESSONS"  # the environment variable that `treestep --lessons` sets
GLOSSARY = "glossary"


@dataclass
class Bookmark:
    name: str
    step: int = 0
    term: str | None = None

    def turn_to(self, place: int) -> None:
        self.name, self.step, self.term = [*_files(), GLOSSARY][place], 0, None

    def move(self, move: str, last: int) -> None:
        self.step = step_after(move, self.step, last)


def render() -> None:
    bookmark, files = _bookmark(), _files()
    lessons = {name: _read(path) for name, path in files.items()}
    titles = [
        f"{place}. {own.title if isinstance(own, Lesson) else files[name].name}"
        for place, (name, own) in enumerate(lessons.items(), 1)
    ]
    place = list(files).index(bookmark.name) if bookmark.name in files else len(files)
    with st.sidebar.container(key="contents"):
        menu = text_slot(menu_html([*titles, "Glossary"], place, "contents"))
        show("lesson_list", menu, bookmark.turn_to)
    if place == len(files):
        say("Glossary", "heading")
        places = {name: at for at, name in enumerate(files)}
        entries = glossary_html(places, glossary().get(bookmark.term or ""))
        show("glossary", text_slot(entries), bookmark.turn_to)
        show_address(where())
    elif isinstance(lesson := lessons[bookmark.name], Lesson):
        _step_through(lesson, place)
    else:
        say(f"Cannot read {files[bookmark.name].name}. {lesson}", "problem")


@st.fragment
def _step_through(lesson: Lesson, place: int) -> None:
    bookmark, last = _bookmark(), len(lesson.steps) - 1
    number = bookmark.step = min(bookmark.step, last)
    top = st.container(key="top", horizontal=True, vertical_alignment="center", gap="small")
    with top:
        bar = step_slot(
            bookmark.name, number, last, f"Step {number + 1} of {last + 1}", plays=False
        )
        show_step_bar("step_bar", bar, lambda move: bookmark.move(move, last))
    try:
        with st.container(key="lesson"):
            page, view = show_step(lesson.steps[number], f"{bookmark.name}-{number}")
    except ValueError as error:
        say(f"Step {number + 1} of this lesson cannot be shown. {error}", "problem")
        return
    if top.button(
        f"Open this in {page.title()}", type="primary" if number == last else "secondary"
    ):
        open_view(current_visitor(), page, view)
    is_final = place + 1 == len(_files())
    if number == last and top.button("Glossary" if is_final else "Next lesson"):
        bookmark.turn_to(place + 1)
        st.rerun()
    show_address(where())


def where() -> View:
    """Steps count from 1 here, as they do on screen."""
    bookmark = _bookmark()
    view: View = {"lesson": bookmark.name} | ({"term": bookmark.term} if bookmark.term else {})
    return view | ({"step": bookmark.step + 1} if bookmark.step else {})


def go_to(view: View) -> None:
    names, term = [*_files(), GLOSSARY], pick(view, "term", None, glossary())
    name = pick(view, "lesson", GLOSSARY if term else names[0], names)
    st.session_state.bookmark = Bookmark(name, pick(view, "step", 1, Between(1)) - 1, term)


def _bookmark() -> Bookmark:
    if "bookmark" not in st.session_state:
        st.session_state.bookmark = Bookmark(next(iter(_files())))
    bookmark: Bookmark = st.session_state.bookmark
    return bookmark


def _files() -> dict[str, Path]:
    return lesson_files(*map(Path, filter(None, [os.environ.get(OWN_LESSONS)])))


def _read(path: Path) -> Lesson | str:
    """Read at each visit, so that a teacher sees a change at once. A fault is told as text."""
    try:
        return read_lesson(path)
    except ValueError as error:
        return str(error)


if __name__ == "__main__":  # a link to this page can reach a new server before app.py has run
    from pages.shared.navigation import run_app

    run_app()
