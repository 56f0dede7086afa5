"""The two kinds of memory: what a visitor has chosen, and what can be worked out again."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cachetools import LRUCache

from core.export.link import Values

MOST_CHANGES = 200


class Change(NamedTuple):
    action: str  # ends "You …". It is shown as Markdown, so it holds none of the user's words
    before: Values
    after: Values


@dataclass
class Store:
    """Plain JSON values, and the changes to them that can be undone. A value is never mutated."""

    values: Values = field(default_factory=dict)
    done: list[Change] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)

    @contextmanager
    def change(self, action: str) -> Iterator[None]:
        """What is written inside becomes one step of Undo. After an error none of it stays."""
        earlier, done = dict(self.values), self.done
        try:
            yield
        except BaseException:
            self.values = earlier
            raise
        before, after = _difference(earlier, self.values), _difference(self.values, earlier)
        if before or after:
            self.done, self.undone = [*done, Change(action, before, after)][-MOST_CHANGES:], []

    def undo(self) -> Change:
        self.undone.append(change := self.done.pop())
        self._replace(change.after, change.before)
        return change

    def redo(self) -> Change:
        self.done.append(change := self.undone.pop())
        self._replace(change.before, change.after)
        return change

    def _replace(self, old: Values, new: Values) -> None:
        self.values = {path: value for path, value in self.values.items() if path not in old} | new


def _difference(values: Values, others: Values) -> Values:
    return {path: it for path, it in values.items() if path not in others or others[path] != it}


class Memo:
    """The most recent results of each kind."""

    def __init__(self) -> None:
        self.results: dict[str, LRUCache[Hashable, Any]] = {}

    def __call__[Result](
        self, kind: str, key: Hashable, work_out: Callable[[], Result], most: int = 4
    ) -> Result:
        if kind not in self.results:
            self.results[kind] = LRUCache(most)
        results = self.results[kind]
        if key not in results:
            results[key] = work_out()
        result: Result = results[key]
        return result


def token_of(*values: object) -> str:
    """A short name that equal values share, in any process."""
    text = json.dumps(values, sort_keys=True, default=repr)
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()
