"""Grow a tree: search the open nodes, split those that no rule stops, and repeat."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..data.dataset import Dataset
from .draws import draw, root_paths
from .level import Level, Summary, deal, send_down, summarise
from .scoring import TOLERANCE
from .search import Search, prepare_search
from .settings import Settings
from .splits import SplitTable, join_splits
from .stopping import Stop, priority, stop_after_search, stop_before_search
from .tree import Tree

MOST_CELLS_TOGETHER = 400_000  # beyond this, Python's cost for each level no longer matters


class Batch(NamedTuple):
    """Nodes that were made together."""

    first_id: int
    depth: int
    parent: np.ndarray
    nodes: Summary
    paths: np.ndarray  # see `draws`
    stop: np.ndarray
    searched: np.ndarray  # the nodes that no rule stopped before the search


class Plan(NamedTuple):
    """The splits that a batch's search chose."""

    batch: Batch
    level: Level
    places: np.ndarray  # for each split, its node's place in `level`
    splits: SplitTable
    gains: np.ndarray  # for each node of `level`

    @property
    def nodes(self) -> np.ndarray:
        """For each split, the id of its node."""
        return np.asarray(self.batch.first_id + self.batch.searched[self.places])

    def only(self, splits: Sequence[int]) -> "Plan":
        own = np.array(splits)
        return self._replace(places=self.places[own], splits=self.splits.take(own))


Waiting = tuple[float, int, int, Plan]  # minus a split's worth, its node, its place in its plan


def grow_tree(data: Dataset, settings: Settings) -> Tree:
    growth = Growth(prepare_search(data, settings))
    plan = growth.start(data.order, [settings.seed])
    grow_on(growth, [plan] if plan else [], n_leaves=1)
    tree = growth.finish([growth.search])[0]
    return _collapse(tree) if settings.c45_rules else tree


def grow_on(growth: "Growth", plans: list[Plan], n_leaves: int) -> None:
    """Carry out the plans, and then those of the children, until every leaf is stopped."""
    if (most_leaves := growth.search.settings.max_leaf_nodes) is not None:
        _grow_best_first(growth, plans, most_leaves - n_leaves)
    else:
        for plan in plans:
            _grow_by_level(growth, plan)


def grow_trees(samples: Sequence[Dataset], settings: Settings, seeds: Sequence[int]) -> list[Tree]:
    """A tree for each sample of one table, with its own seed. Small ones grow side by side."""
    together = MOST_CELLS_TOGETHER // max((sample.values.size for sample in samples), default=1)
    own = [replace(settings, seed=int(seed)) for seed in seeds]
    if together < 2 or not _each_node_stands_alone(settings):
        return [grow_tree(*pair) for pair in zip(samples, own, strict=True)]
    searches = [prepare_search(*pair) for pair in zip(samples, own, strict=True)]
    starts = range(0, len(searches), together)
    return [tree for at in starts for tree in _grow_together(searches[at : at + together])]


def _each_node_stands_alone(settings: Settings) -> bool:
    """Whether a node's split depends on its own rows only, and not on the rest of the sample."""
    by_share = float in (type(settings.min_samples_split), type(settings.min_samples_leaf))
    limits = (by_share, settings.max_leaf_nodes, settings.min_impurity_decrease)
    methods = (settings.merges, settings.c45_rules, settings.empty_leaves, settings.class_weight)
    return not any((*limits, *methods))


def _grow_together(searches: list[Search]) -> list[Tree]:
    """Stack the samples, and grow one level of nodes with a root for each."""
    samples = [search.data for search in searches]
    stacked: dict[str, Any] = {
        name: np.concatenate([getattr(sample, name) for sample in samples], axis=-1)
        for name in ("values", "target", "weights", "positions")
    }
    growth = Growth(prepare_search(replace(samples[0], **stacked), searches[0].settings))
    sizes = np.array([sample.n_rows for sample in samples])
    growth.child_of_row[:] = np.arange(len(samples)).repeat(sizes)
    order = np.concatenate([sample.order for sample in samples], axis=1)
    order += (sizes.cumsum() - sizes).repeat(sizes).astype(np.uint32)
    _grow_by_level(growth, growth.start(order, [search.settings.seed for search in searches]))
    return growth.finish(searches)


def _grow_by_level(growth: "Growth", plan: Plan | None) -> None:
    while plan:
        plan = growth.split(plan)


def _grow_best_first(growth: "Growth", plans: Sequence[Plan | None], room: int) -> None:
    """Always split the open node that gains most, while there is `room` for more leaves."""
    waiting: list[Waiting] = []
    while True:
        for plan in filter(None, plans):
            worth = priority(growth.search, plan.level, plan.gains)
            for s, (place, node) in enumerate(zip(plan.places, plan.nodes, strict=True)):
                heapq.heappush(waiting, (-worth[place], node, s, plan))
        if not waiting:
            return
        _, node, s, chosen = _pop_first_of_tied(waiting)
        added = chosen.splits.n_branches[s] - 1
        if added <= room:
            plans, room = [growth.split(chosen.only([s]))], room - added
        else:
            plans, chosen.batch.stop[node - chosen.batch.first_id] = [], Stop.MOST_LEAVES


def _pop_first_of_tied(waiting: list[Waiting]) -> Waiting:
    """The entry worth most; of those that differ from it by rounding alone, the oldest node."""
    tied = [heapq.heappop(waiting)]
    top = tied[0][0]
    while waiting and waiting[0][0] <= top + TOLERANCE * abs(top):
        tied.append(heapq.heappop(waiting))
    first, *others = sorted(tied, key=lambda entry: entry[1])
    for entry in others:
        heapq.heappush(waiting, entry)
    return first


