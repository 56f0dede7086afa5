"""What the Data page says about a column: its missing values, its range and its distribution."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..data.dataset import Dataset
from ..data.features import Feature, label
from ..reading.editing import kind_of
from .wording import count, figure, series

N_BARS = 12


class ColumnSummary(NamedTuple):
    text: str
    bars: list[str]  # what each bar stands for
    counts: np.ndarray  # (n_bars, n_classes + 1). The last column has the rows with no class


def row_classes(column: pd.Series, data: Dataset | None) -> np.ndarray:
    """Each row's place among the classes of `data`; -1 where it has none."""
    if data is None or data.is_regression:
        return np.full(len(column), -1)
    codes = Feature(column.name, "nominal", tuple(data.class_names)).encode(column)
    return np.where(np.isfinite(codes), codes, -1).astype(int)


def summarise(column: pd.Series, classes: np.ndarray, n_classes: int) -> ColumnSummary:
    is_category = kind_of(column) in ("nominal", "ordinal")
    text, bars, bar_of_row = (_by_category if is_category else _by_value)(column)
    n_missing = int(column.isna().sum())
    cells = (bar_of_row * (n_classes + 1) + classes % (n_classes + 1))[bar_of_row >= 0]
    counts = np.bincount(cells, minlength=len(bars) * (n_classes + 1)).reshape(-1, n_classes + 1)
    missing = f"{n_missing:,} missing" if n_missing else "none missing"
    return ColumnSummary(f"{text} · {missing}", bars, counts)


def _by_category(column: pd.Series) -> tuple[str, list[str], np.ndarray]:
    labels = column.astype("category").cat
    codes = labels.codes.to_numpy(int)
    sizes = np.bincount(codes + 1, minlength=len(labels.categories) + 1)[1:]
    order = np.flatnonzero(sizes) if labels.ordered else np.argsort(-sizes, kind="stable")
    n_categories = int(np.count_nonzero(sizes))
    shown = order[: min(n_categories, N_BARS)]
    bar_of_code = np.full(len(sizes) + 1, -1)
    bar_of_code[shown] = np.arange(len(shown))
    bars = [label(value) for value in labels.categories[shown].tolist()]
    is_short = 0 < n_categories <= 4 and sum(map(len, bars)) < 22
    listed = " < ".join(bars) if labels.ordered else ", ".join(bars)
    return (
        listed if is_short else count(n_categories, "category", "categories"),
        bars,
        bar_of_code[codes],
    )


def _by_value(column: pd.Series) -> tuple[str, list[str], np.ndarray]:
    feature = Feature(column.name, kind_of(column))
    values = column.to_numpy(dtype=float) if feature.kind == "number" else feature.encode(column)
    is_finite = np.isfinite(values)
    if not is_finite.any():
        return "no values", [], np.full(len(values), -1)

    def show(value: float) -> str:
        if feature.kind != "number":
            return feature.show(round(value))
        return label(value) if len(label(value)) < 8 else figure(value)

    low, high = float(values[is_finite].min()), float(values[is_finite].max())
    text = show(low) if low == high else f"{show(low)} to {show(high)}"
    if n_infinite := np.isinf(values).sum():
        text = series([text, f"{n_infinite:,} infinite"])
    few = np.sort(pd.unique(values[is_finite]))
    if len(few) <= N_BARS:
        starts, bars = few, [show(value) for value in few.tolist()]
    else:
        shares = np.arange(N_BARS) / N_BARS
        starts = np.sort(low * (1 - shares) + high * shares)
        bars = [f"from {show(start)}" for start in starts.tolist()]
    return text, bars, np.where(is_finite, starts.searchsorted(values, "right") - 1, -1)
