"""Read cells for a tree that exists: each column as the tree's feature of that name was read."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from ..data.features import Feature
from .cells import Cells, Hint
from .column_types import type_columns
from .labels import GENOTYPE, case_folded, tidied
from .questions import Dialogue, quote


def type_like(features: Sequence[Feature], cells: Cells, dialogue: Dialogue) -> pd.DataFrame:
    """A column named like one of the features becomes its kind. The others stay text."""
    hints: dict[str, Hint] = dict.fromkeys(cells.table.columns, "text")
    present = [feature for feature in features if feature.name in hints]
    for feature in present:
        if feature.kind != "nominal" and feature.kind != "ordinal":
            is_stored = feature.kind == "number" and cells.hints.get(feature.name) == "stored"
            hints[feature.name] = "stored" if is_stored else feature.kind
    table = type_columns(cells._replace(hints=hints), dialogue)
    for feature in present:
        if feature.is_category and table[feature.name].dtype == "str":
            table[feature.name] = match_labels(table[feature.name], feature.categories, dialogue)
    return table


def match_labels(column: pd.Series, categories: Sequence[str], dialogue: Dialogue) -> pd.Series:
    """Each cell as the known level that it spells, if there is just one. The rest are new."""
    known, alike = set(categories), defaultdict(list)
    for category in categories:
        alike[case_folded(tidied(category))].append(category)
    label_of = {}
    for spelling in column.dropna().unique().tolist():
        tidy = label_of[spelling] = spelling if spelling in known else tidied(spelling)
        folded = case_folded(tidy)
        if tidy not in known and len(alike[folded]) == 1 and not GENOTYPE.fullmatch(folded):
            label_of[spelling] = alike[folded][0]
            dialogue.notes.append(
                f"In “{column.name}”, {quote(spelling)} was read as {quote(label_of[spelling])}."
            )
    return column.map(label_of).astype("category")
