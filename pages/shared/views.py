"""Between a view and the sidebar: what a link, a saved setup or a lesson opens."""

from dataclasses import replace

import pandas as pd

from core import Settings
from core.data.columns import default_target, default_task
from core.data.examples import catalogue
from core.export.view import Between, View, pick, pick_list, settings_in, settings_view
from core.induction.criteria import CRITERIA

from .choose_generated import generated_by
from .choose_rows import MOST_PERCENT, opening_percent
from .source import OWN_FILE, Source, open_example
from .study import Selection, Study, grow_study

TASKS = ("classification", "regression")


def source_for(view: View, table: pd.DataFrame | None = None, title: str = "") -> Source:
    """A table that opens on the view's choices: the example that it names, or the one given."""
    if table is None:
        source = open_example(catalogue()[pick(view, "data", next(iter(catalogue())), catalogue())])
    else:
        source = Source(OWN_FILE, title, table, default_target(table), Settings())
    source = generated_by(replace(source, settings=settings_in(view, source.settings)), view)
    columns = list(source.table.columns)
    target = pick(view, "target", source.target, columns)
    columns.remove(target)
    return replace(
        source,
        target=target,
        task=pick(view, "task", None, TASKS),
        features=pick_list(view, "features", columns)
        if "features" in view
        else source.opening_features(target),
        test_percent=pick(view, "test", None, Between(0, MOST_PERCENT)),
    )


def study_for(view: View) -> Study:
    """The view's tree, grown apart from the sidebar."""
    source = source_for(view)
    selection, settings = _opening(source, source.target), source.settings
    if CRITERIA[settings.criterion].task is None:
        settings = replace(settings, task=selection.task)
    return grow_study(selection, settings, None)


def view_of(study: Study, in_full: bool = False) -> View:
    """What the sidebar holds. Short of `in_full`, only where it differs from the example's own."""
    selection, source = study.selection, study.selection.source
    view: View = {} if source.is_own else {"data": source.name}
    choices = _choices(selection)
    if in_full or source.example is None:
        return view | choices | settings_view(study.settings)
    fresh = open_example(source.example)
    usual = _choices(_opening(fresh, selection.target)) | {"target": fresh.target}
    view |= {name: value for name, value in choices.items() if value != usual[name]}
    return view | settings_view(study.settings, fresh.settings)


def _opening(source: Source, target: str) -> Selection:
    chosen, settings = source.opening_features(target), source.settings
    return Selection(
        source,
        target,
        source.task or default_task(source.table[target]),
        tuple(name for name in source.table.columns if name in chosen),
        opening_percent(source, target) / 100,
        settings.seed,
        settings.shuffle,
    )


def _choices(selection: Selection) -> View:
    source = selection.source
    sliders = source.generated or (source.example.generated if source.example else {})
    return {name: value for name, value in sliders.items() if name != "seed"} | {
        "target": selection.target,
        "task": selection.task,
        "features": list(selection.features),
        "test": round(100 * selection.test_share),
    }
