"""While a candidate is being tried: the tree and the decision boundary that it would give."""

from core.analysis.trial_split import with_trial_split
from core.drawing.cards import cards, node_card
from core.drawing.folding import Room, window_on
from core.drawing.markup import links_html, paragraph
from core.drawing.tree_html import tree_html
from core.explain.growth.profiles import trial_sentence
from core.export.pictures import finished
from core.induction.splits import Split

from ..components.boundary import boundary_slot
from ..components.slots import Scene, text_slot
from ..components.tree_picture import named, tree_slot
from ..state.cursor import Axes
from .cursor import GrowCursor

ROOM = Room(nodes=9, per_level=5, levels=2)  # it shares the frame with the boundary


def trial_scene(cursor: GrowCursor) -> Scene:
    """In place of those slots of the step's scene."""
    study, step, found, node = cursor.study, cursor.growth, cursor.found, cursor.node
    split = found.split(*cursor.candidate)
    tree = with_trial_split(step.subtree, found, split)
    window = window_on(tree, tree, node, ROOM)
    shown = cards(finished(tree), window, node)
    for other in shown:
        if other == node or tree.parent[other] == node:
            shown[other] = shown[other]._replace(mark="tried")
        elif step.is_open[other]:
            shown[other] = node_card(step.tree, other, is_open=True)
    stop = links_html([(0, "Stop trying")])
    sentence = paragraph(trial_sentence(found, *cursor.candidate), "sentence", stop)
    scene = {
        "sentence": text_slot(sentence),
        "tree_view": tree_slot(study.token, named(tree_html(tree, window)), shown, node),
    }
    if axes := _axes_that_show(cursor, split):
        scene["trial_boundary"] = boundary_slot(study.token, tree, axes, window.nodes, found.rows)
    return scene


def _axes_that_show(cursor: GrowCursor, split: Split) -> Axes | None:
    """The page's own, with the split's features brought in where they are not among them."""
    axes = cursor.axes
    if axes is None or not set(split.features) <= {
        *cursor.axis_features(cursor.study.tree).values()
    }:
        return None
    if set(split.features) <= set(axes):
        return axes
    return split.feature, split.partner if split.is_oblique else axes[0]
