"""Share work on the columns of a large table among the cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

N_THREADS = min(os.cpu_count() or 1, 8)
# Below this, handing work to another thread costs more than it saves.
LEAST_CELLS = 40_000

_pool = ThreadPoolExecutor(N_THREADS, thread_name_prefix="treestep")


def share_columns(work: Callable[[np.ndarray], object], columns: np.ndarray, n_rows: int) -> None:
    """Call `work` on parts of `columns`, side by side. `work` must release the GIL to gain."""
    n_parts = min(N_THREADS, len(columns))
    if n_parts < 2 or len(columns) * n_rows < LEAST_CELLS:
        work(columns)
        return
    own, *others = (columns[part::n_parts].copy() for part in range(n_parts))
    running = [_pool.submit(work, part) for part in others]
    work(own)
    for job in running:
        job.result()
