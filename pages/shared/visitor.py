"""One visitor's data, tree and place in it. It lives in their session and nowhere else."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import pandas as pd
import streamlit as st
from streamlit.navigation.page import Page

from core import Settings, Tree
from core.data.examples import catalogue
from core.teaching.steps import Step

from .cursor import Cursor
from .departure import release_after_leaving
from .inbox import Problem, Upload
from .source import Source, open_example, open_upload
from .study import Selection, Study, grow_study


@dataclass
class Visitor:
    source: Source
    own: dict[str, Source] = field(default_factory=dict)  # the last file, paste, drawing and copies
    problem: Problem | None = None  # a file that waits for an answer, or that failed
    remark: str = ""  # why the last edit was refused, or what it cost
    grown: Study | None = None  # as the sidebar describes it
    study: Study | None = None  # the same, unless another page has handed a tree over
    cursor: Cursor | None = None
    pages: dict[str, Page] = field(default_factory=dict)  # for `st.switch_page`
    n_grown: int = 0
    # A quick second click starts its run while the first one's is still at work.
    lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def upload(self) -> Upload | None:
        """The file that the reading options apply to."""
        return self.problem.upload if self.problem else self.source.upload

    @property
    def current(self) -> Study | None:
        """The grown tree, unless it is left over from before a table that gave none."""
        return self.grown if self.grown and self.grown.selection.source is self.source else None

    def read(self, upload: Upload) -> None:
        """Open a file. If it cannot be used, everything else stays as it was."""
        result = upload.read()
        if isinstance(result, Problem):
            self.problem = result
        else:
            self.open(open_upload(upload, result.table))

    def open(self, source: Source) -> None:
        self.source, self.problem, self.remark = source, None, ""
        if source.is_own:
            self.own[source.name] = source

    def edit(self, make: Callable[[], pd.DataFrame], edit: str) -> bool:
        """Put `make()` in place of the table, unless it is refused. `edit` ends "You …"."""
        try:
            with self.lock:
                self.open(self.source.edited(make(), edit))
        except ValueError as error:
            self.remark = f"Nothing was changed. {error}"
        return not self.remark

    def undo(self) -> None:
        with self.lock:
            self.open(self.source.undo() if self.source.before else self.source)

    def redo(self) -> None:
        with self.lock:
            self.open(self.source.redo() if self.source.undone else self.source)

    def dismiss(self) -> None:
        self.problem = None

    def suggest(self, example: str) -> None:
        """Open an example for someone who has chosen nothing yet."""
        is_first = self.source.example is next(iter(catalogue().values()))
        if is_first and self.n_grown <= 1 and not (self.cursor and self.cursor.step.number):
            self.open_overgrown(example)

    def open_overgrown(self, example: str) -> None:
        source = open_example(catalogue()[example])
        self.source = replace(source, settings=Settings(source.settings.criterion))

    def is_up_to_date(self, selection: Selection, settings: Settings) -> bool:
        grown = self.grown
        return grown is not None and (grown.selection, grown.settings) == (selection, settings)

    def grow(self, selection: Selection, settings: Settings) -> None:
        """Grow the tree. Under new settings the step carries over; new data starts at the root."""
        with self.lock:
            self._grow(selection, settings)

    def _grow(self, selection: Selection, settings: Settings) -> None:
        old, step = self.grown and self.grown.selection, self.cursor and self.cursor.step
        self.grown = grow_study(selection, settings, self.grown)
        self.n_grown += 1
        is_same = old and (old.source.token, old.target) == (
            selection.source.token,
            selection.target,
        )
        if step and is_same:
            self._show(self.grown, None if 0 < step.number == step.last else step.number)
        else:
            self._show(self.grown, 0)

    def take(self, tree: Tree, origin: str) -> None:
        """Show a tree from another page, finished, until the sidebar changes.

        `origin` ends the sentence "This is …". The tree must not have seen the test rows.
        """
        assert self.grown is not None
        self._show(self.grown.with_tree(tree, origin), None)

    def put_back(self) -> None:
        assert self.grown is not None
        self._show(self.grown, None)

    def _show(self, study: Study, number: int | None) -> None:
        step = Step(study.tree, self.cursor.step.pace if self.cursor else "level", 0)
        step = step.at(step.last if number is None else number)
        # The same object, because the callbacks of the page on screen still point to it.
        self.study, self.cursor = study, self.cursor or Cursor(step, step.focus)
        self.cursor.guesses = {}
        self.cursor.show(step)


def current_visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor(open_example(next(iter(catalogue().values()))))
        release_after_leaving()
    visitor: Visitor = st.session_state.visitor
    return visitor
