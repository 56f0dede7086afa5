"""Score every feature at a level's nodes, and find each node's winner."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..data.dataset import Dataset
from ..data.features import Feature
from ..threads import share_columns
from . import c45, chaid, cuts, groupings, slants
from .correlation import correlations
from .criteria import balance_classes, make_target
from .draws import feature_lots
from .level import Level
from .rules import make_rule
from .scoring import NO_SPLIT, TOLERANCE, Best, Problem, Scored
from .settings import Settings
from .splits import SplitTable, join_splits, tabulate_splits


class Splitter(Protocol):
    """A way to split a feature. The modules `cuts`, `groupings` and `chaid` are the three."""

    def search(self, problem: Problem, level: Level, features: np.ndarray, best: Best) -> None: ...

    def candidates(self, problem: Problem, level: Level, feature: int) -> Scored: ...

    def make_splits(
        self,
        problem: Problem,
        level: Level,
        nodes: np.ndarray,
        features: np.ndarray,
        codes: np.ndarray,
    ) -> SplitTable: ...


class Rating(NamedTuple):
    """(n_nodes, n_features): how the features' best candidates compare."""

    scores: np.ndarray  # what they compete on; NO_SPLIT for one that takes no part
    gains: np.ndarray  # what each would take off the impurity; for CHAID, its score again
    best: Best
    paired: np.ndarray | None = None  # for slanted splits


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

    @cached_property
    def is_cut(self) -> np.ndarray:
        return np.array([splitter is cuts for splitter in self.splitters])

    @cached_property
    def many_valued(self) -> np.ndarray:
        return c45.many_valued_features(self.data)

    def exhaustive(self) -> "Search":
        """The same search, made to score the losers too."""
        return self.with_problem(winner_only=False)

    def with_problem(self, **changes: Any) -> "Search":
        return replace(self, problem=self.problem._replace(**changes))

    def score(self, level: Level) -> Rating:
        """Find each feature's best candidate, then rate the features as the criterion says."""
        best, paired = self._search_drawn(level), None
        if self.settings.slanted:
            is_number = np.array([feature.kind == "number" for feature in self.data.features])
            paired = slants.improve(self.problem, level, is_number, best)
        scores = gains = self.as_shown(level, best.scores)
        if self.settings.c45_rules:
            scores = self.contest(level, best).scores
        elif self.settings.criterion == "gain_ratio":
            gains = np.where(scores > NO_SPLIT, np.maximum(scores, 0) * best.split_info, NO_SPLIT)
        elif self.settings.criterion == "correlation":
            scores = self._correlations(level, gains)
        elif self.settings.criterion == "random":
            scores = np.where(gains > NO_SPLIT, feature_lots(level.paths, gains.shape[1]), NO_SPLIT)
        return Rating(scores, gains, best, paired)

    def as_shown(self, level: Level, scores: np.ndarray) -> np.ndarray:
        """Without merging, CHAID's candidates compete on a statistic. People know them by its p."""
        if self.settings.is_chaid and not self.settings.merging:
            return chaid.significance(self.problem.target, level, scores)
        return scores

    def contest(self, level: Level, best: Best) -> c45.Contest:
        return c45.hold_contest(level, best, self.is_cut, self.many_valued)

    def tolerance(self, level: Level, scores: np.ndarray) -> np.ndarray:
        """For each node, how far apart two scores can be and still tie."""
        if self.settings.criterion in ("chaid", "correlation", "random"):
            return np.asarray(TOLERANCE * scores.max(axis=1, initial=1))
        return np.asarray(TOLERANCE * level.nodes.impurity)

    def tied(self, level: Level, rating: Rating) -> np.ndarray:
        """(n_nodes, n_features): which features share the top score."""
        scores = rating.scores
        top = scores.max(axis=1) - self.tolerance(level, scores)
        tied = (scores >= top[:, None]) & (scores > NO_SPLIT)
        if self.settings.slanted:  # a slanted split has to beat the straight ones
            straight = tied & (rating.best.codes < slants.SLANTED)
            tied = np.where(straight.any(axis=1, keepdims=True), straight, tied)
        return np.asarray(tied)

    def winners(self, level: Level, rating: Rating) -> np.ndarray:
        """Each node's feature: the first of the tied, or one drawn from the seed and its path."""
        tied = self.tied(level, rating)
        if self.settings.ties == "first":
            return np.asarray(tied.argmax(axis=1))
        drawn = level.paths % np.maximum(tied.sum(axis=1), 1).astype(np.uint64)
        return np.asarray((tied.cumsum(axis=1) > drawn[:, None]).argmax(axis=1))

    def make_splits(
        self, level: Level, nodes: np.ndarray, features: np.ndarray, codes: np.ndarray
    ) -> SplitTable:
        """The splits that these codes stand for, in the order given."""
        if len(self.features_of) == 1 and not self.settings.slanted:
            return self.splitters[0].make_splits(self.problem, level, nodes, features, codes)
        is_straight = codes < slants.SLANTED
        places = [np.flatnonzero(~is_straight)]
        asked = zip(*(own[places[0]].tolist() for own in (nodes, features, codes)), strict=True)
        tables = [tabulate_splits([slants.make_split(self.problem, level, *own) for own in asked])]
        for splitter in self.features_of:
            at = np.flatnonzero(is_straight & (self.is_cut[features] == (splitter is cuts)))
            tables.append(
                splitter.make_splits(self.problem, level, nodes[at], features[at], codes[at])
            )
            places.append(at)
        return join_splits(tables).take(np.concatenate(places).argsort())

    def _search_drawn(self, level: Level) -> Best:
        """Search the features that each node draws. If none can split it, it draws on."""
        shape = len(level.bounds) - 1, len(self.splitters)
        best, n_drawn = Best.empty(*shape), self.settings.features_to_draw(shape[1])
        if n_drawn == shape[1]:
            return self._search(level, best)
        lots = feature_lots(level.paths, shape[1])
        best.drawn[:] = lots >= np.sort(lots, axis=1)[:, -n_drawn, None]
        is_stuck = self._search(level, best).scores.max(axis=1, keepdims=True) == NO_SPLIT
        if is_stuck.any():
            np.logical_not(best.drawn, out=best.drawn, where=is_stuck)
            self.exhaustive()._search(level, best._replace(drawn=best.drawn & is_stuck))
            first = lots.max(axis=1, keepdims=True, initial=0, where=best.scores > NO_SPLIT)
            np.greater_equal(lots, first, out=best.drawn, where=is_stuck)
            best.scores[~best.drawn] = NO_SPLIT
        return best

    def _search(self, level: Level, best: Best) -> Best:
        for splitter, features in self.features_of.items():
            work = partial(splitter.search, self.problem, level, best=best)
            share_columns(work, features, level.order.shape[1])
        return best

    def _correlations(self, level: Level, gains: np.ndarray) -> np.ndarray:
        """|r|. A category stands for its branch's mean, so its r² is the share of MSE gained."""
        can_split = gains > NO_SPLIT
        r = np.abs(correlations(self.problem, level, can_split & self.is_cut))
        impurity = level.nodes.impurity[:, None]
        explained = gains / np.where(impurity > 0, impurity, 1)
        of_groups = np.sqrt(np.where(explained > TOLERANCE**1.5, explained, 0))
        return np.where(can_split, np.minimum(np.where(self.is_cut, r, of_groups), 1), NO_SPLIT)


