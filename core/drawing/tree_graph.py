"""The tree as a Graphviz graph."""

import re
import textwrap
from collections import Counter
from typing import NamedTuple

import graphviz

from ..data.features import Feature
from ..explain.growth.node_text import MOST_CATEGORIES, contents, impurity_text, node_title
from ..explain.growth.steps import Step
from ..explain.growth.why_stopped import stop_label
from ..explain.wording import count, figure
from ..induction.branch_labels import branch_labels, subject
from ..induction.splits import Split
from ..induction.tree import ROOT, Tree
from .folding import Window
from .palette import ACCENT, NEUTRAL, NUMBER, class_colour
from .text import for_dot, shorten

BAR_WIDTH = 66
LONGEST_NAME = 24
WIDEST_BRANCH = 13
FILE_STYLES = {
    "open": f'STYLE="ROUNDED,DASHED" COLOR="{ACCENT}"',
    "leaf": f'STYLE="ROUNDED" COLOR="{NEUTRAL}" BGCOLOR="#F1F2F7"',
}


class Card(NamedTuple):
    """The parts of a node's picture that change from step to step."""

    state: str  # "open", "decision", "leaf" or "folded"
    headline: str
    footer: str
    tooltip: str
    on_path: bool = False  # from the root to the selected node
    mark: str = ""  # in pruning: "cut", "doomed", "ghost" or "bypassed"


def cards(step: Step, window: Window, selected: int) -> dict[int, Card]:
    """A card for each node of the window that this step shows."""
    unfolded, path = dict(window.children), set(step.tree.path(selected))
    leaves_under = step.subtree.leaves_under
    shown = {}
    for node in window.nodes:
        if step.subtree.is_present[node]:
            card = node_card(step.tree, node, step.is_open[node])
            card = card if node in unfolded else folded(card, leaves_under[node])
            shown[node] = card._replace(on_path=node in path)
    return shown


def numbered_cards(step: Step, window: Window) -> dict[int, Card]:
    """For an exercise: each node's number stands in place of its footer."""
    return {n: card._replace(footer=f"node {n}") for n, card in cards(step, window, ROOT).items()}


def tree_graph(
    tree: Tree, window: Window, fixed: dict[int, Card] | None = None
) -> graphviz.Digraph:
    """For the page, which lays each step's cards over it. A file needs them `fixed` in it."""
    # A wide tree is shown smaller, which leaves height to spare for longer branches.
    widths = Counter(tree.depth[window.nodes].tolist())
    gap = min(max(1.1 * max(widths.values()) / len(widths) - 1.2, 0.35), 1.1)
    graph = graphviz.Digraph(
        graph_attr={
            "ordering": "out",
            "splines": "line",
            "nodesep": "0.06",
            "ranksep": f"{gap:.2f}",
            "bgcolor": "transparent",
        },
        node_attr={"shape": "plain", "fontname": "Helvetica", "fontsize": "12"},
        edge_attr={"arrowhead": "none", "color": NEUTRAL, "tailport": "box:s", "headport": "n"},
    )
    above = "" if window.top == ROOT else f"⋮ level {tree.depth[window.top]}"
    graph.node(f"n{window.top}", _label(tree, window.top, above, fixed), id=f"node-{window.top}")
    for parent, shown in window.children:
        split, siblings = tree.split(parent), tree.children(parent)
        answers = branch_labels(split, tree.subject(parent), MOST_CATEGORIES)
        for child in shown:
            width = 1 + WIDEST_BRANCH * tree.summary.n_rows[child] / tree.summary.n_rows[window.top]
            label = _label(tree, child, answers[child - siblings[0]], fixed)
            graph.node(f"n{child}", label, id=f"node-{child}")
            graph.edge(f"n{parent}", f"n{child}", id=f"edge-{child}", penwidth=f"{width:.2f}")
        if len(shown) < len(siblings):
            following = shown.stop if shown.stop in siblings else siblings[0]
            text = f"+ {count(len(siblings) - len(shown), 'more branch', 'more branches')}"
            graph.node(f"more{parent}", text, id=f"more-{shown[0]}-{following}")
            graph.edge(f"n{parent}", f"more{parent}", id=f"edge-{shown[0]}-more", style="dashed")
    return graph


def folded(card: Card, n_leaves: int) -> Card:
    """The card of a node whose children, if it has any, are not drawn."""
    if card.state != "decision":
        return card
    return card._replace(state="folded", footer=f"+ {n_leaves:,} leaves")


