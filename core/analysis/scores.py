"""How well a tree predicts a set of rows."""

import numpy as np

from ..data.dataset import Dataset
from ..induction.tree import Tree


def losses(outcomes: np.ndarray, data: Dataset) -> np.ndarray:
    """For each row, its squared error, or 1 if its class is wrong."""
    return np.asarray(
        (outcomes - data.target) ** 2 if data.is_regression else outcomes != data.target
    )


def score(tree: Tree, data: Dataset) -> float:
    """Accuracy for classes, root mean squared error for numbers."""
    loss = float(losses(tree.outcome[tree.descend(data.values)], data).mean())
    return float(np.sqrt(loss)) if data.is_regression else 1 - loss


def leaf_impurity(tree: Tree, leaves: np.ndarray | range) -> float:
    """The average impurity of some nodes, weighted by their rows."""
    return float(np.average(tree.summary.impurity[leaves], weights=tree.summary.weight[leaves]))
