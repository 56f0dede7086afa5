"""Share work among the cores: the columns of a large table, or whole tasks."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

N_THREADS = min(os.cpu_count() or 1, 8)
# Below this, handing work to another thread costs more than it saves.
LEAST_CELLS = 40_000

_pool = ThreadPoolExecutor(N_THREADS, thread_name_prefix="treestep")
_here = threading.local()

Task = TypeVar("Task")
Result = TypeVar("Result")


def share_columns(work: Callable[[np.ndarray], object], columns: np.ndarray, n_rows: int) -> None:
    """Call `work` on parts of `columns`, side by side. `work` must release the GIL to gain."""
    n_parts = min(N_THREADS, len(columns))
    if n_parts < 2 or len(columns) * n_rows < LEAST_CELLS or hasattr(_here, "has_task"):
        work(columns)
        return
    own, *others = (columns[part::n_parts].copy() for part in range(n_parts))
    running = [_pool.submit(work, part) for part in others]
    work(own)
    for job in running:
        job.result()


def share_tasks(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """The results in order. With every core busy, a task keeps its columns to itself."""
    # A pool of its own, so that other visitors' columns do not queue behind a long job.
    with ThreadPoolExecutor(
        N_THREADS, initializer=lambda: setattr(_here, "has_task", True)
    ) as pool:
        yield from pool.map(work, tasks)
