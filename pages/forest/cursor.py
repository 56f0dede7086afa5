"""A visitor's place on the Forest page: which ensemble, and how many of its trees."""

import math
from dataclasses import replace

from core import Settings, Tree
from core.comparison.methods import as_method, without_limits
from core.ensembles.boosting import GradientBoost, usual_rate
from core.explain.growth.steps import Step
from core.export.link import Between, Values

from ..state.cursor import Axes, BoundaryCursor, its_rows, step_key
from ..state.keys import Key, derived
from ..state.store import token_of
from .ensembles import (
    BAGGING,
    BOOSTING,
    FOREST,
    INSTABILITY,
    KINDS,
    RANDOM_TREES,
    EnsemblePlan,
    Grown,
)

ROOTS, BIAS, ERRORS, VOTES = "Roots", "Bias and variance", "Error", "One row's votes"
IMPORTANCE, DRAWN = "Importance", "Features drawn"


def _its_task(cursor: ForestCursor) -> str:
    return cursor.study.selection.task


class ForestCursor(BoundaryCursor):
    page = section = "forest"
    selection = ("node",)
    opening = "data=moons&n_rows=300&max_depth=null"

    def _usual_drawn(self) -> int:
        data = self.study.training
        return (
            max(len(data.features) // 3, 1)
            if data.is_regression
            else math.isqrt(len(data.features))
        )

    def _tabs(self) -> list[str]:
        if self.ensemble == INSTABILITY:
            return [ROOTS, BIAS]
        fits_residuals = self.ensemble == BOOSTING and self.study.training.is_regression
        can_vary_draw = self.ensemble == FOREST and len(self.study.training.features) > 1
        return [ERRORS, *[VOTES] * (not fits_residuals), IMPORTANCE, *[DRAWN] * can_vary_draw]

    ensemble = Key(FOREST, KINDS, any_table=True)
    trees = Key(50, [5, 10, 25, 50, 100, 200], any_table=True)
    limits = Key(False)  # whether a forest's trees obey the sidebar's stopping rules
    drawn: Key[int] = Key(
        _usual_drawn, lambda self: Between(1, len(self.study.training.features)), _its_task
    )
    depth: Key[int] = Key(
        lambda self: 1 + self.study.training.is_regression, range(1, 7), _its_task
    )
    rate: Key[float] = Key(
        lambda self: usual_rate(self.study.training), [0.01, 0.03, 0.1, 0.3, 0.5, 1.0], _its_task
    )
    # How many trees have joined. Other settings keep it, and another ensemble has its own.
    step = step_key(
        lambda self: self.last * (self.ensemble != BOOSTING), lambda self: self.ensemble
    )
    # The row of the table whose votes are shown.
    row: Key[int] = Key(
        lambda self: int(self.grown.trial.most_disputed) + 1,
        lambda self: Between(1, self.study.selection.last_row_number),
        its_rows,
    )
    # None for the root, or for the leaf of that row.
    node: Key[int | None] = Key(
        None, lambda self: self.growth.subtree.is_present, lambda self: self.token
    )
    unfold = Key(False)
    # The one whose importance is worked out. None for the most important.
    feature: Key[int | None] = Key(
        None, lambda self: range(len(self.study.training.features)), its_rows
    )
    tab: Key[str] = Key(lambda self: self._tabs()[0], _tabs, any_table=True)

    @property
    def plan(self) -> EnsemblePlan:
        """Bagged trees grow in full, by the sidebar's method. Boosted ones are kept small."""
        settings, task, kind = self.study.settings, self.study.selection.task, self.ensemble
        if kind == BOOSTING:
            criterion = "entropy" if settings.criterion == "entropy" else "gini"
            settings = Settings("mse" if task == "regression" else criterion, self.depth)
            return EnsemblePlan(kind, self.trees, settings, self.rate)
        if kind in (BAGGING, FOREST):
            settings = replace(settings, max_features=self.drawn if kind == FOREST else None)
        if kind == RANDOM_TREES:
            settings = as_method(settings, "random", task)
        if kind != INSTABILITY and not self.limits:
            settings = without_limits(settings)
        return EnsemblePlan(kind, self.trees, settings)

    @derived
    def token(self) -> str:
        options = self.trees, self.drawn, self.depth, self.rate, *["limits"] * self.limits
        return token_of(self.study.token, self.ensemble, *options)

    def work_out(self) -> Grown:
        study, token = self.study, self.token
        return study.memo("ensemble", token, lambda: Grown(study, self.plan, token), most=2)

    @derived
    def grown(self) -> Grown:
        return self.work_out()

    @property
    def last(self) -> int:
        return len(self.grown.trial.ensemble)

    @derived
    def growth(self) -> Step:
        """The tree on show: finished, except that boosting starts before the first split."""
        start = Step(self.grown.study_at(self.step).tree, "level", 0)
        return start if (self.ensemble, self.step) == (BOOSTING, 0) else start.at(start.last)

    @property
    def boundary_axes(self) -> Axes | None:
        """Curves can be laid over each other, and surfaces cannot."""
        axes, has_curves = self.axes, self.study.training.is_regression
        return (axes[0], None) if axes and has_curves and self.ensemble == INSTABILITY else axes

    @property
    def can_hand_over(self) -> bool:
        """A tree of residuals does not predict the target, so no other page could score it."""
        return self.step > 0 and not isinstance(self.grown.trial.ensemble, GradientBoost)

    def write(self, values: Values) -> None:
        """A link need not name the ensemble if its tab belongs to only one."""
        implied = {"ensemble": INSTABILITY} if values.get("tab") in (ROOTS, BIAS) else {}
        super().write(implied | values)

    def choose_row(self, number: int) -> None:
        self.row, self.node = number, None

    def choose_point(self, place: int) -> None:
        if VOTES in self._tabs():
            self.choose_row(int(self.grown.trial.data.positions[place]) + 1)
            self.tab = VOTES

    def hand_over(self) -> tuple[Tree, str]:
        if not self.can_hand_over:
            raise ValueError("That step of the Forest page has no tree to hand over.")
        wholes = {BOOSTING: "AdaBoost, with weighted rows", INSTABILITY: "the bootstrap samples"}
        whole = wholes.get(
            self.ensemble, f"the {self.ensemble.lower()}, grown on a bootstrap sample"
        )
        return self.grown.study_at(self.step).tree, f"tree {self.step} of {whole}"
