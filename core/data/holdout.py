"""Set test rows aside."""

import numpy as np

from .dataset import Dataset

LEAST_ROWS = 50  # a smaller table trains on all its rows, so that its numbers match the book
TEST_SHARE = 0.3


def hold_out(data: Dataset, share: float, seed: int) -> tuple[Dataset, Dataset]:
    """(training rows, test rows), with the same mix of classes, or of high and low, in each."""
    random = np.random.default_rng(seed)
    shuffled = random.permutation(data.n_rows)
    by_target = shuffled[data.target[shuffled].argsort(kind="stable")]
    # Walk along the rows in target order and take one each time the running quota passes a whole.
    quota = np.floor(np.arange(data.n_rows + 1) * share + 0.5)
    is_test = np.zeros(data.n_rows, bool)
    is_test[by_target] = np.diff(quota) > 0
    if not data.is_regression:
        labels = data.target.astype(int)
        is_test &= np.bincount(labels)[labels] > 1  # a class's only row stays in training
    return data.take(np.flatnonzero(~is_test)), data.take(np.flatnonzero(is_test))
