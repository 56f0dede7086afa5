"""Change a table's cells, rows and column kinds. Each function leaves its input as it was."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..data import cell_values
from ..data.features import EXACT_UP_TO, Feature, Kind, distinct_values, holds_numbers, label
from ..data.markers import AMONG_LABELS
from .cells import Cells
from .new_rows import type_like
from .questions import AmbiguousFileError, Dialogue, quote

type Typed = Mapping[str, str | None]  # what was typed into one row, by column
_READERS: dict[Kind, Callable[[str], float]] = {
    "number": cell_values.number,
    "date": cell_values.date,
    "duration": cell_values.duration,
}
# Words that have an order of their own, lowest first.
_SCALES = (
    "none|very low|vlow|low|mild|med|medium|moderate|normal|high|severe|very high|vhigh",
    "xs|tiny|s|small|m|med|medium|l|large|big|xl|huge|xxl",
    "freezing|cold|cool|mild|warm|hot",
    "terrible|bad|poor|fair|average|medium|ok|good|very good|great|excellent",
    "never|rarely|sometimes|often|usually|always",
    "strongly disagree|disagree|neutral|agree|strongly agree",
    "none|few|some|many|full|all",
    "first|second|third|fourth|fifth",
    "mon|monday|tue|tuesday|wed|wednesday|thu|thursday|fri|friday|sat|saturday|sun|sunday",
    "jan|january|feb|february|mar|march|apr|april|may|jun|june|jul|july|aug|august|sep|september"
    "|oct|october|nov|november|dec|december",
)


class Edits(NamedTuple):
    """Rows are counted from 0, as they stood before any of these edits."""

    changed: Mapping[int, Typed] = {}
    added: Sequence[Typed] = ()
    deleted: Sequence[int] = ()


def kind_of(column: pd.Series) -> Kind:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "ordinal" if column.dtype.ordered else "nominal"
    by_dtype: dict[str, Kind] = {"M": "date", "m": "duration"}
    return "number" if holds_numbers(column) else by_dtype.get(column.dtype.kind, "nominal")


def as_typed(column: pd.Series) -> pd.Series:
    """Each cell as text that reads back as the same value."""
    codes, values = pd.factorize(column)
    if column.dtype.kind == "m":
        text = [label(duration) for duration in pd.TimedeltaIndex(values).to_pytimedelta()]
        text = [re.sub(r"(\d+) days?, (\d+)", _in_hours, cell) for cell in text]
    else:
        text = [label(value) for value in values.tolist()]
    cells = pd.array(text, dtype="str").take(codes, allow_fill=True)
    return pd.Series(cells, column.index, name=column.name)


def apply_edits(table: pd.DataFrame, edits: Edits) -> pd.DataFrame:
    """A cell is read as the reader would read it. What its column cannot hold is refused."""
    n_rows, columns = len(table), {}
    new_rows = dict(enumerate(edits.added, n_rows))
    for name in table.columns:
        typed = {row: cells[name] for row, cells in edits.changed.items() if name in cells}
        typed |= {row: cells.get(name) for row, cells in new_rows.items()}
        column = table[name]
        if typed or edits.deleted:
            places = np.arange(n_rows + len(new_rows))
            places[list(typed)] = n_rows + np.arange(len(typed))
            text = pd.Series(list(typed.values()), [row + 1 for row in typed], "str").str.strip()
            both = _extended(column, text.mask(text == "")) if typed else column
            column = both.iloc[np.delete(places, edits.deleted)].reset_index(drop=True)
            if isinstance(column.dtype, pd.CategoricalDtype):
                column = column.cat.remove_unused_categories()
        columns[name] = column
    return pd.DataFrame(columns, copy=False)


def notes_on_new_labels(before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    """Where a typed label has gone in an order, and whether it looks like another that remains."""
    notes = []
    for name, column in after.select_dtypes("category").items():
        if column.cat.categories.dtype.kind in "iuf" or column.dtype == before[name].dtype:
            continue
        old = {label(value) for value in before[name].dropna().unique().tolist()}
        labels = [label(value) for value in column.cat.categories.tolist()]
        kept = cell_values.Categories(old.intersection(labels))
        for place, text in enumerate(labels):
            if text in old:
                continue
            if (twin := kept.read(text)) in kept.known:
                notes.append(f"In “{name}”, {quote(text)} and {quote(twin)} are two categories.")
            elif column.cat.ordered:
                where = f"after {quote(labels[place - 1])}" if place else "first"
                notes.append(f"In the order of “{name}”, the new {quote(text)} comes {where}.")
    return notes


def with_kind(column: pd.Series, kind: Kind, dialogue: Dialogue) -> pd.Series:
    """Cells that cannot be of the new kind become missing, and the dialogue's notes name them."""
    if kind == "nominal":
        return column.astype("category").cat.as_unordered()
    if kind == "ordinal":
        return with_order(column, likely_order(distinct_values(column)))
    text = as_typed(column).set_axis(column.index + 1)
    typed = _read(text, Feature(column.name, kind), dialogue)
    if column.count() and not typed.count():
        raise ValueError(f"No cell of “{column.name}” is a {kind}.")
    return typed.set_axis(column.index)


