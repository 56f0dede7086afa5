"""Long work says how far it has come, and can be stopped whenever it does.

A listener stops the work by raising. With no listener, as in a script, reporting does nothing.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

type Listener = Callable[[float], object]  # told the share of the work that is done


class _Watch(threading.local):
    listener: Listener | None = None
    start, width = 0.0, 1.0  # the part of the whole that the work under way makes up
    share = 0.0


_watch = _Watch()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """For the work that this thread does inside."""
    before = _watch.listener, _watch.start, _watch.width, _watch.share
    _watch.listener, _watch.start, _watch.width, _watch.share = listener, 0.0, 1.0, 0.0
    try:
        yield
    finally:
        _watch.listener, _watch.start, _watch.width, _watch.share = before


def report(share: float) -> None:
    """`share` is of the work under way, which may be one step of something `tracked`."""
    _watch.share = _watch.start + _watch.width * share
    checkpoint()


def checkpoint() -> None:
    """Give the listener a chance to stop the work."""
    if _watch.listener:
        _watch.listener(_watch.share)


def tracked[Item](items: Sequence[Item]) -> Iterator[Item]:
    """Each item is an equal step of the work under way."""
    start, width = _watch.start, _watch.width
    try:
        for place, item in enumerate(items):
            _watch.start, _watch.width = start + width * place / len(items), width / len(items)
            report(0)
            yield item
    finally:
        _watch.start, _watch.width = start, width
