"""The one-way analysis of variance, with p-values as natural logarithms."""

import math

import numpy as np

from ...compiled import helper

# A sum of squares under this share of the whole is rounding. Groups with no spread inside them
# would have an infinite F, so they are given this much.
ROUNDING = 1e-12


@helper
def sums_of_squares(
    sums: np.ndarray, sizes: np.ndarray, groups: np.ndarray
) -> tuple[float, float, float]:
    """(between, within, rows) for the `groups` of a table of totals, as `criteria` keeps them."""
    n = total = squares = 0.0
    for group in groups:
        n, total, squares = n + sizes[group], total + sums[group, 0], squares + sums[group, 1]
    between = 0.0
    for group in groups:
        between += sizes[group] * (sums[group, 0] / sizes[group] - total / n) ** 2
    within = max(squares - total * total / n - between, ROUNDING * squares)
    return between if between > ROUNDING**2 * squares else 0.0, within, n


@helper
def f_statistic(between: float, within: float, df: int, df_within: float) -> float:
    """0 where there is nothing to test: one group, equal means, or one row in each group."""
    if df == 0 or df_within <= 0 or between <= 0:
        return 0.0
    return (between / df) / (max(within, ROUNDING * between) / df_within)


@helper
def log_p_of_f(statistic: float, df: int, df_within: float) -> float:
    """ln P(F >= statistic), which is a regularised incomplete beta function."""
    if statistic <= 0:
        return 0.0
    a, b, odds = df_within / 2, df / 2, statistic * df / df_within
    x = 1 / (1 + odds)
    log_front = b * math.log(odds) - (a + b) * math.log1p(odds)
    log_front += math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    if x < (a + 1) / (a + b + 2):
        return log_front - math.log(a * _fraction(a, b, x))
    return math.log1p(-math.exp(log_front) / (b * _fraction(b, a, odds * x)))


@helper
def _fraction(a: float, b: float, x: float) -> float:
    """1 + d1 / (1 + d2 / ...), the continued fraction 8.17.22 of the DLMF, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for term in range(1, 100_000):
        m = term // 2
        top = -(a + m) * (a + b + m) if term % 2 else m * (b - m)
        d = top * x / ((a + term - 1) * (a + term))
        upper, lower = 1 + d / upper + 1e-300, 1 / (1 + d * lower + 1e-300)
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return value
