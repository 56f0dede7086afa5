"""`bag` beside scikit-learn's random forest on two threads, each from the same DataFrame."""

from collections.abc import Iterator
from functools import partial

from sklearn.ensemble import RandomForestClassifier

from core import Settings, bag

from . import tables
from .timing import side_by_side


def run() -> Iterator[str]:
    yield '| `bag`, 100 trees, "sqrt" | Treestep | scikit-learn | Ratio |\n|---|--:|--:|--:|'
    for n_rows, n_classes, repeats in ((300, 2, 21), (20_000, 2, 3), (15_000, 3, 3)):
        table, peer = (
            tables.clusters(n_rows, n_classes),
            RandomForestClassifier(100, n_jobs=2, random_state=0),
        )
        timing = side_by_side(
            partial(bag, table, "y", Settings(max_features="sqrt"), n_trees=100, seed=0),
            partial(peer.fit, table.drop(columns="y"), table["y"]),
            repeats,
        )
        yield f"| {n_rows:,} x 20, {n_classes} classes | {timing} |"
