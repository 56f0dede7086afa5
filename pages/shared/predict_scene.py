"""Everything on the Predict page that changes with the question, ready to paint."""

from core.analysis.trace import smallest_changes
from core.drawing.markup import paragraph
from core.drawing.predict_markup import answer_html, changes_html
from core.export.pictures import finished
from core.teaching.trace_text import step_sentence, turn_sentence

from .components import Slot, step_slot, text_slot
from .tree_picture import tree_picture
from .walk import Walk


def predict_scene(walk: Walk, number: int) -> dict[str, Slot]:
    key = ("walk", walk.token, walk.serial, number, walk.unfolded)
    return walk.shown.remember(key, lambda: _scene(walk, number))


def _scene(walk: Walk, number: int) -> dict[str, Slot]:
    study, tree, node, last = walk.shown, walk.shown.tree, walk.node_at(number), len(walk.turns)
    sentence = step_sentence(tree, walk.row, walk.turns, number)
    return {
        "walk_bar": step_slot(
            f"{walk.token}-{walk.serial}", number, last, f"Question {number} of {last}"
        ),
        "walk_sentence": text_slot(paragraph(sentence, "sentence")),
        "walk_tree": tree_picture(study, finished(tree), node, walk.unfolded),
        "answer": text_slot(_answer(walk, number)),
    }


def _answer(walk: Walk, number: int) -> str:
    tree, row = walk.shown.tree, walk.row
    parts = [answer_html(tree, row, walk.node_at(number))]
    if number == len(walk.turns):
        parts.append(changes_html(tree, row, smallest_changes(tree, row.values)))
    fallbacks = [turn for turn in walk.turns[:number] if turn.fell_back]
    return "".join(parts + [paragraph(turn_sentence(tree, row, t), "caution") for t in fallbacks])
