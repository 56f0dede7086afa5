"""Everything on the Prune page that changes with the step, ready to paint."""

from core.analysis.regions import find_regions
from core.drawing.error_chart import error_chart
from core.drawing.folding import LEGIBLE, UNFOLDED, needs_folding, window_on
from core.drawing.markup import (
    calculation_html,
    choices_html,
    key_html,
    links_html,
    paragraph,
    scores_html,
    table_html,
)
from core.drawing.pruning_cards import backdrop, pruning_cards
from core.drawing.tree_html import tree_html
from core.explain.pruning.calculation import pruning_calculation
from core.explain.pruning.sentences import pruning_sentence, rows_note
from core.explain.pruning.tables import before_and_after, options_table, steps_table
from core.explain.pruning.terms import picks
from core.explain.wording import leaves

from ..components.boundary import boundary_slot
from ..components.slots import Scene, Slot, chart_slot, text_slot
from ..components.stepper import step_slot
from ..components.tree_picture import fold_label, named, tree_slot
from ..state.cursor import Axes
from .cursor import PruneCursor


def prune_scene(cursor: PruneCursor, tab: str) -> Scene:
    place = cursor.token, tab, cursor.step, cursor.selected, cursor.unfold, *cursor.cut
    return cursor.study.memo("prune scene", place, lambda: _scene(cursor, tab), most=8)


def prune_map(cursor: PruneCursor, axes: Axes) -> Slot:
    whole, tree = cursor.trial.path.whole, cursor.trial.step(cursor.step).tree
    before = cursor.study.memo(
        "unpruned map", (cursor.token, axes), lambda: find_regions(whole, *axes)
    )
    nodes = map(int, _tree(cursor).data["cards"])
    return boundary_slot(cursor.token, tree, axes, nodes, before=before)


def _scene(cursor: PruneCursor, tab: str) -> Scene:
    trial, number, token = cursor.trial, cursor.step, cursor.token
    errors = [
        (trial.rows[name].n_rows, trial.error(name, number))
        for name in ("training", "test")
        if name in trial.rows
    ]
    scored = [(n_rows, loss**0.5 if trial.is_regression else 1 - loss) for n_rows, loss in errors]
    cuts_back = trial.recipe.method not in ("early_stop", "leaf_size")
    sizes = trial.path.n_leaves
    links = [(step, f"{name}: {leaves(sizes[step])}") for name, step in picks(trial).items()]
    return {
        "step_bar": step_slot(cursor, token, f"Step {number:,} of {trial.last:,}"),
        "scores": text_slot(scores_html(trial.is_regression, scored)),
        "sentence": text_slot(paragraph(pruning_sentence(trial, number), "sentence")),
        "tree_view": _tree(cursor),
        "key": text_slot(key_html(trial.step(number).tree, cuts_back)),
        "errors": chart_slot(token, error_chart(trial, number)),
        "picks": text_slot(links_html(links) + paragraph(rows_note(trial), "note"), token),
        f"prune_{tab}": text_slot(_tab(cursor, tab), token),
    }


def _tree(cursor: PruneCursor) -> Slot:
    trial, number, node = cursor.trial, cursor.step, cursor.selected
    tree = backdrop(trial, number)
    window = window_on(tree, tree, node, UNFOLDED if cursor.unfold else LEGIBLE)
    counts = tree.summary.n_rows[window.nodes].tobytes()
    whole = trial.path.whole_at(number)
    counted = None if tree is whole else trial.step(number).tree
    picture = cursor.study.memo(
        "prune picture",
        (cursor.token, window, counts),
        lambda: named(tree_html(whole, window, counted)),
    )
    fold = fold_label(needs_folding(tree), cursor.unfold)
    return tree_slot(cursor.token, picture, pruning_cards(trial, number, window), node, fold)


def _tab(cursor: PruneCursor, tab: str) -> str:
    trial, number = cursor.trial, cursor.step
    match tab:
        case "nodes":
            return choices_html(options_table(trial, number, cursor.selected))
        case "working":
            return calculation_html(pruning_calculation(trial, number, cursor.selected))
        case "steps":
            return choices_html(steps_table(trial, number))
    return table_html(before_and_after(trial, number))
