"""Read cells for a tree that exists: each column as the tree's feature of that name was read."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from ..data.cell_values import Categories, tidied
from ..data.features import Feature
from .cells import Cells, Hint
from .column_types import type_columns
from .questions import Dialogue, quote


def type_like(features: Sequence[Feature], cells: Cells, dialogue: Dialogue) -> pd.DataFrame:
    """A column named like one of the features becomes its kind. The others stay text."""
    cells = _with_names_of(features, cells, dialogue)
    hints: dict[str, Hint] = dict.fromkeys(cells.table.columns, "text")
    text = cells.table.copy(deep=False)
    present = [feature for feature in features if feature.name in hints]
    for feature in present:
        if feature.kind != "nominal" and feature.kind != "ordinal":
            is_stored = feature.kind == "number" and cells.hints.get(feature.name) == "stored"
            hints[feature.name] = "stored" if is_stored else feature.kind
            text[feature.name] = _with_single_spaces(text[feature.name])
    table = type_columns(cells._replace(table=text, hints=hints), dialogue)
    for feature in present:
        if feature.is_category and table[feature.name].dtype == "str":
            table[feature.name] = _match_labels(table[feature.name], feature.categories, dialogue)
    return table


def _with_names_of(features: Sequence[Feature], cells: Cells, dialogue: Dialogue) -> Cells:
    """A column takes a feature's name if the two, and no others, differ only in letter case."""
    wanted, given = {feature.name for feature in features}, set(cells.table.columns)
    absent, spare = _by_letters(wanted - given), _by_letters(given - wanted)
    new_names = {}
    for letters, columns in spare.items():
        if len(columns) == len(absent[letters]) == 1:
            new_names[columns[0]] = absent[letters][0]
    if new_names:
        old, new = next(iter(new_names.items()))
        dialogue.notes.append(
            f"Letter case was ignored in the header, so {quote(old)} was read as {quote(new)}."
        )
    hints = {new_names.get(name, name): hint for name, hint in cells.hints.items()}
    return cells._replace(table=cells.table.rename(columns=new_names), hints=hints)


def _by_letters(names: set[str]) -> defaultdict[str, list[str]]:
    groups = defaultdict(list)
    for name in sorted(names):
        groups[name.casefold()].append(name)
    return groups


def _with_single_spaces(column: pd.Series) -> pd.Series:
    if column.dtype == "str" and column.str.contains("  ", regex=False).any():
        return column.str.replace(" +", " ", regex=True)
    return column


def _match_labels(column: pd.Series, known: Sequence[str], dialogue: Dialogue) -> pd.Series:
    """Each cell as the category that it spells, with a note where more than spaces differ."""
    categories = Categories(known)
    label_of = {spelling: categories.read(spelling) for spelling in column.dropna().unique()}
    for spelling, label in label_of.items():
        if label is None:
            dialogue.notes.append(
                f"In “{column.name}”, {quote(spelling)} counts as a missing value."
            )
        elif label != spelling and tidied(label) != tidied(spelling):
            dialogue.notes.append(
                f"In “{column.name}”, {quote(spelling)} was read as {quote(label)}."
            )
    return column.map(label_of).astype("category")
