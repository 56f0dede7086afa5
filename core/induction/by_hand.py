"""Grow a tree whose first splits a person chose."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .growth import Growth, Plan, grow_on
from .level import deal
from .search import Search
from .splits import Split, tabulate_splits
from .stopping import Stop
from .tree import Tree


class Move(NamedTuple):
    node: int  # a leaf of the tree that the earlier moves made
    split: Split


def build_by_hand(search: Search, moves: Sequence[Move], finish: bool = False) -> Tree:
    """The moves are made whatever the stopping rules say. `finish` grows on under those rules."""
    growth, data = Growth(search), search.data
    plans = [growth.start(data.order, [search.settings.seed])]
    leaf_of_row = np.zeros(data.n_rows, np.int32)
    for node, split in moves:
        is_here, first_child = leaf_of_row == node, growth.n_nodes
        plans.append(growth.split(_plan_for(growth, node, split, is_here)))
        leaf_of_row[is_here] = first_child + growth.child_of_row[is_here]
    if finish:
        done = [move.node for move in moves]
        left = ((plan, np.flatnonzero(~np.isin(plan.nodes, done))) for plan in plans if plan)
        n_leaves = growth.n_nodes - len(moves)
        grow_on(growth, [plan.only(own.tolist()) for plan, own in left if len(own)], n_leaves)
        return growth.finish([search])[0]
    tree = growth.finish([search])[0]
    is_unsplit = (tree.split_of < 0) & (tree.stop != Stop.PURE)
    return replace(tree, stop=np.where(is_unsplit, np.int8(Stop.UNSPLIT), tree.stop))


def _plan_for(growth: Growth, node: int, split: Split, is_here: np.ndarray) -> Plan:
    batch = next(own for own in reversed(growth.batches) if own.first_id <= node)
    place = np.array([node - batch.first_id])
    batch.stop[place] = Stop.NONE
    place_of_row = np.where(is_here, place, -1).astype(np.int32)
    level = deal(growth.search.data.order, place_of_row, batch.nodes, batch.paths, place)
    first = np.zeros(1, np.int64)
    return Plan(batch._replace(searched=place), level, first, tabulate_splits([split]), np.zeros(1))
