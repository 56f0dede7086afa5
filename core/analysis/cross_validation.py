"""Choose a step of a path by k-fold cross-validation on the training rows, as rpart does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..data.dataset import Dataset
from ..data.holdout import fold_rows
from ..data.samples import each_fold
from ..induction.grower import grow_tree
from ..induction.search.scoring import TOLERANCE
from ..induction.tree import Tree
from ..pruning.cost_complexity import CostComplexityPath
from ..pruning.costs import node_losses
from ..pruning.path import NestedPath
from ..pruning.stopping_early import DepthPath, LeafSizePath


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """One entry a step. A later step is a simpler tree."""

    errors: np.ndarray  # the mean loss of the rows, each predicted by a tree that never saw it
    standard_errors: np.ndarray  # from the spread of the rows' losses, not of the folds'
    n_folds: int

    @property
    def best(self) -> int:
        """The simplest step with the least error."""
        return self._last_within(self.errors.min())

    @property
    def one_se_limit(self) -> float:
        return float(self.errors[self.best] + self.standard_errors[self.best])

    @property
    def one_se(self) -> int:
        """The simplest step within one standard error of the best (Breiman and others 1984)."""
        return self._last_within(self.one_se_limit)

    def _last_within(self, limit: float) -> int:
        return int(np.flatnonzero(self.errors <= limit * (1 + TOLERANCE))[-1])


def cross_validate(
    path: CostComplexityPath | DepthPath | LeafSizePath, folds: int | np.ndarray = 10
) -> CrossValidation:
    """`folds` is how many to make from the tree's seed, or each training row's fold."""
    data, settings = path.whole.data, path.whole.settings
    if not isinstance(folds, np.ndarray):
        folds = fold_rows(data, folds, settings.seed, settings.shuffle)
    names = np.unique(folds)
    if len(folds) != data.n_rows or len(names) < 2:
        raise ValueError("Cross-validation needs a fold for each training row, and two folds.")
    score, sums = _scorer(path), np.zeros((2, len(path)))
    for fold in each_fold(data, folds):
        sums += score(grow_tree(fold.training, settings), fold.held_out)
    spread = np.sqrt(np.maximum(sums[1] - sums[0] ** 2 / data.n_rows, 0))
    return CrossValidation(sums[0] / data.n_rows, spread / data.n_rows, len(names))


def _scorer(
    path: CostComplexityPath | DepthPath | LeafSizePath,
) -> Callable[[Tree, Dataset], np.ndarray]:
    """From a fold's tree and rows to (2, n_steps): the sums of the losses and of their squares."""

    def by_alpha(tree: Tree, rows: Dataset) -> np.ndarray:
        assert isinstance(path, CostComplexityPath)
        # A step is best from its alpha to the next. The geometric mean stands for that range.
        typical = np.append(np.sqrt(path.alphas[:-1] * path.alphas[1:]), np.inf)
        fold_path = CostComplexityPath(tree, path.cost)
        return _sums(fold_path, rows)[:, np.append(0, fold_path.step_for(typical[1:]))]

    def by_depth(tree: Tree, rows: Dataset) -> np.ndarray:
        assert isinstance(path, DepthPath)
        return _sums(DepthPath(tree), rows)[:, np.maximum(tree.max_depth - path.depths, 0)]

    def by_leaf_size(tree: Tree, rows: Dataset) -> np.ndarray:
        assert isinstance(path, LeafSizePath)
        trees = LeafSizePath(tree, path.sizes).trees
        return np.transpose(
            [node_losses(regrown, rows)[1:, regrown.leaves].sum(axis=1) for regrown in trees]
        )

    return {CostComplexityPath: by_alpha, DepthPath: by_depth, LeafSizePath: by_leaf_size}[
        type(path)
    ]


def _sums(path: NestedPath, rows: Dataset) -> np.ndarray:
    return np.array([path.sum_leaves(amounts) for amounts in node_losses(path.whole, rows)[1:]])
