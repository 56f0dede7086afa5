"""A grown tree with its rows, and what has been worked out about it so far."""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from core import Settings
from core.data.dataset import Dataset, Task, make_dataset
from core.data.holdout import hold_out
from core.drawing.folding import Window
from core.drawing.tree_graph import tree_graph
from core.drawing.tree_svg import tree_svg
from core.fit import fit
from core.induction.candidates import NodeCandidates
from core.induction.tree import Tree

from .source import Source

MOST_REMEMBERED = 16
Result = TypeVar("Result")


@dataclass(frozen=True)
class Selection:
    """Which rows and columns of a source to learn from."""

    source: Source
    target: str
    task: Task
    features: tuple[str, ...]
    test_share: float
    seed: int
    shuffle: bool

    def has_rows_of(self, other: "Selection") -> bool:
        """True also where the same table has been opened afresh."""
        return (
            self.source.table is other.source.table and replace(self, source=other.source) == other
        )


class Study:
    def __init__(
        self,
        selection: Selection,
        settings: Settings,
        rows: tuple[Dataset, Dataset],
        tree: Tree,
        origin: str = "",
    ) -> None:
        self.selection, self.settings = selection, settings  # as the sidebar has them
        self.training, self.test = rows  # the tree may have grown on a part of the training rows
        self.tree, self.origin = tree, origin
        self.token = secrets.token_hex(4)
        # These caches hold the tree and not the study, so they go when the visitor does.
        self.candidates = lru_cache(maxsize=8)(partial(NodeCandidates, self.tree))
        self.picture = lru_cache(maxsize=16)(partial(_picture, self.tree))
        self._remembered: dict[Hashable, Any] = {}

    def with_tree(self, tree: Tree, origin: str) -> "Study":
        return Study(self.selection, self.settings, (self.training, self.test), tree, origin)

    def rows_table(self, rows: np.ndarray, most: int) -> pd.DataFrame:
        """The first of some training rows as the table has them, under their row numbers."""
        positions, selection = self.tree.data.positions[np.sort(rows)[:most]], self.selection
        table: pd.DataFrame = selection.source.table.iloc[positions]
        return table[[selection.target, *selection.features]].set_axis(positions + 1)

    def remember(self, key: Hashable, work_out: Callable[[], Result]) -> Result:
        """The result for `key`, worked out only if it is not among the most recent."""
        result: Result = self._remembered.pop(key) if key in self._remembered else work_out()
        self._remembered[key] = result
        if len(self._remembered) > MOST_REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        return result


def grow_study(selection: Selection, settings: Settings, before: Study | None) -> Study:
    same_rows = before is not None and before.selection == selection
    rows = (before.training, before.test) if before and same_rows else _rows(selection)
    return Study(selection, settings, rows, fit(rows[0], settings))


def _rows(selection: Selection) -> tuple[Dataset, Dataset]:
    table = selection.source.table[[*selection.features, selection.target]]
    data = make_dataset(table, selection.target, selection.task)
    return hold_out(data, selection.test_share, selection.seed, selection.shuffle)


def _picture(tree: Tree, window: Window) -> str:
    return tree_svg(tree_graph(tree, window))
