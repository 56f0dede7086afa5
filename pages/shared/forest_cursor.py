"""An ensemble that a visitor has grown, and their place in it."""

import secrets
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from core.analysis.bagging import Forest
from core.analysis.boosting import GradientBoost
from core.analysis.ensemble_trial import EnsembleTrial
from core.analysis.grid import Grid, make_grid
from core.fit import fit
from core.pruning.path import Progress
from core.teaching.steps import Step

from .bounded import bounded_rows
from .choose_axes import Axes
from .choose_ensemble import BOOSTING, INSTABILITY, Plan
from .components import step_after
from .study import Study


class Grove:
    """What stays the same from step to step."""

    def __init__(self, grown: Study, plan: Plan, progress: Progress) -> None:
        self.grown, self.plan, self.token = grown, plan, secrets.token_hex(4)
        training, test, self.note = bounded_rows(grown)
        single = grown.tree if training is grown.training else fit(training, grown.settings)
        self.trial = EnsembleTrial(plan.grow(training, progress), single, test)
        self.opening_step = len(self.trial.ensemble) if plan.kind == INSTABILITY else 0
        self.study_at = lru_cache(maxsize=4)(self._study_at)
        self.survey = lru_cache(maxsize=2)(self._survey)
        self.ballot = lru_cache(maxsize=2)(self.trial.ballot)

    def _study_at(self, step: int) -> Study:
        """The tree on show. At step 0 that is the single tree, or boosting's first root."""
        ensemble = self.trial.ensemble
        is_single = step == 0 and isinstance(ensemble, Forest)
        tree = self.trial.single if is_single else ensemble.member(max(step - 1, 0))
        return self.grown.with_tree(tree, "")

    def _survey(self, axes: Axes) -> tuple[Grid, np.ndarray]:
        """The map's cells, and (n_trees, n_cells): each tree's answers there."""
        ensemble = self.trial.ensemble
        few_cuts = (
            () if isinstance(ensemble, Forest) else map(ensemble.member, range(len(ensemble)))
        )
        grid = make_grid(ensemble.data, *axes, few_cuts)
        return grid, np.array(list(ensemble.answers(grid.values)))


@dataclass
class ForestCursor:
    grove: Grove
    step: int  # how many trees have joined
    row: int  # the place in the table of the row whose votes are shown
    node: int | None = None  # None for the root, or for the leaf of that row
    unfolded: bool = False

    @property
    def last(self) -> int:
        return len(self.grove.trial.ensemble)

    @property
    def place(self) -> tuple[object, ...]:
        return (self.grove.token, self.step, self.row, self.node, self.unfolded)

    @property
    def growth(self) -> Step:
        """The tree on show: finished, except that boosting starts with an open root."""
        start = Step(self.grove.study_at(self.step).tree, "level", 0)
        return start if (self.grove.plan.kind, self.step) == (BOOSTING, 0) else start.at(start.last)

    @property
    def can_hand_over(self) -> bool:
        """A tree of residuals does not predict the target, so no other page could score it."""
        return self.step > 0 and not isinstance(self.grove.trial.ensemble, GradientBoost)

    def ahead(self) -> "ForestCursor":
        return replace(self, step=self.step + 1, node=None)

    def move(self, move: str) -> None:
        self.go_to(step_after(move, self.step, self.last))

    def go_to(self, step: int) -> None:
        self.step, self.node = step, None

    def choose_row(self, position: int) -> None:
        self.row, self.node = position, None

    def click_tree(self, clicked: int | str) -> None:
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
        elif clicked in self.growth.view.is_present.nonzero()[0]:  # a click can arrive a step late
            self.node = clicked
