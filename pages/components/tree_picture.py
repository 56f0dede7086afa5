"""A tree, ready for the tree view."""

from zlib import crc32

from core.drawing.folding import LEGIBLE, UNFOLDED, Room, window_on
from core.drawing.tree_graph import Card, cards, tree_graph
from core.drawing.tree_svg import tree_svg
from core.explain.growth.steps import Step

from ..state.study import Study
from .slots import Slot


def tree_slot(
    token: str, svg: str, cards: dict[int, Card], selected: int, unfolded: bool, is_large: bool
) -> Slot:
    """Reports a node that is clicked or, for a large tree, "Fold" or "Unfold"."""
    shown = {str(node): card._asdict() for node, card in cards.items()}
    fold = ("Fold" if unfolded else "Unfold") if is_large else ""
    data = {"token": token, "svg": svg, "cards": shown, "selected": selected}
    return Slot(
        "tree_view", data | {"picture": crc32(svg.encode()), "unfolded": unfolded, "fold": fold}
    )


def tree_picture(study: Study, step: Step, node: int, unfolded: bool, room: Room = LEGIBLE) -> Slot:
    """`node` is the selected one. `room` is what the frame holds until the tree is unfolded."""
    window = window_on(step.subtree, step.tree, node, UNFOLDED if unfolded else room)
    is_large = unfolded or len(window.nodes) < int(step.tree.is_present.sum())
    svg = study.memo("picture", window, lambda: tree_svg(tree_graph(study.tree, window)), most=16)
    return tree_slot(study.token, svg, cards(step, window, node), node, unfolded, is_large)
