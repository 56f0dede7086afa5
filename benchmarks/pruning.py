"""Cost-complexity pruning of fully grown trees, beside scikit-learn."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

from core import Settings, cross_validate, grow, pruning_path

from . import tables
from .timing import alone, side_by_side


def run() -> Iterator[str]:
    yield "| Pruning | Treestep | scikit-learn | Ratio |\n|---|--:|--:|--:|"
    for kind, table in (("continuous", tables.clusters(10_000)), ("noise", tables.noise(10_000))):
        yield f"| Grow, path and 10 folds, 10,000 x 20 {kind} | {_with_folds(table)} |"
    tree = grow(tables.friedman(10_000), "y", Settings("mse"))
    timing = alone(lambda: pruning_path(tree))
    yield f"| The path of a tree with {tree.n_leaves:,} leaves | {timing} |"


def _with_folds(table: pd.DataFrame) -> str:
    """The peer only finds the 11 paths. It would need a new fit to score each alpha."""
    features, target = table.drop(columns="y").to_numpy(), table["y"].to_numpy()
    parts = [np.arange(len(table)), *(rows for rows, _ in KFold(10).split(features))]
    find_path = DecisionTreeClassifier().cost_complexity_pruning_path
    return side_by_side(
        lambda: cross_validate(pruning_path(grow(table, "y"), "impurity")),
        lambda: [find_path(features[rows], target[rows]) for rows in parts],
        repeats=3,
    )
