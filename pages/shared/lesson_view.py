"""One step of a lesson: its text, its slider and question, and its live views."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from core.drawing.markup import with_terms
from core.export.view import View, as_query, as_text, from_query
from core.teaching.facts import Subject
from core.teaching.lessons import LessonStep, Slider, fill

from .answering import ask
from .components import show, text_slot
from .stages import Stage, set_stage
from .text import as_label, say

MOST_STAGES = 12


def show_step(step: LessonStep, key: str) -> tuple[str, View]:
    """Returns the page and the view that are on show."""
    words, aside = st.container(key="lesson_text").columns([58, 42], gap="medium")
    with aside:
        slid = _slide(step.slider, key) if step.slider else {}
    page, view = read_link(step.link)
    view |= slid
    subject_of = partial(_subject, step, slid)
    with words:
        say(fill(step.title, subject_of), "title")
        show("prose", text_slot(f'<p class="ts-prose">{with_terms(step.pieces(subject_of))}</p>'))
    if question := step.ask(subject_of):
        with aside:
            ask(question, f"{key}-{question.key}", fill(step.why, subject_of))
    sides = [names for names in (step.left, step.right) if names]
    for column, names in zip(st.columns(len(sides) or 1, gap="small"), sides, strict=False):
        with column:
            _show_panels(_stage(page, view), names)
    return page, view | _stage(page, view).where()


def read_link(link: str) -> tuple[str, View]:
    """The page and view of a whole address, or of its end: "grow?data=iris"."""
    parts = urlsplit(link)
    page = parts.path.rpartition("/")[2] or "grow"
    return page, from_query(dict(parse_qsl(parts.query)))


def _stage(page: str, view: View) -> Stage:
    """A visitor's own, because clicks move its cursor."""
    stages = st.session_state.setdefault("stages", lru_cache(MOST_STAGES)(_set_stage))
    stage: Stage = stages(f"{page}?{as_query(view)}")
    return stage


def _set_stage(link: str) -> Stage:
    return set_stage(*read_link(link))


def _subject(step: LessonStep, slid: View, other: str | None) -> Subject:
    if other is not None and other not in step.others:
        raise ValueError(f"“{other}” is not among this step's others.")
    page, view = read_link(step.link if other is None else step.others[other])
    return _stage(page, view | slid if other is None else slid | view).subject


def _slide(slider: Slider, key: str) -> View:
    texts = [own if isinstance(own, str) else as_text(own) for own in slider.values]
    names = [str(name) for name in slider.names] or texts
    label, places = as_label(slider.label), range(len(texts))
    shared: dict[str, Any] = {"key": f"slider-{key}", "persist_state": "session"}
    shared["format_func"] = lambda at: as_label(names[at])
    if len(texts) > 2:
        place = st.select_slider(label, places, slider.start, **shared)
    else:
        place = st.segmented_control(label, places, default=slider.start, required=True, **shared)
    return from_query({slider.key: texts[place]})


def _show_panels(stage: Stage, names: Sequence[str]) -> None:
    for name in names:
        if name not in stage.panels:
            raise ValueError(
                f"There is no view “{name}” here. There are: {', '.join(stage.panels)}."
            )
        panel = stage.panels[name]
        show(f"lesson_{name}", panel.slot(), panel.on_click)
