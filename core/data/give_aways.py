"""Find a feature that tells the target all by itself, such as a copy of it under another name."""

import numpy as np

from .dataset import Dataset

LEAST_ROWS, MOST_ROWS = 12, 2_000
MOST_DISAGREEMENT = 0.02  # as a share of what two rows taken at random would have


def give_aways(data: Dataset) -> list[str]:
    """The features by which a row's nearest neighbour has nearly always the same target."""
    if data.n_rows < LEAST_ROWS:
        return []
    # Shuffled, or a file that is sorted by its target would make equal values look telling.
    sample = data.take(np.random.default_rng(0).permutation(data.n_rows)[:MOST_ROWS])
    _, target, counts = np.unique(sample.target, return_inverse=True, return_counts=True)
    # A numeric target is compared by its ranks, so that one outlier decides nothing.
    by_chance = (
        2 * target.var() if data.is_regression else 1 - np.square(counts / len(target)).sum()
    )
    found = []
    for feature, values in zip(sample.features, sample.values, strict=True):
        order = values.argsort(kind="stable")
        ranked = np.fmin(values[order], np.inf)  # so that one missing value equals another
        steps, is_new = np.diff(target[order]), ranked[1:] != ranked[:-1]
        if feature.kind == "nominal":
            steps = steps[~is_new]  # only rows of one category are neighbours
        if data.is_regression:
            disagreement = np.square(steps, dtype=float).sum()
        else:  # a number has to pass from each class to the next once
            passes = (
                0
                if feature.kind == "nominal"
                else min((is_new & (steps != 0)).sum(), len(counts) - 1)
            )
            disagreement = np.count_nonzero(steps) - passes
        if len(steps) > sample.n_rows / 2 and disagreement < MOST_DISAGREEMENT * by_chance * len(
            steps
        ):
            found.append(feature.name)
    return found
