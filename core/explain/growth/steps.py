"""A finished growth, replayed a level or a node at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ...induction.stopping import Stop
from ...induction.tree import ROOT, Tree

Pace = Literal["level", "node"]
NEVER = 2**62


@dataclass(frozen=True, eq=False)
class Step:
    """The tree as it stands after `number` steps. Step 0 is the root alone."""

    tree: Tree
    pace: Pace
    number: int

    @cached_property
    def schedule(self) -> np.ndarray:
        """For each split, the step that makes it. One that was pruned away is NEVER made."""
        tree = self.tree
        steps = 1 + tree.depth[tree.split_nodes] if self.pace == "level" else tree.is_done.cumsum()
        return np.where(tree.is_done, steps, NEVER)

    @property
    def last(self) -> int:
        return int(self.schedule.max(initial=0, where=self.tree.is_done))

    @cached_property
    def subtree(self) -> Tree:
        return self.tree.subtree(self.schedule <= self.number)

    @cached_property
    def just_split(self) -> np.ndarray:
        """The nodes that this step split, the largest first."""
        return self._by_size(self.tree.split_nodes[self.schedule == self.number])

    @cached_property
    def is_open(self) -> np.ndarray:
        """For each node, whether it is on screen and still waits for a split."""
        waits = self.tree.split_of >= 0
        if self.number < self.last:  # the limit on leaves stops nothing until it is reached
            waits = waits | (self.tree.stop == Stop.MOST_LEAVES)
        return np.asarray(waits & self.subtree.is_present & (self.subtree.split_of < 0))

    @property
    def open_nodes(self) -> list[int]:
        return list(np.flatnonzero(self.is_open).tolist())

    @property
    def focus(self) -> int:
        """The node to look at: the largest that the next step splits, or at the end the root."""
        coming = self._by_size(self.tree.split_nodes[self.schedule == self.number + 1])
        return int(coming[0]) if len(coming) else ROOT

    def at(self, number: int) -> "Step":
        return Step(self.tree, self.pace, max(0, min(number, self.last)))

    def with_pace(self, pace: Pace) -> "Step":
        """The furthest step at the other pace that shows no split that this one hides."""
        other = Step(self.tree, pace, 0)
        hidden = other.schedule[self.schedule > self.number]
        return other.at(int(hidden.min(initial=other.last + 1)) - 1)

    def _by_size(self, nodes: np.ndarray) -> np.ndarray:
        return np.asarray(nodes[(-self.tree.summary.n_rows[nodes]).argsort(kind="stable")])
