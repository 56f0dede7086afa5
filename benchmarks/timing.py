"""Time Python calls. Text results are the last three cells of a table's row."""

import time
from collections.abc import Callable
from statistics import median

type Call = Callable[[], object]


def in_turns(ours: Call, peer: Call, repeats: int) -> tuple[float, float]:
    """Median milliseconds, taken in turns after a warm-up of each."""
    ours()
    peer()
    turns = [(_milliseconds(ours), _milliseconds(peer)) for _ in range(repeats)]
    our_time, peer_time = map(median, zip(*turns, strict=True))
    return our_time, peer_time


def side_by_side(ours: Call, peer: Call, repeats: int) -> str:
    our_time, peer_time = in_turns(ours, peer, repeats)
    return f"{our_time:,.1f} ms | {peer_time:,.1f} ms | {peer_time / our_time:.1f}x"


def alone(ours: Call, repeats: int = 5) -> str:
    ours()
    return f"{median_milliseconds(ours, repeats):,.1f} ms | |"


def median_milliseconds(call: Call, repeats: int) -> float:
    return median(_milliseconds(call) for _ in range(repeats))


def _milliseconds(call: Call) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)
