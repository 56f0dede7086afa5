"""Slow, plain versions of the searches. They share no code with `core`."""

from collections import Counter
from itertools import combinations, pairwise
from math import log2

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency


def impurity(y, criterion):
    if criterion == "mse":
        return float(np.var(y))
    shares = [count / len(y) for count in Counter(y).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return -sum(p * log2(p) for p in shares)


def gain(y, parts, criterion):
    after = sum(part.sum() * impurity(y[part], criterion) for part in parts) / len(y)
    return impurity(y, criterion) - after


def partitions(column, each_value):
    """Every way to split a column, as lists of masks."""
    blank = column.isna().to_numpy()
    is_category = not pd.api.types.is_numeric_dtype(column)
    is_ordered = not is_category or getattr(column.dtype, "ordered", False)
    values = column.dropna().drop_duplicates().sort_values()
    levels = [(column == value).to_numpy() for value in values]
    groups = levels + [blank] * int(blank.any())
    if is_category and each_value:
        yield from [groups] * (len(groups) > 1)
    elif is_ordered:
        for size in range(1, len(levels) + 1):
            low = np.any(levels[:size], axis=0)
            for left in [low | blank, low] if blank.any() else [low]:
                if not left.all():
                    yield [left, ~left]
    else:
        for size in range(len(groups) - 1):
            for others in combinations(groups[1:], size):
                left = np.any([groups[0], *others], axis=0)
                yield [left, ~left]


def best_gains(table, criterion, least_rows=1, each_value=False):
    y = table["y"].to_numpy()
    return [
        max(
            (
                gain(y, parts, criterion)
                for parts in partitions(table[name], each_value)
                if min(part.sum() for part in parts) >= least_rows
            ),
            default=-np.inf,
        )
        for name in table.columns.drop("y")
    ]


def p_value(counts, groups):
    table = np.array([counts[group].sum(axis=0) for group in groups])
    table = table[:, table.any(axis=0)]
    return chi2_contingency(table, correction=False).pvalue if min(table.shape) > 1 else 1.0


def chaid_groups(counts, ordered, floating, alpha):
    """Kass's merging, testing every allowed pair afresh in each round."""
    groups = [[level] for level in range(len(counts) - floating)]
    while len(groups) > 2:
        pairs = list(pairwise(groups) if ordered else combinations(groups, 2))
        a, b = max(pairs, key=lambda pair: round(np.log(p_value(counts, pair)), 9))
        if p_value(counts, [a, b]) <= alpha:
            break
        groups = sorted([*(g for g in groups if g not in (a, b)), sorted(a + b)])
    if not floating:
        return groups
    missing = [len(counts) - 1]
    near = max(groups, key=lambda group: round(np.log(p_value(counts, [group, missing])), 9))
    joined, apart = [g + missing if g is near else g for g in groups], [*groups, missing]
    return joined if p_value(counts, joined) < p_value(counts, apart) else apart
