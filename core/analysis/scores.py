"""How well a tree predicts a set of rows."""

import numpy as np

from ..data.dataset import Dataset
from ..induction.tree import Tree
from ..pruning.costs import mean_loss


def score(tree: Tree, data: Dataset) -> float:
    """Accuracy for classes, root mean squared error for numbers."""
    loss = mean_loss(tree, data)
    return float(np.sqrt(loss)) if data.is_regression else 1 - loss


def leaf_impurity(tree: Tree, leaves: np.ndarray | range) -> float:
    """The average impurity of some nodes, weighted by their rows."""
    return float(np.average(tree.summary.impurity[leaves], weights=tree.summary.weight[leaves]))
