"""Which nodes of a large tree are drawn, and which stay folded inside them."""

from dataclasses import dataclass
from itertools import pairwise

from ..induction.tree import ROOT, Tree

MOST_NODES = 31
MOST_CHILDREN = 12  # a wider split shows its branches a page at a time
ANCESTORS = 3


@dataclass(frozen=True)
class Window:
    top: int
    children: tuple[tuple[int, range], ...]  # each unfolded node, with its children on show

    @property
    def nodes(self) -> list[int]:
        return [self.top, *(child for _, shown in self.children for child in shown)]


def window_on(view: Tree, tree: Tree, node: int) -> Window:
    """The highest window that shows `node` and, if `view` has split it, its children.

    It depends on the whole tree, not on the step, so nodes stay put while it is in use.
    """
    path, anchor = tree.path(node), ROOT
    while True:
        window = _window_from(tree, anchor)
        drawn = set(window.nodes)
        if node in drawn and (view.split_of[node] < 0 or node in dict(window.children)):
            return window
        deepest = next(step for step in reversed(path) if step in drawn)
        # An unfolded node that does not show the next one on the path has it on another page.
        anchor = path[path.index(deepest) + (deepest in dict(window.children))]


def _window_from(tree: Tree, anchor: int) -> Window:
    """Some ancestors for context, then from `anchor` down: by level, larger nodes first."""
    path = tree.path(anchor)[-ANCESTORS - 1 :]
    children = {parent: _page(tree, parent, child) for parent, child in pairwise(path)}
    room = MOST_NODES - 1 - sum(map(len, children.values()))
    level = [anchor]
    while level:
        below: list[int] = []
        for node in sorted(level, key=lambda node: -tree.summary.n_rows[node]):
            shown = tree.children(node)[:MOST_CHILDREN]
            if shown and (len(shown) <= room or node == anchor):
                children[node], room = shown, room - len(shown)
                below += shown
        level = below
    return Window(path[0], tuple(sorted(children.items())))


def _page(tree: Tree, parent: int, child: int) -> range:
    siblings = tree.children(parent)
    start = siblings.index(child) // MOST_CHILDREN * MOST_CHILDREN
    return siblings[start : start + MOST_CHILDREN]
