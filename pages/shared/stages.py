"""The live views of a lesson: what a link's page would show, grown apart from the sidebar."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from core.analysis.contest import all_rows
from core.analysis.regions import find_regions, stretched
from core.analysis.scores import scorecard
from core.drawing.map_chart import map_chart
from core.drawing.markup import key_html, paragraph, working_html
from core.drawing.predict_markup import confusion_html
from core.export.pictures import finished
from core.export.view import Between, View, pick
from core.induction.tree import Tree
from core.teaching.facts import Subject
from core.teaching.pruning.terms import error_at
from core.teaching.wording import error_text
from core.teaching.working import impurity_working

from .choose_axes import Axes, usual_axes
from .choose_ensemble import plan_in
from .choose_pruning import recipe_in
from .components import Slot, chart_slot, text_slot
from .cursor import Cursor
from .forest_cursor import ForestCursor, Grove
from .forest_scene import ERRORS, ROOTS, forest_scene
from .grow_place import cursor_view, move_cursor
from .grow_scene import Scene, grow_scene
from .node_slots import curves_slot, map_slot, rows_slot, working_slot
from .predict_place import move_walk
from .predict_scene import predict_scene
from .prune_cursor import start_pruning
from .prune_scene import prune_map, prune_scene
from .study import Study
from .tree_picture import tree_picture
from .views import study_for
from .walk import Walk
from .workbench import Workbench


class Panel(NamedTuple):
    slot: Callable[[], Slot]
    on_click: Callable[[Any], None] | None = None


class Stage(NamedTuple):
    subject: Subject  # stays at the link's place, whatever is clicked
    panels: dict[str, Panel]
    where: Callable[[], View] = dict  # the place that clicks have led to


def set_stage(page: str, view: View) -> Stage:
    if page not in STAGES:
        raise ValueError(f"A lesson can show {', '.join(STAGES)}, but not “{page}”.")
    subject, panels, where = STAGES[page](study := study_for(view), view)
    tree, test = subject.view, study.test
    anywhere = {
        "key": Panel(lambda: text_slot(key_html(tree))),
        "map": Panel(lambda: map_slot(study.token, tree, _axes(subject.whole))),
        "test_map": Panel(lambda: _test_map(study, tree, _axes(subject.whole))),
    }
    if test.n_rows and not test.is_regression:
        anywhere["confusion"] = Panel(lambda: _confusion(study, tree))
    return Stage(subject, anywhere | panels, where)


def _grow(study: Study, view: View) -> Stage:
    cursor = Cursor(finished(study.tree), 0)
    move_cursor(cursor, study, view)
    part = partial(_part, lambda: grow_scene(study, cursor))
    panels = {
        "tree": Panel(part("tree_view"), cursor.click_tree),
        "about": Panel(part("about")),
        "ranking": Panel(part("ranking"), cursor.choose_feature),
        "detail": Panel(part("detail"), cursor.choose_candidate),
        "working": Panel(lambda: working_slot(study, cursor)),
        "impurity": Panel(
            lambda: text_slot(working_html(impurity_working(study.tree, cursor.node)))
        ),
        "curves": Panel(lambda: curves_slot(study, cursor)),
        "rows": Panel(lambda: rows_slot(study, cursor.node)),
    }
    cursor.is_guessing = False
    return Stage(
        Subject(cursor.step.view, study.tree, study.test, cursor.node),
        panels,
        partial(cursor_view, cursor),
    )


def _prune(study: Study, view: View) -> Stage:
    cursor = start_pruning(study, recipe_in(study, view))
    cursor.go_to(pick(view, "step", 0, Between(0)))
    trial, part = cursor.trial, partial(_part, lambda: prune_scene(study, cursor, "nodes"))
    panels = {
        "tree": Panel(part("tree_view"), cursor.click_tree),
        "sentence": Panel(part("sentence")),
        "errors": Panel(part("errors"), cursor.go_to),
        "picks": Panel(part("picks"), cursor.go_to),
        "map": Panel(lambda: prune_map(study, cursor, _axes(trial.path.whole))),
    }
    extras = {}
    picks = (
        {"full": 0, "best": trial.folds.best, "one_se": trial.folds.one_se} if trial.folds else {}
    )
    for name, number in picks.items():
        extras[f"{name}_leaves"] = f"{trial.path.n_leaves[number]:,}"
        extras[f"{name}_error"] = error_at(trial, "cross-validated", number)
        if study.test.n_rows:
            extras[f"{name}_test_error"] = error_at(trial, "test", number)
    tree = trial.step(cursor.number).tree
    return Stage(
        Subject(tree, trial.path.whole, study.test, cursor.node, extras),
        panels,
        lambda: {"step": cursor.number},
    )


def _predict(study: Study, view: View) -> Stage:
    walk = Walk(study)
    move_walk(walk, view)
    part = partial(_part, lambda: predict_scene(walk, walk.number))
    panels = {
        "tree": Panel(part("walk_tree"), walk.click_tree),
        "sentence": Panel(part("walk_sentence")),
        "answer": Panel(part("answer")),
    }
    cells = (f"{own.name} = {walk.row.cell(at)}" for at, own in enumerate(walk.row.features))
    leaf, extras = walk.node_at(len(walk.turns)), {"row": ", ".join(cells)}
    return Stage(Subject(study.tree, study.tree, study.test, leaf, extras), panels)


def _forest(study: Study, view: View) -> Stage:
    grove = Grove(study, plan_in(study, view), lambda share: None)
    trial, cursor = grove.trial, ForestCursor(grove, 0, grove.trial.most_disputed)
    cursor.go_to(min(pick(view, "step", grove.opening_step, Between(0)), cursor.last))

    axes = usual_axes(study.tree)

    def part(name: str, tab: str = "") -> Callable[[], Slot]:
        scene = partial(forest_scene, cursor, axes, tab)
        return _part(lambda: study.remember((tab, cursor.place), scene), name)

    panels = {
        "tree": Panel(part("tree_view"), cursor.click_tree),
        "sentence": Panel(part("sentence")),
        "key": Panel(lambda: text_slot(key_html(cursor.growth.view))),
        "map": Panel(part("forest_map")),
        "errors": Panel(part("forest_errors", ERRORS), cursor.go_to),
        "roots": Panel(part("forest_roots", ROOTS)),
    }
    extras = {"trees": f"{cursor.step:,}"}
    if cursor.step and study.test.n_rows:
        own = trial.own_errors[: cursor.step]
        errors = {"joint": trial.errors["test"][cursor.step - 1], "single": trial.single_error[1]}
        for name, error in (errors | {"least": own.min(), "most": own.max()}).items():
            extras[f"{name}_error"] = error_text(error, study.test.is_regression)
    return Stage(
        Subject(trial.single, trial.single, study.test, extras=extras),
        panels,
        lambda: {"step": cursor.step},
    )


def _practice(study: Study, view: View) -> Stage:
    bench = Workbench(study)
    bench.make_splits(view)
    own, greedy = bench.own, bench.greedy
    panels = {
        "tree": Panel(
            lambda: tree_picture(own, finished(own.tree), bench.node, False), bench.click_tree
        ),
        "greedy_tree": Panel(lambda: tree_picture(greedy, finished(greedy.tree), 0, False)),
    }
    return Stage(Subject(own.tree, own.tree, study.test), panels)


STAGES = {
    "grow": _grow,
    "prune": _prune,
    "predict": _predict,
    "forest": _forest,
    "practice": _practice,
}


def _part(scene: Callable[[], Scene], name: str) -> Callable[[], Slot]:
    return lambda: scene().get(name, text_slot(""))


def _axes(tree: Tree) -> Axes:
    if (axes := usual_axes(tree)) is None:
        raise ValueError("Every feature has too many categories to fit along an axis.")
    return axes


def _test_map(study: Study, tree: Tree, axes: Axes) -> Slot:
    rows = all_rows(tree.data, study.test)
    figure = map_chart(
        rows, stretched(find_regions(tree, *axes), rows), np.arange(study.test.n_rows)
    )
    note = paragraph("Solid points are test rows. Faint ones are training rows.", "note")
    return chart_slot(study.token, figure, below=note)


def _confusion(study: Study, tree: Tree) -> Slot:
    table = confusion_html(scorecard(tree, study.test), tree.data.class_names)
    return text_slot(paragraph("The test rows", "pick") + table)
