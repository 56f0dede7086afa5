"""Run the loop of `growth.py` in the way that suits the method and the table, and give a Tree."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..compiled import any_int, kernel
from ..data.dataset import Dataset
from ..threads import is_worker
from .best_first import grow_best_first
from .criteria import Summary
from .draws import root_seed
from .frontier import Frontier
from .growth import FindWinners, MakeSplits, grow_levels, make_root
from .levels import Level, Nodes
from .search import tuned
from .search.plain import Search
from .search.problem import Problem
from .search.scoring import TOLERANCE
from .settings import Settings
from .splits import join_splits
from .stopping import Stop
from .tree import Tree

# Up to this many values the whole loop runs compiled. Beyond it, Python's cost for each level no
# longer matters, and a level's work is worth sharing among threads. A forest's are busy anyway.
MOST_CELLS_COMPILED, MOST_CELLS_COMPILED_IN_A_FOREST = 100_000, 1_000_000


def grow_tree(data: Dataset, settings: Settings) -> Tree:
    search, seed = Search(data, settings), root_seed(settings.seed)
    if not tuned.suits(data, settings):
        root, frontier = make_root(search.problem, data.sorts.order, seed)
        tree = make_tree(search, root, grow_on(search, search.problem, [frontier], 1, 1))
        return _collapse(tree) if settings.method.follows_c45 else tree
    problem = search.tuned_problem()
    most_cells = MOST_CELLS_COMPILED_IN_A_FOREST if is_worker() else MOST_CELLS_COMPILED
    if data.values.size <= most_cells and settings.max_leaf_nodes is None:
        return make_tree(search, *_grow_compiled(problem, seed))
    root, frontier = make_root(problem, search.data.sorts.layout.order, seed)
    return make_tree(search, root, grow_on(search, problem, [frontier], 1, 1))


def grow_on(
    search: Search, problem: Problem, frontiers: Sequence[Frontier], n_nodes: int, n_leaves: int
) -> list[Level]:
    """Grow under some frontiers of a tree that has this many nodes and leaves so far."""
    steps: tuple[FindWinners, MakeSplits] = search.find_winners, search.make_winning_splits
    if problem.layout is not None:
        steps = tuned.find_winners, tuned.make_winning_splits
    if (most_leaves := search.settings.max_leaf_nodes) is not None:
        return grow_best_first(problem, frontiers, n_nodes, most_leaves - n_leaves, *steps)
    levels: list[Level] = []
    for frontier in frontiers:
        n_made = sum(len(level.children.stops) for level in levels)
        levels += grow_levels(problem, frontier, n_nodes + n_made, *steps)
    return levels


@kernel
def _grow_compiled(problem: Problem, seed: np.uint64) -> tuple[Nodes, list[Level]]:
    root, frontier = make_root(problem, problem.layout.order, seed)  # type: ignore[union-attr]
    return root, grow_levels(
        problem, frontier, any_int(1), tuned.find_winners, tuned.make_winning_splits
    )


def make_tree(search: Search, root: Nodes, levels: Sequence[Level]) -> Tree:
    """Nodes and splits are both numbered in the order in which they were made."""
    summaries, seeds, stops = zip(root, *(level.children for level in levels), strict=True)
    summary = Summary._make(map(np.concatenate, zip(*summaries, strict=True)))
    stop, splits = np.concatenate(stops), join_splits([level.splits for level in levels])
    searched = np.concatenate([np.empty(0, int), *(level.ids for level in levels)])
    verdicts = np.concatenate([np.empty(0, np.int8), *(level.stops for level in levels)])
    stop[searched] = verdicts
    parents = searched[verdicts == Stop.NONE.value].repeat(splits.n_branches)
    depths = np.array([0, *(level.depth + 1 for level in levels)])
    return Tree(
        search=search,
        parent=np.concatenate([[-1], parents]),
        depth=depths.repeat([len(made) for made in stops]),
        summary=summary,
        stop=stop,
        seeds=np.concatenate(seeds),
        splits=splits,
        fallback=_largest_branches(summary.n_rows, splits.n_branches),
    )


@kernel
def _largest_branches(n_rows: np.ndarray, n_branches: np.ndarray) -> np.ndarray:
    largest, first_child = np.zeros(len(n_branches), np.int64), 1
    for s in range(len(n_branches)):
        for branch in range(n_branches[s]):
            if n_rows[first_child + branch] > n_rows[first_child + largest[s]]:
                largest[s] = branch
        first_child += n_branches[s]
    return largest


def _collapse(tree: Tree) -> Tree:
    """C4.5 takes back every branch that gets no fewer training rows wrong than a leaf would."""
    errors = tree.summary.weight - tree.summary.totals.max(axis=1)
    is_idle = tree.sum_leaves(errors) >= errors - TOLERANCE * tree.summary.weight
    stop = np.where(is_idle & (tree.split_of >= 0), np.int8(Stop.COLLAPSED), tree.stop)
    return replace(tree.subtree(~is_idle[tree.split_nodes]), stop=stop)
