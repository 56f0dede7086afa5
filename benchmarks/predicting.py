"""`predict` on a million rows beside scikit-learn, each from the same DataFrame."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import Settings, grow

from . import tables
from .timing import side_by_side

N_ROWS = 1_000_000
N_TRAINING_ROWS = 50_000


def run() -> Iterator[str]:
    yield "| `predict` | Treestep | scikit-learn | Ratio |\n|---|--:|--:|--:|"
    clusters = tables.clusters(N_ROWS)
    for depth in (3, 8, None):
        yield _row(clusters, "gini", depth)
    yield _row(tables.friedman(N_ROWS), "mse", 8)


def _row(table: pd.DataFrame, criterion: str, depth: int | None) -> str:
    """Both learn from the first rows, and then predict them all."""
    training, rows = table.head(N_TRAINING_ROWS), table.drop(columns="y")
    ours = grow(training, "y", Settings(criterion, max_depth=depth))
    learner = DecisionTreeRegressor if criterion == "mse" else DecisionTreeClassifier
    peer = learner(max_depth=depth, random_state=0).fit(training.drop(columns="y"), training["y"])
    timing = side_by_side(partial(ours.predict, rows), partial(peer.predict, rows), repeats=7)
    leaves = f"{ours.n_leaves:,} and {peer.get_n_leaves():,} leaves"
    return f"| {len(rows):,} x 20, {criterion}, depth {depth or 'full'}, {leaves} | {timing} |"
