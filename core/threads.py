"""Share work among the cores, while the thread that asked for it waits and can call it off."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from typing import Any

import numpy as np

from .compiled import in_place_of
from .progress import checkpoint, listening, report

_CORES = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1)
N_THREADS = min(len(_CORES), 8)
LEAST_CELLS = 40_000  # below this, handing work to another thread costs more than it saves
MOST_CELLS = 1_000_000  # in one call, which nothing can interrupt
PATIENCE = 0.1  # seconds between two looks at whether the work is still wanted


class _Worker(threading.local):
    called_off: np.ndarray | None = None  # one flag, while this thread works for another


# Threads are made as needed. Many are allowed, so that no visitor queues behind another.
_pool, _worker = ThreadPoolExecutor(32 * N_THREADS, "treestep"), _Worker()


def is_worker() -> bool:
    return _worker.called_off is not None


def called_off() -> np.ndarray:
    """A flag for a long kernel to look at. Once it is set, nobody will read the result."""
    return np.zeros(1, bool) if _worker.called_off is None else _worker.called_off


def share_tasks[Task, Result](
    work: Callable[[Task], Result], tasks: Sequence[Task], reports: bool = False
) -> list[Result]:
    """The results in order. With every core busy, a task shares out nothing of its own."""
    flag, waiting, results = called_off(), iter(list(enumerate(tasks))), {}

    def stop_if_called_off(share: float) -> None:
        if flag[0]:
            raise CancelledError

    def take_turns() -> None:
        before, _worker.called_off = _worker.called_off, flag
        try:
            with listening(stop_if_called_off):
                for place, task in waiting:
                    results[place] = work(task)
                    checkpoint()
        finally:
            _worker.called_off = before

    if is_worker():
        take_turns()
    else:
        jobs = {_pool.submit(take_turns) for _ in range(min(N_THREADS, len(tasks)))}
        try:
            while jobs:
                done, jobs = wait(jobs, PATIENCE, FIRST_EXCEPTION)
                for job in done:
                    job.result()
                report(len(results) / len(tasks)) if reports else checkpoint()
        finally:
            flag[0] = True
    return [results[place] for place in range(len(tasks))]


def share_columns(
    work: Callable[..., object], columns: np.ndarray, n_rows: int, *more: Any
) -> None:
    """Call `work(some columns, *more)` until all are done. It must release the GIL to gain."""
    if (n_cells := len(columns) * n_rows) < LEAST_CELLS:
        work(columns, *more)
    else:
        n_parts = min(N_THREADS * -(-n_cells // (N_THREADS * MOST_CELLS)), len(columns))
        share_tasks(lambda part: work(columns[part::n_parts].copy(), *more), range(n_parts))


@in_place_of(share_columns)
def _all_columns_at_once(work: Any, columns: np.ndarray, n_rows: int, *more: Any) -> None:
    work(columns, *more)


@in_place_of(report)
def _report_nothing(share: float) -> None:
    """Compiled growth is too short to need it."""
