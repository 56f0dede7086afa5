"""`read_table` beside `pandas.read_csv`, which checks nothing."""

import io
from collections.abc import Iterator

import pandas as pd

from core import read_table

from . import tables
from .timing import side_by_side


def run() -> Iterator[str]:
    yield "| `read_table` | Treestep | `pandas.read_csv` | Ratio |\n|---|--:|--:|--:|"
    for n_rows in (1_000, 100_000):
        yield _row(tables.clusters(n_rows).round(5))


def _row(table: pd.DataFrame) -> str:
    raw = table.to_csv(index=False).encode()
    timing = side_by_side(lambda: read_table(raw), lambda: pd.read_csv(io.BytesIO(raw)), 5)
    return f"| {len(table):,} x 20 numbers | {timing} |"
