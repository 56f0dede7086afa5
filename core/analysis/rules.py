"""A tree as if-then rules, one a leaf, with all that is asked of one feature merged."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from ..induction.tree import Tree
from .conditions import Condition, branch_conditions


class Rule(NamedTuple):
    leaf: int
    conditions: dict[int, Condition]  # keyed by the first node that asks about each subject


def rules(tree: Tree, leaves: Iterable[int]) -> Iterator[Rule]:
    conditions_at = cache(partial(branch_conditions, tree))
    subject_at = cache(lambda node: ((split := tree.split(node)).features, split.slope))
    for leaf in leaves:
        first_to_ask: dict[object, int] = {}
        merged: dict[int, Condition] = {}
        for node, child in pairwise(tree.path(leaf)):
            condition = conditions_at(node)[tree.children(node).index(child)]
            first = first_to_ask.setdefault(subject_at(node), node)
            merged[first] = merged.get(first, condition) & condition
        yield Rule(leaf, merged)
