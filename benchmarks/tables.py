"""Seeded tables to time on."""

from collections.abc import Callable
from functools import cache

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


@cache
def large_csv() -> bytes:
    return clusters(100_000).round(5).to_csv(index=False).encode()


def noise(n_rows: int) -> pd.DataFrame:
    random = np.random.default_rng(7)
    return _table(random.random((n_rows, 20)), random.integers(2, size=n_rows))


def friedman(n_rows: int) -> pd.DataFrame:
    return _table(*make_friedman1(n_rows, 20, noise=1, random_state=7))


def few_values(n_rows: int) -> pd.DataFrame:
    return clusters(n_rows).round()


def wide(n_rows: int) -> pd.DataFrame:
    return _table(*make_classification(n_rows, 1_999, n_informative=20, random_state=7))


def many_classes(n_rows: int) -> pd.DataFrame:
    table = friedman(n_rows)
    return table.assign(y=pd.qcut(table["y"], 100, labels=False).map("c{}".format))


def many_blanks(n_rows: int) -> pd.DataFrame:
    table = clusters(n_rows)
    is_blank = np.random.default_rng(7).random((n_rows, 20)) < 0.4
    return table.drop(columns="y").mask(is_blank).assign(y=table["y"])


def many_categories(n_rows: int) -> pd.DataFrame:
    """Two features each with 4, 12, 50, 500 and 5,000 categories, which are shuffled quantiles."""
    table, random = clusters(n_rows), np.random.default_rng(7)
    columns = {
        name: random.permutation(n_categories)[pd.qcut(table[name], n_categories, labels=False)]
        for name, n_categories in zip(table.columns, [4, 12, 50, 500, 5_000] * 2, strict=False)
    }
    return pd.DataFrame(columns).map("v{}".format).astype("category").assign(y=table["y"])


def lopsided(n_rows: int) -> pd.DataFrame:
    """The class flips every 100 rows along one feature, so each split peels off one run."""
    along = np.arange(n_rows)
    return pd.DataFrame({"x0": along, "x1": along[::-1], "y": along // 100 % 2})


AWKWARD: dict[str, Callable[[], pd.DataFrame]] = {
    "2,000 x 1,999": lambda: wide(2_000),
    "50,000 x 20, 100 classes": lambda: many_classes(50_000),
    "100,000 x 20, 40% missing": lambda: many_blanks(100_000),
    "100,000 x 10, up to 5,000 categories": lambda: many_categories(100_000),
    "100,000 x 20, few values": lambda: few_values(100_000),
    "30,000 x 2, lopsided": lambda: lopsided(30_000),
}
