"""Exercises that are small enough for paper. A kind, a criterion and a seed give the same one."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from . import on_splits, on_trees
from .setting import THEMES, Exercise, Setting

CRITERIA = ("entropy", "gini")


class Kind(NamedTuple):
    title: str
    attempt: Callable[[Setting], Exercise | None]  # None where the rows make a poor exercise


KINDS = {
    "impurity": Kind("An impurity", on_splits.impurity),
    "gain": Kind("A gain", on_splits.gain),
    "feature": Kind("The best feature", on_splits.best_feature),
    "threshold": Kind("The best threshold", on_splits.best_threshold),
    "chi-square": Kind("A chi-square", on_splits.chi_square_test),
    "tree": Kind("A whole tree", on_trees.whole_tree),
    "classify": Kind("Classify a row", on_trees.classify),
    "prune": Kind("The next node to prune", on_trees.next_to_prune),
}


@lru_cache(maxsize=256)
def make_exercise(kind: str, criterion: str, seed: int) -> Exercise:
    random = np.random.default_rng([seed, *kind.encode()])
    setting = Setting(random, THEMES[random.integers(len(THEMES))], criterion)
    while (exercise := KINDS[kind].attempt(setting)) is None:
        pass
    return exercise
