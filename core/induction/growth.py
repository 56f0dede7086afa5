"""Grow a tree: search the open nodes, split those that no rule stops, and repeat."""

import heapq
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..data.dataset import Dataset
from .level import Level, Summary, deal, send_down, summarise
from .scoring import TOLERANCE
from .search import Search, extend_paths, prepare_search
from .settings import Settings
from .splits import Split, tabulate_splits
from .stopping import Stop, priority, stop_after_search, stop_before_search
from .tree import Tree


class Batch(NamedTuple):
    """Nodes that were made together, and the split that each would make."""

    first_id: int
    depth: int
    parent: np.ndarray
    nodes: Summary
    paths: np.ndarray  # see `extend_paths`
    stop: np.ndarray
    searched: np.ndarray  # the nodes that no rule stopped before the search


class Plan(NamedTuple):
    """The splits that a batch's search chose, keyed by their node's place in `level`."""

    batch: Batch
    level: Level
    splits: dict[int, Split]
    worth: np.ndarray


def grow_tree(data: Dataset, settings: Settings) -> Tree:
    growth = Growth(prepare_search(data, settings))
    if settings.max_leaf_nodes is None:
        _grow_by_level(growth)
    else:
        _grow_best_first(growth, settings.max_leaf_nodes)
    return growth.finish()


def _grow_by_level(growth: "Growth") -> None:
    plan = growth.start()
    while plan and plan.splits:
        plan = growth.split(plan, list(plan.splits))


def _grow_best_first(growth: "Growth", most_leaves: int) -> None:
    """Always split the open node that gains most, as long as its branches fit the limit."""
    waiting: list[tuple[float, int, int, Plan]] = []
    plan, n_leaves = growth.start(), 1
    while True:
        for place in plan.splits if plan else ():
            assert plan is not None
            node = plan.batch.first_id + plan.batch.searched[place]
            heapq.heappush(waiting, (-plan.worth[place], node, place, plan))
        if not waiting:
            return
        _, _, place, chosen = _pop_first_of_tied(waiting)
        added = chosen.splits[place].n_branches - 1
        if n_leaves + added <= most_leaves:
            plan, n_leaves = growth.split(chosen, [place]), n_leaves + added
        else:
            plan, chosen.batch.stop[chosen.batch.searched[place]] = None, Stop.MOST_LEAVES


def _pop_first_of_tied(waiting: list[tuple[float, int, int, Plan]]) -> tuple[float, int, int, Plan]:
    """The entry worth most; of those that differ from it by rounding alone, the oldest node."""
    tied = [heapq.heappop(waiting)]
    top = tied[0][0]
    while waiting and waiting[0][0] <= top + TOLERANCE * abs(top):
        tied.append(heapq.heappop(waiting))
    first, *others = sorted(tied, key=lambda entry: entry[1])
    for entry in others:
        heapq.heappush(waiting, entry)
    return first


@dataclass
class Growth:
    """The nodes and splits so far. Both are numbered in the order in which they were made."""

    search: Search
    batches: list[Batch] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    n_nodes: int = 0

    def __post_init__(self) -> None:
        self.child_of_row = np.zeros(self.search.data.n_rows, np.int32)

    def start(self) -> Plan | None:
        """Make the root and search it."""
        seed = np.array([self.search.settings.seed % 2**64], np.uint64)
        paths = extend_paths(seed, np.zeros(1))
        return self._add_nodes(self.search.data.order, np.array([-1]), 0, paths)

    def split(self, plan: Plan, places: list[int]) -> Plan | None:
        """Carry out some of a plan's splits, and search the children."""
        splits = [plan.splits[place] for place in places]
        self.splits += splits
        table, batch = tabulate_splits(splits), plan.batch
        send_down(self.search.data.values, plan.level, np.array(places), table, self.child_of_row)
        parents = batch.searched[places].repeat(table.n_branches)
        paths = batch.paths[parents]
        if self.search.settings.ties == "random":
            paths = extend_paths(paths, np.arange(len(parents)) - parents.searchsorted(parents))
        return self._add_nodes(plan.level.order, batch.first_id + parents, batch.depth + 1, paths)

    def finish(self) -> Tree:
        batches = self.batches
        columns = zip(*(batch.nodes for batch in batches), strict=True)
        summary, splits = Summary._make(map(np.concatenate, columns)), tabulate_splits(self.splits)
        first = splits.n_branches.cumsum() - splits.n_branches
        by_size = np.lexsort((-summary.n_rows[1:], first.repeat(splits.n_branches)))
        return Tree(
            search=self.search,
            parent=np.concatenate([batch.parent for batch in batches]),
            depth=np.repeat([b.depth for b in batches], [len(b.parent) for b in batches]),
            summary=summary,
            stop=np.concatenate([batch.stop for batch in batches]),
            paths=np.concatenate([batch.paths for batch in batches]),
            splits=splits,
            fallback=by_size[first] - first,
        )

    def _add_nodes(
        self, order: np.ndarray, parent: np.ndarray, depth: int, paths: np.ndarray
    ) -> Plan | None:
        nodes = summarise(self.search.problem.target, order[0], self.child_of_row, len(parent))
        stop = stop_before_search(self.search, nodes, depth)
        batch = Batch(self.n_nodes, depth, parent, nodes, paths, stop, (stop == 0).nonzero()[0])
        self.batches.append(batch)
        self.n_nodes += len(parent)
        if len(batch.searched) == 0:
            return None
        return self._plan(batch, deal(order, self.child_of_row, nodes, batch.searched))

    def _plan(self, batch: Batch, level: Level) -> Plan:
        """Find each node's best split, and stop the nodes where it is not good enough."""
        search = self.search
        best = search.score(level)
        top_scores = best.scores.max(axis=1)
        stop = stop_after_search(search, level, top_scores)
        places = (stop == 0).nonzero()[0]
        features = search.winners(level, best.scores, batch.paths[batch.searched])[places]
        codes = best.codes[places, features]
        splits = {}
        for place, feature, code in zip(
            *(a.tolist() for a in (places, features, codes)), strict=True
        ):
            split = search.make_split(level, place, feature, code)
            if split.n_branches > 1:
                splits[place] = split
            else:
                stop[place] = Stop.SMALL_GROUPS
        batch.stop[batch.searched] = stop
        return Plan(batch, level, splits, priority(search, level, top_scores))
