"""Visitors' runs take turns, and a click on a page goes before a whole page.

Python runs one thread at a time anyway. Left to itself it would switch among all the waiting runs,
so that each ends only with the last, and the thread that sends the answers would hardly get in.
"""

import heapq
import threading
import time
from dataclasses import dataclass, field

LONGEST_TURN = 0.2  # seconds. A run that takes longer goes on beside the next
HEAD_START = 1.0  # seconds by which a click goes before a whole page

_lock = threading.Lock()
_waiting: list[Turn] = []  # a heap
_busy_until = 0.0


@dataclass(order=True)
class Turn:
    place: float  # in the queue
    ends: float = 0.0
    # Each has its own, because waking a whole class at every turn would take longer than the turn.
    is_first: threading.Condition = field(
        default_factory=lambda: threading.Condition(_lock), compare=False
    )


def take_turn(is_click: bool) -> Turn:
    global _busy_until
    turn = Turn(time.monotonic() - HEAD_START * is_click)
    with _lock:
        heapq.heappush(_waiting, turn)
        while (left := _busy_until - time.monotonic()) > 0 or _waiting[0] is not turn:
            turn.is_first.wait(left if _waiting[0] is turn else None)
        heapq.heappop(_waiting)
        turn.ends = _busy_until = time.monotonic() + LONGEST_TURN
        _wake_the_first()
    return turn


def end_turn(turn: Turn) -> None:
    global _busy_until
    with _lock:
        if _busy_until == turn.ends:
            _busy_until = 0.0
            _wake_the_first()


def _wake_the_first() -> None:
    if _waiting:
        _waiting[0].is_first.notify()
