"""One visitor's data, tree and place in it. It lives in their session and nowhere else."""

from dataclasses import dataclass

import streamlit as st

from core import Settings
from core.data.examples import catalogue
from core.teaching.steps import Step

from .cursor import Cursor
from .source import Source, Upload, open_example, open_upload
from .study import Selection, Study


@dataclass
class Visitor:
    source: Source
    uploaded: Source | None = None  # the last file that could be read
    unread: Upload | None = None  # a file that waits for an answer, or that failed
    file_problem: ValueError | None = None
    study: Study | None = None
    cursor: Cursor | None = None

    def read(self, upload: Upload) -> None:
        """Open a file. If it cannot be used, everything else stays as it was."""
        try:
            self.source = self.uploaded = open_upload(upload)
            self.unread = self.file_problem = None
        except ValueError as error:
            self.unread, self.file_problem = upload, error.with_traceback(None)

    def is_up_to_date(self, selection: Selection, settings: Settings) -> bool:
        study = self.study
        return study is not None and (study.selection, study.tree.settings) == (selection, settings)

    def grow(self, selection: Selection, settings: Settings) -> None:
        """Grow the tree. Under new settings the step carries over; new data starts at the root."""
        before, cursor = self.study, self.cursor
        self.study = Study(selection, settings, before)
        step = Step(self.study.tree, cursor.step.pace if cursor else "level", 0)
        old = before.selection if before else None
        if cursor and old and (old.source, old.target) == (selection.source, selection.target):
            was_finished = 0 < cursor.step.number == cursor.step.last
            step = step.at(step.last if was_finished else cursor.step.number)
        # The same object, because the callbacks of the page on screen still point to it.
        self.cursor = cursor or Cursor(step, step.focus)
        self.cursor.show(step)


def current_visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor(open_example(next(iter(catalogue().values()))))
    visitor: Visitor = st.session_state.visitor
    return visitor
