"""Time Python calls. Text results are the last three cells of a table's row."""

import time
from collections.abc import Callable
from statistics import median

Call = Callable[[], object]


def side_by_side(ours: Call, peer: Call, repeats: int) -> str:
    """Median times, taken in turns after one warm-up, and their ratio."""
    ours()
    turns = [(_milliseconds(ours), _milliseconds(peer)) for _ in range(repeats)]
    own, other = map(median, zip(*turns, strict=True))
    return f"{own:,.1f} ms | {other:,.1f} ms | {other / own:.1f}x"


def alone(ours: Call, repeats: int = 5) -> str:
    ours()
    return f"{median_milliseconds(ours, repeats):,.1f} ms | |"


def median_milliseconds(call: Call, repeats: int) -> float:
    return median(_milliseconds(call) for _ in range(repeats))


def _milliseconds(call: Call) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)
