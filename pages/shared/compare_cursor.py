"""The trees that a visitor is comparing, and their place in them."""

import secrets
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.analysis.comparison import Parting, match_trees
from core.analysis.contest import Entrant, all_rows, enter, make_folds
from core.analysis.grid import make_grid
from core.analysis.variants import most_telling_row
from core.induction.tree import ROOT
from core.pruning.path import Progress
from core.teaching.steps import Step

from .bounded import bounded_rows
from .components import step_after
from .sides import Side
from .study import Study

MOST_KEPT = 8


class Bench:
    """The rows and folds that every tree gets, until the sidebar changes."""

    def __init__(self, grown: Study) -> None:
        self.grown = grown
        self.training, self.test, self.note = bounded_rows(grown)
        self.rows = all_rows(self.training, self.test)
        self.folds = make_folds(self.training, grown.settings)
        self._entrants: dict[Side, Entrant] = {}

    def entrant(self, side: Side, progress: Progress) -> Entrant:
        self._entrants[side] = own = self._entrants.pop(side, None) or self._enter(side, progress)
        if len(self._entrants) > MOST_KEPT:
            del self._entrants[next(iter(self._entrants))]
        return own

    def _enter(self, side: Side, progress: Progress) -> Entrant:
        variant = side.variant(self.grown.settings, self.grown.selection.task)
        if side.rows == "one changed" and side.row is None:
            variant = replace(variant, row=most_telling_row(variant, self.training, progress))
        elif side.rows == "one changed" and side.row is not None:
            if not len(found := np.flatnonzero(self.training.positions + 1 == side.row)):
                raise ValueError(f"Row {side.row:,} is not a training row here. Choose another.")
            variant = replace(variant, row=int(found[0]))
        return enter(variant, self.training, self.folds, progress)


class Bout:
    """Two trees, and what stays the same from step to step."""

    def __init__(self, bench: Bench, letters: str, entrants: list[Entrant]) -> None:
        self.bench, self.letters, self.entrants = bench, letters, entrants
        self.token, trees = secrets.token_hex(4), (entrants[0].tree, entrants[1].tree)
        self.studies = [bench.grown.with_tree(tree, "") for tree in trees]
        self.match = match_trees(trees, bench.training)
        self.last = max(tree.max_depth for tree in trees)
        self.grid = lru_cache(maxsize=2)(
            lambda axes: make_grid(bench.rows, axes[0], axes[1], trees)
        )

    @property
    def first_parting(self) -> Parting | None:
        return next(iter(self.match.partings), None)

    @property
    def opening_level(self) -> int:
        return self.level_of(self.first_parting) if self.first_parting else self.last

    def level_of(self, parting: Parting) -> int:
        """The step that shows the two nodes treating their rows differently."""
        return int(self.studies[0].tree.depth[parting.nodes[0]]) + 1


@dataclass
class CompareCursor:
    bout: Bout
    level: int
    chosen: tuple[int, ...] | None = None  # a node of each tree; None follows the first parting
    unfolded: bool = False

    @property
    def place(self) -> tuple[object, ...]:
        return (self.bout.token, self.level, self.chosen, self.unfolded)

    @property
    def steps(self) -> list[Step]:
        return [Step(study.tree, "level", 0).at(self.level) for study in self.bout.studies]

    @property
    def nodes(self) -> tuple[int, ...]:
        """The selected nodes, or as near to them as this level has come."""
        parting = self.bout.first_parting
        wanted = self.chosen or (parting.nodes if parting else (ROOT, ROOT))
        trees = (study.tree for study in self.bout.studies)
        return tuple(t.path(n)[: self.level + 1][-1] for t, n in zip(trees, wanted, strict=True))

    def ahead(self) -> "CompareCursor":
        return replace(self, level=self.level + 1)

    def move(self, move: str) -> None:
        self.level = step_after(move, self.level, self.bout.last)

    def click_tree(self, side: int, clicked: int | str) -> None:
        """The other tree follows, if it has the same node."""
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
            return
        twin = self.bout.match.twin(side, clicked)
        other = self.nodes[1 - side] if twin is None else twin
        self.chosen = (other, clicked) if side else (clicked, other)
