"""Some variants of a tree on the same training and test rows."""

from dataclasses import dataclass, replace

import numpy as np

from ..data.dataset import Dataset
from ..data.holdout import fold_rows
from ..induction.settings import Settings
from ..induction.tree import Tree
from .variants import Variant

MOST_CELLS_FOR_TEN = 20_000  # a larger table gets five folds


@dataclass(frozen=True, eq=False)
class ScoredTree:
    variant: Variant
    tree: Tree
    fold_errors: np.ndarray


def make_folds(data: Dataset, settings: Settings, most: int = 10) -> np.ndarray:
    if data.n_rows < 2:
        raise ValueError("A comparison needs two training rows at least.")
    n_folds = min(most if data.values.size <= MOST_CELLS_FOR_TEN else 5, data.n_rows)
    return fold_rows(data, n_folds, settings.seed, settings.shuffle)


def all_rows(training: Dataset, test: Dataset) -> Dataset:
    """The test rows, then the training rows. For showing answers, never for learning."""
    names = ("values", "target", "weights", "positions")
    joined = {n: np.concatenate([getattr(test, n), getattr(training, n)], axis=-1) for n in names}
    return replace(training, **joined)  # type: ignore[arg-type]
