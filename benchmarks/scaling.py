"""How the time and the memory of `grow` rise with the rows, and on tables of awkward shapes."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

from core import Settings, grow

from . import tables
from .timing import median_milliseconds


def run() -> Iterator[str]:
    yield "| `grow`, Gini, depth 8 | Time | Peak memory over the table's |\n|---|--:|--:|"
    for n_rows in (100_000, 1_000_000):
        table = tables.clusters(n_rows)
        call = partial(grow, table, "y", Settings(max_depth=8))
        call()
        time = median_milliseconds(call, 5)
        tracemalloc.start()
        call()
        peak = tracemalloc.get_traced_memory()[1] / table.memory_usage().sum()
        tracemalloc.stop()
        yield f"| {n_rows:,} x 20 | {time:,.0f} ms | {peak:.1f}x |"
