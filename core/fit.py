"""The public way to grow a tree."""

from collections.abc import Hashable

import pandas as pd

from .data.columns import default_task
from .data.dataset import Task, make_dataset, require_columns
from .induction.criteria import CRITERIA
from .induction.growth import grow_tree
from .induction.settings import Settings
from .induction.tree import Tree


def grow(table: pd.DataFrame, target: Hashable, settings: Settings | None = None) -> Tree:
    """Grow a tree on every row that has a target, with every other column as a feature."""
    settings = settings or Settings()
    if not isinstance(settings, Settings):
        raise ValueError(f"Give the settings as Settings(...), not as {settings!r}.")
    require_columns(table, [target])
    return grow_tree(make_dataset(table, target, _task(table[target], settings)), settings)


def _task(target: pd.Series, settings: Settings) -> Task:
    # CHAID would take each number for a class of its own, unless told that this is meant.
    if settings.is_chaid and settings.task is None and default_task(target) == "regression":
        raise ValueError(
            f"CHAID predicts classes, and “{target.name}” looks like a quantity. "
            'Use criterion="mse", or task="classification" if its values are class labels.'
        )
    return CRITERIA[settings.criterion].task
