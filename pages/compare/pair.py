"""The trees that are compared, and the rows that they share."""

from dataclasses import replace

import numpy as np

from core.analysis.boundary_grid import Grid, make_grid
from core.comparison.matching import Divergence, match_trees
from core.comparison.scored_trees import ScoredTree, all_rows, enter, make_folds
from core.comparison.variants import most_telling_row

from ..state.cursor import Axes
from ..state.sample import sample_of
from ..state.store import Memo
from ..state.study import Study
from .sides import Side


class SharedRows:
    """The rows and folds that every tree gets."""

    def __init__(self, study: Study) -> None:
        self.settings, self.task, self.memo = study.settings, study.selection.task, Memo()
        self.training, self.test, self.note = sample_of(study)
        self.both = all_rows(self.training, self.test)
        self.folds = make_folds(self.training, study.settings)

    def scored_tree(self, side: Side) -> ScoredTree:
        return self.memo("scored tree", side, lambda: self._enter(side), most=8)

    def _enter(self, side: Side) -> ScoredTree:
        variant = side.variant(self.settings, self.task)
        if side.rows == "one changed" and side.row is None:
            variant = replace(variant, row=most_telling_row(variant, self.training))
        elif side.rows == "one changed" and side.row is not None:
            if not len(found := np.flatnonzero(self.training.positions + 1 == side.row)):
                raise ValueError(f"Row {side.row:,} is not a training row here. Choose another.")
            variant = replace(variant, row=int(found[0]))
        return enter(variant, self.training, self.folds)


class TreePair:
    """Two trees, and what stays the same from step to step."""

    def __init__(
        self,
        study: Study,
        rows: SharedRows,
        letters: str,
        scored_trees: list[ScoredTree],
        token: str,
    ) -> None:
        self.rows, self.letters, self.scored_trees, self.token = rows, letters, scored_trees, token
        trees = scored_trees[0].tree, scored_trees[1].tree
        self.studies = [study.with_tree(tree, (token, side)) for side, tree in enumerate(trees)]
        self.match = match_trees(trees, rows.training)
        self.last = max(tree.max_depth for tree in trees)

    def grid(self, axes: Axes) -> Grid:
        trees = [study.tree for study in self.studies]
        return self.rows.memo(
            "grid", (self.token, axes), lambda: make_grid(self.rows.both, *axes, trees)
        )

    @property
    def first_divergence(self) -> Divergence | None:
        return next(iter(self.match.divergences), None)

    @property
    def opening_level(self) -> int:
        return self.level_of(self.first_divergence) if self.first_divergence else self.last

    def level_of(self, divergence: Divergence) -> int:
        """The step that shows the two nodes treating their rows differently."""
        return int(self.studies[0].tree.depth[divergence.nodes[0]]) + 1
