"""`grow` beside scikit-learn, each from the same DataFrame."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import Settings, grow

from . import tables


def side_by_side(ours: Callable[[], object], peer: Callable[[], object], repeats: int) -> str:
    """Median times, taken in turns after one warm-up, and their ratio."""
    ours()
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(repeats):
        for own_times, call in zip(times, (ours, peer), strict=True):
            start = time.perf_counter()
            call()
            own_times.append(1000 * (time.perf_counter() - start))
    own, other = map(median, times)
    return f"{own:,.1f} ms | {other:,.1f} ms | {other / own:.1f}x"


def run() -> Iterator[str]:
    yield "| `grow` | Treestep | scikit-learn | Ratio |\n|---|--:|--:|--:|"
    large = tables.clusters(100_000)
    yield _row("continuous", large, "gini", 8)
    yield _row("continuous", large, "entropy", 8)
    yield _row("continuous", large, "gini", None)
    yield _row("continuous", tables.friedman(100_000), "mse", 8)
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
        repeats=5 if len(table) > 10_000 else 101,
    )
    return f"| {len(table):,} x 20 {kind}, {criterion}, depth {depth or 'full'} | {timing} |"
