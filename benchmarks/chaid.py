"""CHAID beside the PyPI package of that name, each from the same DataFrame."""

import warnings
from collections.abc import Iterator
from functools import partial

import pandas as pd

from core import Settings, grow

from . import tables
from .timing import alone, side_by_side

N_ROWS, DEPTH, TO_SPLIT, IN_LEAF = 20_000, 3, 100, 50
SETTINGS = Settings.preset(
    "chaid", max_depth=DEPTH, min_samples_split=TO_SPLIT, min_samples_leaf=IN_LEAF
)


def run() -> Iterator[str]:
    yield f"| CHAID, {N_ROWS:,} x 10, depth {DEPTH} | Treestep | CHAID | Ratio |\n|---|--:|--:|--:|"
    numbers = tables.clusters(N_ROWS).iloc[:, 10:]
    # The package has no bins of its own, so both get whole numbers from 0 to 9.
    deciles = numbers.drop(columns="y").apply(pd.qcut, q=10, labels=False).assign(y=numbers["y"])
    for kind, table in (("ordinal", deciles), ("nominal", deciles.astype(str))):
        ours, peer = partial(grow, table, "y", SETTINGS), partial(_peer, table, kind)
        yield f"| {kind}, ten values | {side_by_side(ours, peer, repeats=3)} |"
    yield f"| continuous | {alone(partial(grow, numbers, 'y', SETTINGS))} |"
    means = tables.friedman(N_ROWS).drop(columns=[f"x{n}" for n in range(10, 20)])
    yield f"| continuous, F test | {alone(partial(grow, means, 'y', SETTINGS))} |"


def _peer(table: pd.DataFrame, kind: str) -> None:
    with warnings.catch_warnings(action="ignore"):  # about drawing, which is not used
        from CHAID import Tree

    Tree.from_pandas_df(
        table,
        dict.fromkeys(table.columns.drop("y"), kind),
        "y",
        max_depth=DEPTH,
        min_parent_node_size=TO_SPLIT,
        min_child_node_size=IN_LEAF,
    ).build_tree()
