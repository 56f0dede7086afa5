"""Score every feature at a level's nodes, and find each node's winner."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Protocol

import numpy as np

from ..data.dataset import Dataset
from ..data.features import Feature
from ..threads import share_columns
from . import chaid, cuts, groupings
from .criteria import make_target
from .level import Level
from .scoring import NO_SPLIT, TOLERANCE, Best, Problem, Scored
from .settings import Settings
from .splits import Split


class Splitter(Protocol):
    """A way to split a feature. The modules `cuts`, `groupings` and `chaid` are the three."""

    def search(self, problem: Problem, level: Level, features: np.ndarray, best: Best) -> None: ...

    def candidates(self, problem: Problem, level: Level, feature: int) -> Scored: ...

    def make_split(
        self, problem: Problem, level: Level, node: int, feature: int, code: int
    ) -> Split: ...


@dataclass(frozen=True, eq=False)
class Search:
    data: Dataset
    settings: Settings
    problem: Problem
    splitters: list[Splitter]  # one for each feature
    features_of: dict[Splitter, np.ndarray]

    @cached_property
    def total_weight(self) -> float:
        return float(self.data.weights.sum())

    def exhaustive(self) -> "Search":
        """The same search, made to score the losers too."""
        return self.with_problem(winner_only=False)

    def with_problem(self, **changes: Any) -> "Search":
        return replace(self, problem=self.problem._replace(**changes))

    def score(self, level: Level) -> Best:
        best = Best.empty(len(level.bounds) - 1, len(self.splitters))
        for splitter, features in self.features_of.items():
            work = partial(splitter.search, self.problem, level, best=best)
            share_columns(work, features, level.order.shape[1])
        return best

    def tolerance(self, level: Level, scores: np.ndarray) -> np.ndarray:
        """For each node, how far apart two scores can be and still tie."""
        scale = scores.max(axis=1, initial=1) if self.settings.is_chaid else level.nodes.impurity
        return np.asarray(TOLERANCE * scale)

    def tied(self, level: Level, scores: np.ndarray) -> np.ndarray:
        """(n_nodes, n_features): which features share the top score."""
        top = scores.max(axis=1) - self.tolerance(level, scores)
        return np.asarray((scores >= top[:, None]) & (scores > NO_SPLIT))

    def winners(self, level: Level, scores: np.ndarray, paths: np.ndarray) -> np.ndarray:
        """Each node's feature: the first of the tied, or one drawn from the seed and its path."""
        tied = self.tied(level, scores)
        if self.settings.ties == "first":
            return np.asarray(tied.argmax(axis=1))
        drawn = paths % np.maximum(tied.sum(axis=1), 1).astype(np.uint64)
        return np.asarray((tied.cumsum(axis=1) > drawn[:, None]).argmax(axis=1))

    def make_split(self, level: Level, node: int, feature: int, code: int) -> Split:
        return self.splitters[feature].make_split(self.problem, level, node, feature, code)


def prepare_search(data: Dataset, settings: Settings) -> Search:
    n_levels = [len(f.levels) + 1 if f.is_category else chaid.N_BINS + 1 for f in data.features]
    problem = Problem(
        values=chaid.binned_values(data) if settings.is_chaid else data.values,
        is_ordered=np.array([feature.kind != "nominal" for feature in data.features]),
        n_levels=np.array(n_levels),
        target=make_target(data, settings.criterion),
        rows_in_leaf=min(settings.rows_in_leaf(data.n_rows), data.n_rows),
        each_value=settings.categories == "each_value",
        alpha_merge=float(settings.alpha_merge),
        winner_only=True,
    )
    splitters = [_splitter(feature, settings) for feature in data.features]
    features_of = {
        splitter: np.array([f for f, own in enumerate(splitters) if own is splitter])
        for splitter in dict.fromkeys(splitters)
    }
    return Search(data, settings, problem, splitters, features_of)


def extend_paths(paths: np.ndarray, branches: np.ndarray) -> np.ndarray:
    """A random-looking number for each child, from its parent's and its branch (SplitMix64)."""
    mixed = paths + (branches.astype(np.uint64) + 1) * 0x9E3779B97F4A7C15
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB
    return np.asarray(mixed ^ (mixed >> 31))


def _splitter(feature: Feature, settings: Settings) -> Splitter:
    if settings.is_chaid:
        return chaid
    if feature.kind == "nominal" or (feature.is_category and settings.categories == "each_value"):
        return groupings
    return cuts
