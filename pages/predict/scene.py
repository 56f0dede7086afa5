"""Everything on the Predict page that changes with the question, ready to paint."""

from core.analysis.trace import smallest_changes
from core.drawing.markup import key_html, paragraph
from core.drawing.palette import ACCENT
from core.drawing.predict_markup import answer_html, changes_html
from core.explain.prediction.trace_text import step_sentence, turn_sentence
from core.export.pictures import finished

from ..components.slots import Scene, text_slot
from ..components.stepper import step_slot
from ..components.tree_picture import tree_picture
from .cursor import PredictCursor


def predict_scene(cursor: PredictCursor) -> Scene:
    place = cursor.token, cursor.step, cursor.unfold
    return cursor.shown.memo("predict scene", place, lambda: _scene(cursor))


def _scene(cursor: PredictCursor) -> Scene:
    study, step = cursor.shown, cursor.step
    sentence = step_sentence(study.tree, cursor.followed, cursor.turns, step)
    return {
        "step_bar": step_slot(cursor, cursor.token, f"Question {step} of {cursor.last}"),
        "sentence": text_slot(paragraph(sentence, "sentence")),
        "tree_view": tree_picture(
            study, finished(study.tree), cursor.node_at(step), cursor.unfold, traveller=ACCENT
        ),
        "key": text_slot(key_html(study.tree)),
        "answer": text_slot(_answer(cursor)),
    }


def _answer(cursor: PredictCursor) -> str:
    tree, row, step = cursor.shown.tree, cursor.followed, cursor.step
    parts = [answer_html(tree, row, cursor.node_at(step))]
    if step == cursor.last:
        parts.append(changes_html(tree, row, smallest_changes(tree, row.values)))
    fallbacks = [turn for turn in cursor.turns[:step] if turn.fell_back]
    return "".join(parts + [paragraph(turn_sentence(tree, row, t), "caution") for t in fallbacks])
