"""New rows, with the tree's answers beside them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..analysis.importance import used_features
from ..analysis.trace import first_fallbacks
from ..data.dataset import encode_rows, require_columns
from ..data.features import Feature
from ..explain.wording import count, series
from ..induction.tree import Tree


class Predictions(NamedTuple):
    table: pd.DataFrame  # every row and column that came in, then the new columns
    n_added: int
    notes: list[str]


def predict_rows(tree: Tree, table: pd.DataFrame, cells: pd.DataFrame | None = None) -> Predictions:
    """Adds the answer, each class's probability, the leaf, and where a row first fell back.

    They are added to `cells`, if that holds the same rows as they were written.
    """
    require_columns(table, [])
    features, used = tree.data.features, used_features(tree)
    _require([features[feature] for feature in used], table)
    values = np.full((len(features), len(table)), np.nan)
    values[used] = encode_rows(table, [features[feature] for feature in used])
    leaves, fallbacks = tree.descend(values), first_fallbacks(tree, values)
    outcomes, data = tree.outcome[leaves], tree.data
    answers = outcomes if data.is_regression else np.array(data.class_names, object)[outcomes]
    added = {f"predicted {data.target_name}": answers}
    for place, name in enumerate(data.class_names):
        added[f"P({name})"] = tree.shares[leaves, place]
    asked_at = {node: tree.subject(node).name for node in np.unique(fallbacks) if node >= 0}
    added |= {"leaf": leaves, "fell back on": pd.Series(fallbacks).map(asked_at).array}
    named = {_unused(name, table): column for name, column in added.items()}
    notes = []
    if n_fell_back := int((fallbacks >= 0).sum()):
        notes.append(
            f"{count(n_fell_back, 'row')} met a question that had never seen such a "
            f"value ({series(list(dict.fromkeys(asked_at.values())))}) and took its largest branch."
        )
    if absent := [feature.name for feature in features if feature.column not in table]:
        notes.append(f"The file lacks {series(absent)}, which this tree never checks.")
    given = table if cells is None else cells
    joined = pd.concat([given, pd.DataFrame(named, index=given.index)], axis=1)
    return Predictions(joined, len(named), notes)


def _require(features: list[Feature], table: pd.DataFrame) -> None:
    if absent := [f"“{feature.name}”" for feature in features if feature.column not in table]:
        present = series([f"“{name}”" for name in table.columns], most=12)
        raise ValueError(
            f"The tree asks about {series(absent, most=12)}, but no column has "
            f"{'that name' if len(absent) == 1 else 'those names'}. The columns are {present}."
        )


def _unused(name: str, table: pd.DataFrame) -> str:
    """A file that has been here before keeps its old answers."""
    while name in table:
        name += " (new)"
    return name
