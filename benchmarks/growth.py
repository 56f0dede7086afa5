"""`grow` beside scikit-learn, each from the same DataFrame."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import Settings, grow

from . import tables
from .timing import side_by_side


def run() -> Iterator[str]:
    yield "| `grow` | Treestep | scikit-learn | Ratio |\n|---|--:|--:|--:|"
    large = tables.clusters(100_000)
    yield _row("continuous", large, "gini", 8)
    yield _row("continuous", large, "entropy", 8)
    yield _row("continuous", large, "gini", None)
    yield _row("continuous", large, "entropy", None)
    yield _row("continuous", tables.friedman(100_000), "mse", 8)
    yield _row("continuous", tables.friedman(100_000), "mse", None)
    yield _row("pure noise", tables.noise(100_000), "gini", 8)
    yield _row("ten classes", tables.clusters(100_000, 10), "gini", 8)
    yield _row("few values", tables.few_values(100_000), "gini", 8)
    yield _row("continuous", tables.clusters(1_000), "gini", None)
    yield _row("continuous", tables.clusters(150), "gini", None)


def _row(kind: str, table: pd.DataFrame, criterion: str, depth: int | None) -> str:
    peer = DecisionTreeClassifier(criterion=criterion, max_depth=depth)
    if criterion == "mse":
        peer = DecisionTreeRegressor(max_depth=depth)
    timing = side_by_side(
        partial(grow, table, "y", Settings(criterion, max_depth=depth)),
        partial(peer.fit, table.drop(columns="y"), table["y"]),
        repeats=3 if len(table) > 10_000 else 101,
    )
    return f"| {len(table):,} x 20 {kind}, {criterion}, depth {depth or 'full'} | {timing} |"
