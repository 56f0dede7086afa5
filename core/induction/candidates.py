"""The splits that a node had to choose from, found again by the search that grew the tree."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from . import groupings
from .crosstab import Crosstab, crosstab
from .level import Level, Summary, deal, summarise
from .level_order import order_is_exact
from .scoring import NO_SPLIT, Scored
from .search import Search
from .splits import Split
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Ranking:
    """Every feature's best allowed score at each of several nodes: (n_nodes, n_features)."""

    level: Level
    scores: np.ndarray
    codes: np.ndarray
    tied: np.ndarray
    winners: np.ndarray  # -1 where no feature has an allowed split


def rank_features(tree: Tree, nodes: np.ndarray) -> Ranking:
    """`tree` is the whole tree, and none of `nodes` lies under another."""
    place = np.full(len(tree.parent), -1, np.int32)
    place[nodes] = np.arange(len(nodes))
    node_of_row = place[tree.descend(tree.data.values, ends=nodes)]
    level = deal(tree.data.order, node_of_row, tree.summary.take(nodes), np.arange(len(nodes)))
    best = tree.search.exhaustive().score(level)
    tied = tree.search.tied(level, best.scores)
    winners = tree.search.winners(level, best.scores, tree.paths[nodes])
    return Ranking(level, best.scores, best.codes, tied, np.where(tied.any(axis=1), winners, -1))


@dataclass(frozen=True, eq=False)
class FeatureCandidates:
    """One feature's candidate splits at one node."""

    feature: int
    scored: Scored
    blocked: np.ndarray  # a branch would have too few rows
    tied: np.ndarray  # allowed, and as good as the feature's best
    best: int  # the place of the best allowed one, or else of the best blocked one; -1 if none

    def __len__(self) -> int:
        return len(self.blocked)


@dataclass(frozen=True, eq=False)
class NodeCandidates:
    tree: Tree
    node: int
    _of_feature: dict[int, FeatureCandidates] = field(default_factory=dict)

    @cached_property
    def search(self) -> Search:
        return self.tree.search.exhaustive()

    @cached_property
    def ranking(self) -> Ranking:
        return rank_features(self.tree, np.array([self.node]))

    @property
    def level(self) -> Level:
        return self.ranking.level

    @property
    def rows(self) -> np.ndarray:
        return self.level.rows(0)

    @property
    def scores(self) -> np.ndarray:
        """Each feature's best allowed score: a gain, or for CHAID -ln(adjusted p)."""
        return np.asarray(self.ranking.scores[0])

    @property
    def winner(self) -> int:
        return int(self.ranking.winners[0])

    @property
    def tied_features(self) -> list[int]:
        """The other features that score as well as the winner."""
        return [f for f in np.flatnonzero(self.ranking.tied[0]).tolist() if f != self.winner]

    @cached_property
    def tolerance(self) -> float:
        return float(self.search.tolerance(self.level, self.ranking.scores)[0])

    @cached_property
    def blocked_scores(self) -> np.ndarray:
        """Each feature's best score where the leaf minimum keeps it from that, else NO_SPLIT."""
        if self.search.problem.rows_in_leaf == 1:
            return np.full_like(self.scores, NO_SPLIT)
        free = self.search.with_problem(rows_in_leaf=1).score(self.level).scores[0]
        return np.where(free > self.scores + self.tolerance, free, NO_SPLIT)

    @cached_property
    def order(self) -> list[int]:
        """The features from best to worst: the winner, its ties, the rest, the blocked."""
        keys = (-self.blocked_scores, -self.scores, ~self.ranking.tied[0])
        ranked: list[int] = np.lexsort(keys).tolist()
        return sorted(ranked, key=lambda feature: feature != self.winner)

    def of_feature(self, feature: int) -> FeatureCandidates:
        if feature not in self._of_feature:
            self._of_feature[feature] = self._list_candidates(feature)
        return self._of_feature[feature]

    def split(self, feature: int, place: int) -> Split:
        code = int(self.of_feature(feature).scored.codes[place])
        return self.search.make_split(self.level, 0, feature, code)

    def branches(self, split: Split) -> Summary:
        """What the children of this node would hold under a candidate split."""
        data = self.tree.data
        branch_of_row = np.empty(data.n_rows, np.int32)
        branch_of_row[self.rows] = split.route(data.values[split.feature, self.rows])
        return summarise(self.search.problem.target, self.rows, branch_of_row, split.n_branches)

    def crosstab(self, feature: int) -> Crosstab:
        return crosstab(self.search.problem, self.level, 0, feature)

    def may_miss_best(self, feature: int) -> bool:
        """Whether a grouping that was never tried could beat the feature's best."""
        if self.search.splitters[feature] is not groupings or self.search.problem.each_value:
            return False
        table = self.crosstab(feature)
        if groupings.tries_every_grouping(table.levels):
            return False
        is_exact = order_is_exact(self.search.problem.target, table)
        return bool(not is_exact or self.blocked_scores[feature] > NO_SPLIT)

    def _list_candidates(self, feature: int) -> FeatureCandidates:
        problem = self.search.problem
        scored = self.search.splitters[feature].candidates(problem, self.level, feature)
        scored = Scored._make(column[scored.codes.argsort()] for column in scored)
        blocked = scored.smallest < problem.rows_in_leaf
        tied = ~blocked & (scored.scores >= self.scores[feature] - self.tolerance)
        best = -1 if len(blocked) == 0 else (tied if tied.any() else scored.scores).argmax()
        return FeatureCandidates(feature, scored, blocked, tied, int(best))