def with_order(column: pd.Series, order: Sequence[object]) -> pd.Series:
    return column.astype("category").cat.set_categories(pd.Index(order), ordered=True)


def likely_order(values: list[object]) -> list[object]:
    """A known scale such as low, medium, high; or else by the numbers in them, as 5-9, 10-14."""
    if not all(isinstance(value, str) for value in values):
        return values
    words = {value: str(value).lower().replace("_", " ") for value in values}
    for scale in (written.split("|") for written in _SCALES):
        if set(words.values()) <= set(scale):
            return sorted(values, key=lambda value: scale.index(words[value]))

    def by_number(value: object) -> tuple[float, int, str]:
        number = re.search(r"(?:(?<![\w.])-)?[0-9]+(?:\.[0-9]+)?", words[value].replace(",", ""))
        side = {"<": -1, ">": 1}.get(words[value][:1], 0)
        return float(number[0]) if number else np.inf, side, words[value]

    return sorted(values, key=by_number)


def _in_hours(found: re.Match[str]) -> str:
    return str(24 * int(found[1]) + int(found[2]))


def _extended(column: pd.Series, text: pd.Series) -> pd.Series:
    """The column, followed by the values that `text` spells."""
    kind = kind_of(column)
    if kind in ("nominal", "ordinal"):
        return _with_labels(column.astype("category"), text)
    # Cells with a comma are read apart from the others: each may have its own decimal mark.
    lots = text.groupby(text.str.contains(","))
    parts = [_read_typed(lot, Feature(column.name, kind)) for _, lot in lots]
    if column.dtype.kind in "iu" and column.abs().max() > EXACT_UP_TO:  # floats would lose digits
        parts = [part.convert_dtypes() for part in (column, *parts)]
        column = parts.pop(0)
    return pd.Series(pd.concat([column, pd.concat(parts).loc[text.index]]))


def _with_labels(column: pd.Series, text: pd.Series) -> pd.Series:
    known = {label(value): value for value in column.cat.categories.tolist()}
    labels = text.astype(object).map(lambda cell: _typed_label(cell, known), na_action="ignore")
    if new := [category for category in labels.dropna().unique() if category not in known]:
        numbers = pd.to_numeric(pd.Series(new), errors="coerce")
        if column.cat.categories.dtype.kind in "iuf" and numbers.notna().all():
            known |= dict(zip(new, numbers.tolist(), strict=True))
        else:
            column = column.cat.rename_categories(list(known))
            known = {category: category for category in (*known, *new)}
        categories, n_old = list(dict.fromkeys(known.values())), len(column.cat.categories)
        if column.cat.ordered:
            categories = reduce(_inserted, categories[n_old:], categories[:n_old])
        column = column.cat.set_categories(categories)
    return pd.Series(pd.concat([column, labels.map(known).astype(column.dtype)]))


def _typed_label(cell: str, known: Collection[str]) -> str | None:
    """Letter case is kept, or nobody could change low to Low."""
    if cell in known or (cell := cell_values.tidied(cell)) in known:
        return cell
    return None if not cell or cell in AMONG_LABELS else cell


def _inserted(order: list[Any], new: Any) -> list[Any]:
    """Beside another spelling of it; or in its place, if the order follows a rule; or else last."""
    folded = [cell_values.case_folded(label(value)) for value in (*order, new)]
    if (twin := folded.index(folded[-1])) < len(order):
        return [*order[: twin + 1], new, *order[twin + 1 :]]
    is_falling = likely_order(sorted(order)) != order
    by_rule = likely_order(sorted([*order, new]))[:: -1 if is_falling else 1]
    return by_rule if [value for value in by_rule if value != new] == order else [*order, new]


def _read_typed(text: pd.Series, feature: Feature) -> pd.Series:
    """The grid cannot ask the reader's questions, so a refusal says what to type instead."""
    try:
        return _read(text, feature, Dialogue({})).set_axis(text.index)
    except ValueError:
        for row, cell in text.items():
            try:
                _READERS[feature.kind](cell)
            except ValueError as error:
                holds = f"Column “{feature.name}” holds {feature.kind}s."
                raise ValueError(f"{holds} In row {row}, {error}") from None
        raise


def _read(text: pd.Series, feature: Feature, dialogue: Dialogue) -> pd.Series:
    dialogue.used["separator"] = ","  # as in such a file, a point alone is the decimal mark
    try:
        return type_like([feature], Cells(text.to_frame(feature.name), {}), dialogue)[feature.name]
    except AmbiguousFileError as error:
        raise ValueError(error.question) from None
