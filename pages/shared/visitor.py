"""One visitor's data, tree and place in it. It lives in their session and nowhere else."""

from dataclasses import dataclass, field, replace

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
    grown: Study | None = None  # as the sidebar describes it
    study: Study | None = None  # the same, unless another page has handed a tree over
    cursor: Cursor | None = None
    pages: dict[str, Page] = field(default_factory=dict)  # for `st.switch_page`
    n_grown: int = 0

    @property
    def upload(self) -> Upload | None:
        """The file that the reading options apply to."""
        return self.problem.upload if self.problem else self.source.upload

    def read(self, upload: Upload) -> None:
        """Open a file. If it cannot be used, everything else stays as it was."""
        result = upload.read()
        if isinstance(result, Problem):
            self.problem = result
        else:
            self.open(open_upload(upload, result.table))

    def open(self, source: Source) -> None:
        self.source, self.problem = source, None
        if source.is_own:
            self.own[source.name] = source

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
        self.cursor.show(step)


def current_visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor(open_example(next(iter(catalogue().values()))))
        release_after_leaving()
    visitor: Visitor = st.session_state.visitor
    return visitor
