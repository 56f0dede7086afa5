"""The Grow page's part of a view."""

from core.export.view import Between, View, pick
from core.teaching.steps import Step

from .address import Widget, set_widgets, widgets_view
from .node_panel import TABS
from .visitor import current_visitor

WIDGETS = {
    "pace": Widget("pace", "level", ("level", "node")),
    "tab": Widget("tab", next(iter(TABS)), TABS),
}


def where() -> View:
    cursor = current_visitor().cursor
    assert cursor is not None
    place = {
        "step": cursor.step.number or None,
        "node": None if cursor.node == cursor.step.focus else cursor.node,
        "feature": cursor.feature,
        "split": cursor.candidate,
        "unfold": cursor.unfolded or None,
    }
    return widgets_view(WIDGETS) | {name: own for name, own in place.items() if own is not None}


def go_to(view: View) -> None:
    visitor = current_visitor()
    study, cursor = visitor.study, visitor.cursor
    assert study is not None and cursor is not None
    set_widgets(WIDGETS, view)
    step = Step(study.tree, view.get("pace", "level"), 0)
    cursor.show(step.at(pick(view, "step", 0, Between(0))))
    cursor.unfolded = pick(view, "unfold", False, (False, True))
    node = pick(view, "node", cursor.node, cursor.step.view.is_present.nonzero()[0].tolist())
    found = study.candidates(node)
    cursor.choose_node(node, pick(view, "feature", None, found.order))
    n_splits = len(found.of_feature(cursor.candidate_in(found)[0]))
    cursor.candidate = pick(view, "split", None, Between(0, n_splits - 1))
