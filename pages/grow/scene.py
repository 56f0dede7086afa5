"""Everything on the Grow page that changes with the step, ready to paint."""

from core.analysis.scores import score
from core.course.guessing import guess_sentence
from core.drawing.candidate_charts import category_chart, cuts_chart, ranking_chart
from core.drawing.column_markup import guess_html
from core.drawing.markup import key_html, paragraph, scores_html
from core.explain.column_summary import row_classes, summarise
from core.explain.growth import profiles
from core.explain.growth.node_text import node_title
from core.explain.growth.why_split import node_sentence, step_sentence
from core.induction.candidates import NodeCandidates

from ..components.slots import Scene, Slot, chart_slot, text_slot
from ..components.stepper import step_slot
from ..components.tree_picture import tree_picture
from ..state.study import Study
from .cursor import GrowCursor

MOST_TO_GUESS = 30


def grow_scene(cursor: GrowCursor) -> Scene:
    memo, step = cursor.study.memo, (cursor.section, cursor.pace, cursor.step)
    guesses = cursor.guess and repr(cursor.guesses)
    place = *step, cursor.node, cursor.feature, cursor.split, cursor.unfold, guesses
    about_step = memo("grow step", step, lambda: _step(cursor), most=8)
    return about_step | memo("grow node", place, lambda: _node(cursor), most=8)


def _step(cursor: GrowCursor) -> Scene:
    study, step, train = cursor.study, cursor.growth, cursor.study.tree.data
    label = f"{'Level' if step.pace == 'level' else 'Split'} {step.number:,} of {step.last:,}"
    scored = [
        (data.n_rows, score(step.subtree, data)) for data in (train, study.test) if data.n_rows
    ]
    return {
        "step_bar": step_slot(cursor, f"{study.token}-{step.pace}", label),
        "scores": text_slot(scores_html(train.is_regression, scored)),
        "sentence": text_slot(paragraph(step_sentence(step, study.candidates), "sentence")),
        "key": text_slot(key_html(step.subtree)),
    }


def _node(cursor: GrowCursor) -> Scene:
    study, step, node, found = cursor.study, cursor.growth, cursor.node, cursor.found
    why, token = node_sentence(step, found), f"{study.token}-{node}"
    if cursor.guess and step.is_open[node] and node in (guesses := cursor.judged()):
        why = guess_sentence(found, guesses[node], guesses.values())
    about = paragraph(node_title(study.tree, node), "title") + paragraph(why, "why")
    scene = {"tree_view": tree_picture(study, step, node, cursor.unfold), "about": text_slot(about)}
    if cursor.hides(node):
        return scene | {"guess": text_slot(_features_to_guess(study, found), token)}
    feature, place = cursor.candidate
    caution = paragraph(profiles.inexact_note(found), "caution")
    return scene | {
        "ranking": chart_slot(
            token,
            ranking_chart(profiles.ranked_features(found), feature),
            caution + paragraph(profiles.ranking_note(found), "note"),
        ),
        "detail": _detail(f"{token}-{feature}", found, feature, place),
    }


def _features_to_guess(study: Study, found: NodeCandidates) -> str:
    """In the table's order, which gives nothing away. Of very many, the best are offered."""
    data, cells = study.tree.data, study.rows_table(found.rows, len(found.rows))
    classes, columns = row_classes(cells[data.target_name], data), {}
    for feature in sorted(found.order[:MOST_TO_GUESS]):
        name = data.features[feature].name
        columns[feature] = name, summarise(cells[name], classes, len(data.classes))
    return paragraph("Which feature wins here? Pick one to see the scores.", "pick") + guess_html(
        columns
    )


def _detail(token: str, found: NodeCandidates, feature: int, place: int) -> Slot:
    column, classes = found.tree.data.features[feature], found.tree.data.class_names
    entries = profiles.listed_candidates(found, feature)
    if not entries:
        figure = None
    elif profiles.is_cut(found, feature):
        bars, score = profiles.histogram(found, feature), profiles.height_name(found)
        figure = cuts_chart(entries, place, bars, column, classes, score)
    elif len(entries) > 1:
        figure = ranking_chart(entries, place, longest_name=36)
    else:
        figure = category_chart(profiles.category_bars(found, feature), column, classes)
    heading = paragraph(profiles.candidate_line(found, feature, place), "pick")
    note = paragraph(profiles.candidates_note(found, feature, len(entries)), "note")
    return chart_slot(token, figure, heading, note)
