"""A step of a study's growth, ready for the tree view."""

from core.drawing.folding import LEGIBLE, UNFOLDED, Room, window_on
from core.drawing.tree_graph import cards
from core.teaching.steps import Step

from .components import Slot, tree_slot
from .study import Study


def tree_picture(study: Study, step: Step, node: int, unfolded: bool, room: Room = LEGIBLE) -> Slot:
    """`node` is the selected one. `room` is what the frame holds until the tree is unfolded."""
    window = window_on(step.view, step.tree, node, UNFOLDED if unfolded else room)
    is_large = unfolded or len(window.nodes) < int(step.tree.is_present.sum())
    shown = cards(step, window, node)
    return tree_slot(study.token, study.picture(window), shown, node, unfolded, is_large)
