"""One row's way down a tree, and the least that would send it to another answer."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..induction.splits import NEVER_SEEN, Split
from ..induction.tree import ROOT, Tree

OBLIQUE_DIGITS = 4  # a change across an oblique split is found to this many digits of the range


class Turn(NamedTuple):
    """One question, and where the row's answer led."""

    node: int
    child: int
    value: float  # what the question read from the row
    fell_back: bool  # no training row here had such a value, so it took the largest branch


class Counterfactual(NamedTuple):
    """A new value for one feature, under which the tree answers otherwise."""

    feature: int
    value: float
    just_above: float | None  # the threshold, if `value` is the very next number after it
    size: float
    leaf: int


def trace(tree: Tree, row: np.ndarray) -> list[Turn]:
    """The questions that an encoded row meets, from the root to its leaf."""
    column = row[:, None].copy()
    turns = []
    for node, child in pairwise(tree.path(tree.descend(column)[0])):
        split = tree.split(node)
        value = split.asked(column)
        turns.append(Turn(node, child, float(value[0]), bool(split.route(value)[0] == NEVER_SEEN)))
    return turns


def first_fallbacks(tree: Tree, values: np.ndarray) -> np.ndarray:
    """For each encoded row, the first node that had never seen its value, or -1."""
    first = np.full(values.shape[1], -1)
    waiting = [(ROOT, np.arange(values.shape[1]))]
    for node, rows in waiting:
        if len(rows) and (children := tree.children(node)):
            split = tree.split(node)
            branches = split.route(split.asked(values)[rows])
            first[rows[branches == NEVER_SEEN]] = node
            waiting += [(children[b], rows[branches == b]) for b in np.unique(branches) if b >= 0]
    return first


def smallest_changes(tree: Tree, row: np.ndarray) -> list[Counterfactual]:
    """For each feature that can change the answer alone, its smallest such change. Least first.

    Sizes are Gower's (1971): a share of the feature's range in the training rows, and 1 for
    another unordered category or for filling in a missing value.
    """
    turns = trace(tree, row)
    answer = tree.outcome[turns[-1].child if turns else ROOT]
    # A feature that is not asked on the way cannot change the way.
    on_the_way = {feature for turn in turns for feature in tree.split(turn.node).features}
    changes = []
    for feature in sorted(on_the_way):
        tried = _worth_trying(tree, row, feature)
        values = np.array(list(tried))
        rows = np.repeat(row[:, None], len(values), axis=1)
        rows[feature] = values
        leaves = tree.descend(rows)
        sizes = _sizes(tree, feature, row[feature], values)
        if len(others := np.flatnonzero(tree.outcome[leaves] != answer)):
            best = others[sizes[others].argmin()]
            value = float(values[best])
            changes.append(
                Counterfactual(feature, value, tried.get(value), sizes[best], int(leaves[best]))
            )
    return sorted(changes, key=lambda change: change.size)


def _worth_trying(tree: Tree, row: np.ndarray, feature: int) -> dict[float, float | None]:
    """Each category, or both sides of each threshold; then NaN. Values are `Change.just_above`."""
    tried: dict[float, float | None] = dict.fromkeys(
        range(len(tree.data.features[feature].categories))
    )
    if not tried:
        for split in _splits_in_reach(tree, row, feature):
            for key in filter(math.isfinite, split.keys):
                if split.is_oblique:
                    tried |= dict.fromkeys(_near_the_slant(tree, split, key, row, feature))
                else:
                    tried |= {key: None, math.nextafter(key, math.inf): key}
        if math.isnan(row[feature]):  # the tree may ask only whether it is known
            tried[float(np.nanmin(tree.data.values[feature]))] = None
    return tried | {math.nan: None}


def _splits_in_reach(tree: Tree, row: np.ndarray, feature: int) -> Iterator[Split]:
    """The questions about a feature that the row could meet if that feature alone changed."""
    waiting = [ROOT]
    for node in waiting:
        if children := tree.children(node):
            split = tree.split(node)
            if feature in split.features:
                yield split
                waiting += children
            else:
                waiting.append(children[tree.branches_taken(node, split.asked(row[:, None]))[0]])


def _near_the_slant(
    tree: Tree, split: Split, key: float, row: np.ndarray, feature: int
) -> list[float]:
    """Round values on both sides of where the row would cross the line, which is seldom round."""
    x, y = row[list(split.features)].tolist()
    crossing = key - split.slope * y if feature == split.feature else (key - x) / split.slope
    if not math.isfinite(crossing):
        return []
    digits = OBLIQUE_DIGITS - math.ceil(math.log10(_span(tree, feature)))
    return [round(crossing + step * 10.0**-digits, digits) for step in (-1, 0, 1)]


def _span(tree: Tree, feature: int) -> float:
    column = tree.data.values[feature]
    return float(np.ptp(column[np.isfinite(column)])) or 1


def _sizes(tree: Tree, feature: int, old: float, new: np.ndarray) -> np.ndarray:
    if tree.data.features[feature].kind == "nominal" or not math.isfinite(old):
        return np.ones(len(new))
    return np.asarray(np.nan_to_num(np.abs(new - old) / _span(tree, feature), nan=1))
