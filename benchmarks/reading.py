"""`read_table` beside `pandas.read_csv`, which checks nothing, and how its cost grows."""

import io
import time
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

import pandas as pd
import pyarrow as pa

from core import read_table

from . import tables
from .timing import side_by_side


def run() -> Iterator[str]:
    yield "| `read_table` | Treestep | `pandas.read_csv` | Ratio |\n|---|--:|--:|--:|"
    small, large = (tables.clusters(n_rows).round(5) for n_rows in (1_000, 100_000))
    yield _row("1,000 x 20 numbers", small)
    yield _row("100,000 x 20 numbers", large)
    yield _row("The same with decimal commas", large, sep=";", decimal=",")
    words = large.iloc[:, :10].round().map("about {:.0f}, on average".format)
    yield _row("The same, half of it quoted text", large.assign(**words))
    yield "\n| Reading, 20 columns | Time | Peak memory |\n|---|--:|--:|"
    costs = []
    for n_rows in (50_000, 500_000):
        raw = tables.clusters(n_rows).round(5).to_csv(index=False).encode()
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # Arrow's peak has no reset
            costs.append(fresh.submit(_cost, raw).result())
        seconds, peak = costs[-1]
        yield f"| {n_rows:,} rows | {1000 * seconds:,.0f} ms | {peak / 2**20:,.0f} MB |"
    longer, larger = (many / few for few, many in zip(*costs, strict=True))
    yield f"| Ten times the rows | {longer:.1f}x | {larger:.1f}x |"


def _row(name: str, table: pd.DataFrame, sep: str = ",", decimal: str = ".") -> str:
    raw = table.to_csv(index=False, sep=sep, decimal=decimal).encode()
    timing = side_by_side(
        lambda: read_table(raw), lambda: pd.read_csv(io.BytesIO(raw), sep=sep, decimal=decimal), 5
    )
    return f"| {name} | {timing} |"


def _cost(raw: bytes) -> tuple[float, float]:
    """Seconds, and the peak of Python's and NumPy's bytes added to the peak of Arrow's."""
    tracemalloc.start()
    read_table(raw)
    peak = tracemalloc.get_traced_memory()[1] + pa.default_memory_pool().max_memory()
    tracemalloc.stop()
    times = []
    for _ in range(3):
        start = time.perf_counter()
        read_table(raw)
        times.append(time.perf_counter() - start)
    return median(times), peak
