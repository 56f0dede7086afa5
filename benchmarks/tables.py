"""Seeded tables to time on."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_friedman1


def _table(features: np.ndarray, target: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(features).add_prefix("x").assign(y=target)


def clusters(n_rows: int, n_classes: int = 2) -> pd.DataFrame:
    """20 continuous features, half of them informative."""
    return _table(
        *make_classification(n_rows, 20, n_informative=10, n_classes=n_classes, random_state=7)
    )


def noise(n_rows: int) -> pd.DataFrame:
    random = np.random.default_rng(7)
    return _table(random.random((n_rows, 20)), random.integers(2, size=n_rows))


def friedman(n_rows: int) -> pd.DataFrame:
    return _table(*make_friedman1(n_rows, 20, noise=1, random_state=7))


def few_values(n_rows: int) -> pd.DataFrame:
    return clusters(n_rows).round()
