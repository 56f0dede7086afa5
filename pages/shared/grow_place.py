"""The Grow page's part of a view."""

from core.export.view import Between, View, pick
from core.teaching.steps import Step

from .address import Widget, set_widgets, widgets_view
from .cursor import Cursor
from .node_panel import TABS
from .study import Study
from .visitor import current_visitor

WIDGETS = {
    "pace": Widget("pace", "level", ("level", "node")),
    "tab": Widget("tab", next(iter(TABS)), TABS),
    "guess": Widget("guess_first", False, (False, True)),
}


def where() -> View:
    cursor = current_visitor().cursor
    assert cursor is not None
    return widgets_view(WIDGETS) | cursor_view(cursor)


def go_to(view: View) -> None:
    visitor = current_visitor()
    assert visitor.study is not None and visitor.cursor is not None
    set_widgets(WIDGETS, view)
    move_cursor(visitor.cursor, visitor.study, view)


def cursor_view(cursor: Cursor) -> View:
    guess = cursor.guesses.get(cursor.node) if cursor.is_guessing else None
    place = {
        "step": cursor.step.number or None,
        "node": None if cursor.node == cursor.step.focus else cursor.node,
        "picked": guess and guess.feature,
        "feature": cursor.feature,
        "split": cursor.candidate,
        "unfold": cursor.unfolded or None,
    }
    return {name: own for name, own in place.items() if own is not None}


def move_cursor(cursor: Cursor, study: Study, view: View) -> None:
    step = Step(study.tree, WIDGETS["pace"].value_in(view, "pace"), 0)
    cursor.show(step.at(pick(view, "step", 0, Between(0))))
    cursor.unfolded = pick(view, "unfold", False, (False, True))
    cursor.is_guessing = WIDGETS["guess"].value_in(view, "guess")
    node = pick(view, "node", cursor.node, cursor.step.view.is_present.nonzero()[0].tolist())
    found = study.candidates(node)
    if (picked := pick(view, "picked", None, found.order)) is not None:
        cursor.guess(found, picked)
    cursor.choose_node(node, pick(view, "feature", None, found.order))
    n_splits = len(found.of_feature(cursor.candidate_in(found)[0]))
    cursor.candidate = pick(view, "split", None, Between(0, n_splits - 1))
