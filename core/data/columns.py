"""First guesses about the columns of a table: the target, its type, and the IDs."""

import re

import numpy as np
import pandas as pd

from .dataset import MOST_CLASSES, Task
from .features import holds_numbers

MOST_NUMBERED_CLASSES = 10
TARGET_NAMES = ("target", "class", "label", "outcome")
# Tried on the name's words, so that it finds PassengerId and row_no but not "paid".
ID_NAME = re.compile(r"(.* )?(id|index|idx|key|no|nr|#)|id .*|row|row number|column 1|unnamed.*")


def default_task(column: pd.Series) -> Task:
    """Text is classes, and so are a few whole numbers with two or more rows each on average."""
    if not holds_numbers(column):
        return "classification"
    few = _count_whole_values(column) <= min(MOST_NUMBERED_CLASSES, column.count() / 2)
    return "classification" if few else "regression"


def could_be_classes(column: pd.Series) -> bool:
    """Whether a column that defaults to regression might be numbered classes after all."""
    return default_task(column) == "regression" and _count_whole_values(column) <= MOST_CLASSES


def default_target(table: pd.DataFrame) -> str:
    """A column named like a target, or else the last one that can be predicted."""
    columns = list(table.columns[::-1])
    named = [name for name in columns if name.lower() in TARGET_NAMES]
    return next((name for name in named + columns if _is_predictable(table[name])), columns[0])


def id_like_columns(table: pd.DataFrame, target: str) -> dict[str, str]:
    """The features that look like row names, each with the reason. Never all the features."""
    features = [name for name in table.columns if name != target]
    found = {name: reason for name in features if (reason := _id_reason(table[name]))}
    return found if len(found) < len(features) else {}


def _id_reason(column: pd.Series) -> str:
    if column.dtype.kind in "bMm":
        return ""
    if not holds_numbers(column):
        distinct, known = column.nunique(), column.count()
        # Two values are a yes-or-no question, however short the table.
        return f"{distinct:,} different values in {known:,}" if distinct > max(known / 2, 2) else ""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.\-]", " ", str(column.name)).lower().strip()
    if ID_NAME.fullmatch(words) and _count_whole_values(column) == column.count():
        return "a different whole number in every row"
    return ""


def _is_predictable(column: pd.Series) -> bool:
    distinct = column.nunique()
    fits = holds_numbers(column) or (distinct <= MOST_CLASSES and column.dtype.kind not in "Mm")
    return distinct > 1 and fits and not _id_reason(column)


def _count_whole_values(column: pd.Series) -> float:
    """How many different values a column of whole numbers has; infinity if any has a fraction."""
    head = column.head(100).dropna().to_numpy(dtype=float)
    if (head != np.floor(head)).any():
        return np.inf
    values = np.asarray(column.dropna().unique(), dtype=float)
    return len(values) if (values == np.floor(values)).all() else np.inf