def _collapse(tree: Tree) -> Tree:
    """C4.5 takes back every branch that gets no fewer training rows wrong than a leaf would."""
    errors = tree.summary.weight - tree.summary.totals.max(axis=1)
    is_idle = tree.sum_leaves(errors) >= errors - TOLERANCE * tree.summary.weight
    stop = np.where(is_idle & (tree.split_of >= 0), np.int8(Stop.COLLAPSED), tree.stop)
    return replace(tree.view(~is_idle[tree.split_nodes]), stop=stop)


@dataclass
class Growth:
    """The nodes and splits so far. Both are numbered in the order in which they were made."""

    search: Search
    batches: list[Batch] = field(default_factory=list)
    splits: list[SplitTable] = field(default_factory=list)
    n_nodes: int = 0

    def __post_init__(self) -> None:
        self.child_of_row = np.zeros(self.search.data.n_rows, np.int32)

    def start(self, order: np.ndarray, seeds: Sequence[int]) -> Plan | None:
        """Make a root for each seed, from the rows that `child_of_row` gives it, and search it."""
        parent = np.full(len(seeds), -1)
        return self._add_nodes(order, parent, 0, root_paths(seeds))

    def split(self, plan: Plan) -> Plan | None:
        """Carry out a plan's splits, and search the children."""
        self.splits.append(plan.splits)
        batch = plan.batch
        send_down(self.search.data.values, plan.level, plan.places, plan.splits, self.child_of_row)
        parents = batch.searched[plan.places].repeat(plan.splits.n_branches)
        paths = batch.paths[parents]
        if self.search.settings.uses_chance:
            paths = draw(paths, np.arange(len(parents)) - parents.searchsorted(parents))
        is_binary = len(parents) == 2 * len(plan.places)
        pairs = plan.level.bounds[plan.places[:, None] + (0, 1)] if is_binary else None
        parents += batch.first_id
        return self._add_nodes(plan.level.order, parents, batch.depth + 1, paths, pairs)

    def finish(self, searches: Sequence[Search]) -> list[Tree]:
        """The tree of each root."""
        batches, splits = self.batches, join_splits(self.splits)
        columns = zip(*(batch.nodes for batch in batches), strict=True)
        summary = Summary._make(map(np.concatenate, columns))
        first = splits.n_branches.cumsum() - splits.n_branches
        by_size = np.lexsort((-summary.n_rows[len(searches) :], first.repeat(splits.n_branches)))
        whole = Tree(
            search=self.search,
            parent=np.concatenate([batch.parent for batch in batches]),
            depth=np.repeat([b.depth for b in batches], [len(b.parent) for b in batches]),
            summary=summary,
            stop=np.concatenate([batch.stop for batch in batches]),
            paths=np.concatenate([batch.paths for batch in batches]),
            splits=splits,
            fallback=by_size[first] - first,
        )
        if len(searches) == 1:
            return [replace(whole, search=searches[0])]
        return self._separate(whole, len(searches) + first, searches)

    def _separate(self, whole: Tree, first: np.ndarray, searches: Sequence[Search]) -> list[Tree]:
        """Sort a table by root, and cut it up. `first` is each split's first child."""
        root = np.arange(self.n_nodes)
        for batch in self.batches[1:]:
            root[batch.first_id : batch.first_id + len(batch.parent)] = root[batch.parent]
        nodes, made = root.argsort(kind="stable"), root[first].argsort(kind="stable")
        node_bounds, split_bounds = (
            own.searchsorted(np.arange(len(searches) + 1))
            for own in (root[nodes], root[first[made]])
        )
        new_id = np.append(nodes.argsort() - node_bounds[root], -1)  # the last answers for -1
        parent, splits, trees = new_id[whole.parent], whole.splits.take(made), []
        for search, own_nodes, (start, stop) in zip(
            searches, np.split(nodes, node_bounds[1:-1]), pairwise(split_bounds), strict=True
        ):
            depth, reasons, paths = (
                own[own_nodes] for own in (whole.depth, whole.stop, whole.paths)
            )
            entries = parent[own_nodes], depth, whole.summary.take(own_nodes), reasons, paths
            fallback = whole.fallback[made[start:stop]]
            trees.append(Tree(search, *entries, splits.part(start, stop), fallback))
        return trees

    def _add_nodes(
        self,
        order: np.ndarray,
        parent: np.ndarray,
        depth: int,
        paths: np.ndarray,
        pairs: np.ndarray | None = None,
    ) -> Plan | None:
        nodes = summarise(self.search.problem.target, order[0], self.child_of_row, len(parent))
        stop = stop_before_search(self.search, nodes, depth)
        batch = Batch(self.n_nodes, depth, parent, nodes, paths, stop, (stop == 0).nonzero()[0])
        self.batches.append(batch)
        self.n_nodes += len(parent)
        if len(batch.searched) == 0:
            return None
        return self._plan(
            batch, deal(order, self.child_of_row, nodes, paths, batch.searched, pairs)
        )

    def _plan(self, batch: Batch, level: Level) -> Plan | None:
        """Find each node's best split, and stop the nodes where it is not good enough."""
        search, rating = self.search, self.search.score(level)
        features = search.winners(level, rating)
        chosen = np.arange(len(features)), features
        gains = rating.gains[chosen]
        stop = stop_after_search(search, level, rating.scores[chosen], gains)
        places = (stop == 0).nonzero()[0]
        features = features[places]
        splits = search.make_splits(level, places, features, rating.best.codes[places, features])
        if search.settings.merges:
            divides = splits.n_branches > 1
            stop[places[~divides]] = Stop.SMALL_GROUPS
            places, splits = places[divides], splits.take(divides.nonzero()[0])
        batch.stop[batch.searched] = stop
        return Plan(batch, level, places, splits, gains) if len(places) else None
