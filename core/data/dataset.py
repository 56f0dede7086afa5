"""The rows that a tree learns from or is tested on, as plain arrays."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from ..threads import share_columns
from .features import Feature, count_distinct, describe, distinct_values, holds_numbers, label

MOST_CLASSES = 100
LARGEST_TARGET = 1e140  # its square, summed over millions of rows, still fits in a float

Task = Literal["classification", "regression"]


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    values: np.ndarray  # (n_features, n_rows), as `Feature.encode` gives them
    target_name: str
    classes: np.ndarray  # the labels as they stand in the table; empty for regression
    target: np.ndarray  # each row's place in `classes`, or its number
    weights: np.ndarray  # positive, one a row
    positions: np.ndarray  # where each row stands in the table, from 0

    @property
    def n_rows(self) -> int:
        return len(self.target)

    @property
    def is_regression(self) -> bool:
        return len(self.classes) == 0

    @cached_property
    def class_names(self) -> list[str]:
        return [label(value) for value in self.classes.tolist()]

    @cached_property
    def order(self) -> np.ndarray:
        """(n_features, n_rows): the rows sorted by each feature, missing values last."""
        order = np.empty(self.values.shape, np.uint32)

        def sort(features: np.ndarray) -> None:
            for feature in features:
                # NumPy's vectorised sort gives way to a slow one when it meets a NaN.
                order[feature] = np.fmin(self.values[feature], np.inf).argsort()

        share_columns(sort, np.arange(len(self.features)), self.n_rows)
        return order

    def take(self, rows: np.ndarray) -> "Dataset":
        return replace(
            self,
            values=self.values.take(rows, axis=1),
            target=self.target[rows],
            weights=self.weights[rows],
            positions=self.positions[rows],
        )


def make_dataset(table: pd.DataFrame, target: Hashable, task: Task) -> Dataset:
    """Encode every row that has a target, with every other column as a feature."""
    require_columns(table, [target])
    plain = _plain_columns(table)
    features = tuple(
        Feature(name, "number") if name in plain else describe(name, table[name])
        for name in table.columns
        if name != target
    )
    if not features:
        raise ValueError(f"There is no column to predict “{target}” from: choose a feature.")
    encode_target = _numbers if task == "regression" else _classes
    classes, outcomes = encode_target(table[target])
    known = ~np.isnan(outcomes)
    if not known.any():
        raise ValueError(f"No row has a value for “{target}”, so there is nothing to learn from.")
    data = Dataset(
        features=features,
        values=_encode(table, features, plain),
        target_name=str(target),
        classes=classes,
        target=outcomes,
        weights=np.ones(len(table)),
        positions=np.arange(len(table)),
    )
    return data if known.all() else data.take(np.flatnonzero(known))


def encode_rows(table: pd.DataFrame, features: Sequence[Feature]) -> np.ndarray:
    """(n_features, n_rows) floats. Columns match by name."""
    require_columns(table, [feature.column for feature in features])
    return _encode(table, features, _plain_columns(table))


def _encode(
    table: pd.DataFrame, features: Sequence[Feature], plain: dict[Hashable, np.ndarray]
) -> np.ndarray:
    values = np.empty((len(features), len(table)))
    for encoded, feature in zip(values, features, strict=True):
        is_ready = feature.kind == "number" and feature.column in plain
        encoded[:] = plain[feature.column] if is_ready else feature.encode(table[feature.column])
    return values


def _plain_columns(table: pd.DataFrame) -> dict[Hashable, np.ndarray]:
    """A small table's finite float64 columns, taken in one go: a Series for each costs more."""
    places = [place for place, dtype in enumerate(table.dtypes.tolist()) if dtype == np.float64]
    if len(table) > 2_000 or not places:
        return {}
    block, names = table.take(places, axis=1).to_numpy().T, table.columns.tolist()
    if np.isinf(block).any():
        return {}
    return {names[place]: column for place, column in zip(places, block, strict=True)}


def require_columns(table: pd.DataFrame, names: Sequence[Hashable]) -> None:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"The table must be a pandas DataFrame, not {type(table).__name__}.")
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"Two columns are named “{twice}”. Give each column its own name.")
    for name in names:
        if not isinstance(name, Hashable):
            raise ValueError(f"Give a column by its name, not as a {type(name).__name__}.")
        if name not in table.columns:
            present = ", ".join(map(str, table.columns[:20]))
            raise ValueError(f"The table has no column “{name}”. It has: {present}.")


def _numbers(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    if not holds_numbers(column):
        raise ValueError(
            f"“{column.name}” does not hold numbers, so it has no mean to predict. "
            "Use Gini, entropy or CHAID."
        )
    numbers = Feature(column.name, "number").encode(column).copy()
    if (np.abs(numbers) > LARGEST_TARGET).any():
        raise ValueError(f"“{column.name}” has values too large to square. Scale the column down.")
    return np.empty(0), numbers


def _classes(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    if (n_classes := count_distinct(column)) > MOST_CLASSES:
        advice = "Predict it as a number (MSE)" if holds_numbers(column) else "Group its values"
        raise ValueError(
            f"“{column.name}” has {n_classes:,} different values, and the limit is "
            f"{MOST_CLASSES} classes. {advice} or choose another target."
        )
    classes = {label(value): value for value in distinct_values(column)}
    values = list(classes.values())
    plain = all(isinstance(value, int | float) for value in values)
    codes = Feature(column.name, "nominal", tuple(classes)).encode(column)
    return np.array(values, dtype=None if plain else object), codes