def prepare_search(data: Dataset, settings: Settings) -> Search:
    if settings.class_weight:
        data = balance_classes(data)
    n_bins, rule = chaid.N_BINS.get(settings.cut_rule, 0), make_rule(data, settings)
    # The sweep can leap only when the largest gain wins, and the losers' gains do not matter.
    needs_losers = settings.slanted or settings.rates_features
    problem = Problem(
        values=chaid.binned_values(data, settings.cut_rule) if settings.merges else data.values,
        is_ordered=np.array([feature.kind != "nominal" for feature in data.features]),
        n_levels=np.array(
            [1 + (len(f.levels) if f.is_category else n_bins) for f in data.features]
        ),
        target=make_target(data, settings.criterion),
        rows_in_leaf=min(settings.rows_in_leaf(data.n_rows), data.n_rows),
        each_value=settings.each_value,
        kept_levels=groupings.kept_levels(data, settings.each_value and settings.empty_leaves),
        alpha_merge=float(settings.alpha_merge),
        winner_only=rule is None and not needs_losers,
        rule=rule,
    )
    splitters = [_splitter(feature, settings) for feature in data.features]
    features_of = {
        splitter: np.array([f for f, own in enumerate(splitters) if own is splitter])
        for splitter in dict.fromkeys(splitters)
    }
    return Search(data, settings, problem, splitters, features_of)


def _splitter(feature: Feature, settings: Settings) -> Splitter:
    if settings.merges:
        return chaid
    if feature.kind == "nominal" or (feature.is_category and settings.each_value):
        return groupings
    return cuts
