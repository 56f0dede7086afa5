"""Slow, plain versions of the searches. They share no code with `core`."""

from collections import Counter
from itertools import combinations, pairwise
from math import log2

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency, f_oneway


def impurity(y, criterion):
    if criterion == "mse":
        return float(np.var(y))
    shares = [count / len(y) for count in Counter(y).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    if criterion == "error":
        return 1 - max(shares)
    return -sum(p * log2(p) for p in shares)


def gain(y, parts, criterion):
    if criterion == "gain_ratio":
        return gain(y, parts, "entropy") / impurity(np.argmax(parts, axis=0), "entropy")
    if criterion == "chaid":
        return -np.log(p_of_parts(y, parts))
    after = sum(part.sum() * impurity(y[part], criterion) for part in parts) / len(y)
    return impurity(y, criterion) - after


def p_of_parts(y, parts):
    """Chi-square for classes, F for numbers."""
    if y.dtype.kind == "f":
        groups = [y[part] for part in parts]
        has_test = sum(map(len, groups)) > len(groups) > 1 and np.ptp([g.mean() for g in groups])
        return f_oneway(*groups).pvalue if has_test else 1.0
    table = np.array([[(y[part] == name).sum() for name in set(y)] for part in parts])
    return p_value(table, [[row] for row in range(len(parts))])


def cut_points(column, n_parts):
    """The values at the deciles or percentiles. The second largest stands in for the largest."""
    known = np.sort(column.dropna().to_numpy())
    points = {known[-(-k * len(known) // n_parts) - 1] for k in range(1, n_parts)}
    under = known[known < known[-1]]
    return sorted({min(point, under[-1]) for point in points}) if len(under) else []


def partitions(column, each_value):
    """Every way to split a column, as lists of masks."""
    blank = column.isna().to_numpy()
    is_category = not pd.api.types.is_numeric_dtype(column)
    is_ordered = not is_category or getattr(column.dtype, "ordered", False)
    values = column.dropna().drop_duplicates().sort_values()
    value_masks = [(column == value).to_numpy() for value in values]
    groups = value_masks + [blank] * int(blank.any())
    if is_category and each_value:
        yield from [groups] * (len(groups) > 1)
    elif is_ordered:
        for size in range(1, len(value_masks) + 1):
            low = np.any(value_masks[:size], axis=0)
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


def chaid_groups(counts, ordered, floating, alpha, p_value=p_value):
    """Kass's merging, testing every allowed pair afresh in each round."""
    groups = [[category] for category in range(len(counts) - floating)]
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