def node_card(tree: Tree, node: int, is_open: bool = False) -> Card:
    tooltip = f"{node_title(tree, node)}\nLevel {tree.depth[node]}: {contents(tree, node)}"
    measure = "" if tree.settings.method.uses_p_value else impurity_text(tree, node)
    if is_open:
        return Card("open", "?", measure or "open", tooltip)
    if tree.split_of[node] >= 0:
        split = tree.split(node)
        name = subject(split, _short_names(tree, split)).name
        footer = measure or count(len(tree.children(node)), "group")
        return Card("decision", f"{name}?", footer, tooltip)
    return Card("leaf", _answer(tree, node), stop_label(tree, node), tooltip)


def _short_names(tree: Tree, split: Split) -> dict[int, Feature]:
    """A slanted split's two names are shortened one by one, which keeps its slope whole."""
    most = 14 if split.is_oblique else LONGEST_NAME
    return {f: Feature(shorten(tree.data.features[f].name, most), "number") for f in split.features}


def _answer(tree: Tree, node: int) -> str:
    answer = figure(tree.outcome[node]) if tree.data.is_regression else tree.outcome_text(node)
    return shorten(answer, LONGEST_NAME)


def _label(tree: Tree, node: int, branch: str, fixed: dict[int, Card] | None) -> str:
    """The branch's answer, over a box with a headline, a bar, the rows and a footer."""
    card = fixed[node] if fixed else node_card(tree, node)
    style = FILE_STYLES.get(card.state if fixed else "", 'STYLE="ROUNDED"')
    unbroken = re.sub("(?<=[≤>]) |(?<= or) ", "\u00a0", shorten(branch, 56))  # keep "≤ 5" whole
    lines = textwrap.wrap(unbroken, max(12, len(unbroken) // 3), break_long_words=False)
    answer = "<BR/>".join(for_dot(shorten(line, LONGEST_NAME + 4)) for line in lines)
    box = [
        f'<FONT POINT-SIZE="14"><B>{for_dot(card.headline)}</B></FONT>',
        _bar(tree, node),
        _rows_text(tree, node),
        f'<FONT POINT-SIZE="11">{for_dot(card.footer)}</FONT>',
    ]
    room = 8 * len(_answer(tree, node))  # pruning can make any node a leaf
    cells = "".join(f'<TR><TD WIDTH="{room}">{part}</TD></TR>' for part in box)
    top = f'<TR><TD><FONT POINT-SIZE="13">{answer}</FONT></TD></TR>' if answer else ""
    # Graphviz centres a node on its level. Room under it keeps the box in line with its siblings'.
    bottom = f'<TR><TD HEIGHT="{15 * (len(lines) - 1)}"></TD></TR>' if len(lines) > 1 else ""
    return (
        f'<<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">{top}<TR><TD>'
        f'<TABLE PORT="box" {style} CELLBORDER="0" CELLSPACING="3" CELLPADDING="1">'
        f"{cells}</TABLE></TD></TR>{bottom}</TABLE>>"
    )


def _rows_text(tree: Tree, node: int) -> str:
    """The class counts while they fit, as in "5 : 9"; otherwise the number of rows."""
    counts = " : ".join(f"{total:.0f}" for total in tree.counts[node])
    fits = not tree.data.is_regression and len(tree.classes) > 1 and len(counts) <= 13
    return counts if fits else count(tree.summary.n_rows[node], "row")


def _bar(tree: Tree, node: int) -> str:
    """Class shares, or how far up the range of the nodes' means this one lies."""
    if tree.summary.n_rows[node] == 0:
        parts = [(1.0, f"{NEUTRAL}44")]
    elif tree.data.is_regression:
        low, high = tree.outcome.min(), tree.outcome.max()
        share = 0.05 + 0.95 * (tree.outcome[node] - low) / ((high - low) or 1)
        parts = [(share, NUMBER), (1 - share, f"{NEUTRAL}44")]
    else:
        parts = [(share, class_colour(k)) for k, share in enumerate(tree.shares[node])]
    cells = "".join(
        f'<TD WIDTH="{max(round(share * BAR_WIDTH), 1)}" HEIGHT="11" BGCOLOR="{colour}"></TD>'
        for share, colour in parts
        if share > 0
    )
    return (
        f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="0" FIXEDSIZE="TRUE" '
        f'WIDTH="{sum(max(round(s * BAR_WIDTH), 1) for s, _ in parts if s > 0)}" HEIGHT="11">'
        f"<TR>{cells}</TR></TABLE>"
    )
