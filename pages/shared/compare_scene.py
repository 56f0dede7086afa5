"""Everything on the Compare page that changes with the step, ready to paint."""

from core.analysis.comparison import Parting, answers, differ
from core.drawing.candidate_charts import ranking_chart
from core.drawing.compare_charts import disagreement_map, disagreement_note
from core.drawing.markup import key_html, paragraph, table_html
from core.teaching import compare_text, profiles
from core.teaching.rival_splits import place_of, ranked_splits

from .choose_axes import Axes
from .compare_cursor import CompareCursor
from .components import Slot, chart_slot, step_slot, text_slot
from .grow_scene import Scene
from .tree_picture import tree_picture


def trees_scene(cursor: CompareCursor) -> Scene:
    scene = _frame(cursor, _why(cursor))
    for side in (0, 1):
        scene |= {f"tree_{side}": _tree(cursor, side), f"ranking_{side}": _ranking(cursor, side)}
    return scene


def maps_scene(cursor: CompareCursor, axes: Axes | None) -> Scene:
    bout, views = cursor.bout, [step.view for step in cursor.steps]
    rows, n_test = bout.bench.rows, bout.bench.test.n_rows
    both = [answers(view, rows.values) for view in views]
    level = cursor.level if cursor.level < bout.last else None
    scene = _frame(cursor, compare_text.disagreement_sentence(rows, n_test, both, level))
    shown = [feature for feature in axes or () if feature is not None]
    table, note = compare_text.disagreement_table(bout.letters, rows, n_test, both, shown)
    legend = ""
    if axes:
        grid, solid = bout.grid(axes), differ(*both)
        in_cells = [answers(view, grid.values) for view in views]
        for side in (0, 1):
            figure = disagreement_map(rows, grid, in_cells[side], in_cells[1 - side], solid)
            scene[f"map_{side}"] = chart_slot(bout.token, figure)
        legend = disagreement_note(rows, grid)
    below = paragraph(legend, "note") + table_html(table) + paragraph(note, "note")
    return scene | {"disagreeing": text_slot(below)}


def _frame(cursor: CompareCursor, sentence: str) -> Scene:
    bout, level = cursor.bout, cursor.level
    return {
        "step_bar": step_slot(bout.token, level, bout.last, f"Level {level} of {bout.last}"),
        "sentence": text_slot(paragraph(sentence, "sentence")),
        "compare_key": text_slot(key_html(cursor.steps[0].view)),
    }


def _partings(cursor: CompareCursor) -> list[Parting]:
    """Those that this level shows."""
    bout = cursor.bout
    return [own for own in bout.match.partings if bout.level_of(own) <= cursor.level]


def _why(cursor: CompareCursor) -> str:
    """About the selected parting, or else the first."""
    bout, partings, nodes = cursor.bout, _partings(cursor), cursor.nodes
    if not partings:
        is_last = cursor.level == bout.last
        return compare_text.agreement_sentence(cursor.level, bout.first_parting, is_last)
    parting = next((own for own in partings if own.nodes == nodes), partings[0])
    a, b = (study.candidates(n) for study, n in zip(bout.studies, parting.nodes, strict=True))
    return compare_text.parting_sentence(bout.letters, (a, b), parting, parting is partings[0])


def _tree(cursor: CompareCursor, side: int) -> Slot:
    study = cursor.bout.studies[side]
    slot = tree_picture(study, cursor.steps[side], cursor.nodes[side], cursor.unfolded)
    for place, parting in enumerate(_partings(cursor)):
        if card := slot.data["cards"].get(str(parting.nodes[side])):
            card |= {"mark": "cut", "footer": "parting" if place else "first parting"}
    return slot


def _ranking(cursor: CompareCursor, side: int) -> Slot:
    """The features or, where the trees differ only in how they divide one, its splits."""
    bout, nodes, steps = cursor.bout, cursor.nodes, cursor.steps
    found, other = bout.studies[side].candidates(nodes[side]), steps[1 - side].view
    has_rival = nodes in bout.match.twins and other.split_of[nodes[1 - side]] >= 0
    split = other.split(nodes[1 - side]) if has_rival else None
    is_close = any(own.nodes == nodes and own.on_same_feature for own in _partings(cursor))
    of_splits, rival = False, split and split.feature
    if split and is_close and len(found.of_feature(split.feature)) > 1:
        of_splits, rival = True, place_of(found, split)
        entries = ranked_splits(found, split.feature, rival)
    else:
        entries = profiles.ranked_features(found)
    heading = compare_text.ranking_heading(found, bool(steps[side].is_open[nodes[side]]))
    shaded = "" if rival is None else bout.letters[1 - side]
    note = paragraph(compare_text.ranking_legend(found, shaded, of_splits), "note")
    figure = ranking_chart(entries, -1 if rival is None else rival, longest_name=30)
    return chart_slot(bout.token, figure, paragraph(heading, "pick") + note)
